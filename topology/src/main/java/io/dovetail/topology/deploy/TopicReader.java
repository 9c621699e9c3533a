package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Reads a few committed records of a topic, outside any consumer group. */
public final class TopicReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);

  private final BrokerErrors errors;
  private final KafkaConsumer<byte[], byte[]> consumer;

  public TopicReader(Job job) {
    errors = new BrokerErrors(job);
    consumer = OwnClients.peekingConsumer(job);
  }

  /**
   * Up to {@code limit} records, or fewer if the topic ends or {@code patience} runs out.
   *
   * @param from an offset for each partition, from partition 0
   */
  public List<ConsumerRecord<byte[], byte[]>> read(
      String topic, List<Long> from, int limit, Duration patience) {
    List<TopicPartition> partitions = partitions(topic, from.size());
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    try {
      consumer.assign(partitions);
      partitions.forEach(partition -> consumer.seek(partition, from.get(partition.partition())));
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      long deadline = System.nanoTime() + patience.toNanos();
      while (records.size() < limit && isBefore(ends) && System.nanoTime() - deadline < 0) {
        consumer.poll(POLL).forEach(records::add);
      }
    } catch (KafkaException e) {
      throw errors.explain("read topic " + topic, e);
    }
    return List.copyOf(records.subList(0, Math.min(limit, records.size())));
  }

  static List<TopicPartition> partitions(String topic, int count) {
    return IntStream.range(0, count)
        .mapToObj(partition -> new TopicPartition(topic, partition))
        .toList();
  }

  private boolean isBefore(Map<TopicPartition, Long> ends) {
    return ends.entrySet().stream()
        .anyMatch(end -> consumer.position(end.getKey()) < end.getValue());
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
