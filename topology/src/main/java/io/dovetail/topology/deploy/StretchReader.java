package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.topology.deploy.Stretches.Stretch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Reads a sample of a topic, from each of its {@link Stretches}. */
final class StretchReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);

  /**
   * What was read of a stretch.
   *
   * @param covered the offsets that it took to find the records
   */
  record Run(Stretch stretch, long covered, List<ConsumerRecord<byte[], byte[]>> records) {}

  private final BrokerErrors errors;
  private final KafkaConsumer<byte[], byte[]> consumer;

  StretchReader(Job job) {
    errors = new BrokerErrors(job);
    consumer = OwnClients.peekingConsumer(job);
  }

  /** Runs of committed records from all over a topic, by partition and offset. */
  List<Run> sample(String topic, List<Long> start, List<Long> end, Sampler.Budget budget) {
    long deadline = System.nanoTime() + budget.patience().toNanos();
    List<TopicPartition> partitions = TopicReader.partitions(topic, end.size());
    List<Run> runs = new ArrayList<>();
    try {
      consumer.assign(partitions);
      Map<TopicPartition, Long> committed = consumer.endOffsets(partitions);
      List<Long> readable =
          partitions.stream()
              .map(it -> Math.min(end.get(it.partition()), committed.getOrDefault(it, 0L)))
              .toList();
      List<List<Stretch>> rounds = Stretches.of(start, readable, budget);
      long wanted = rounds.stream().flatMap(List::stream).mapToLong(Stretch::records).sum();
      for (List<Stretch> round : rounds) {
        Map<TopicPartition, Gathering> open = new HashMap<>();
        for (Stretch stretch : round) {
          long bytes = budget.bytes() * stretch.records() / wanted;
          open.put(partitions.get(stretch.partition()), new Gathering(stretch, bytes));
        }
        runs.addAll(gather(open, deadline));
      }
    } catch (KafkaException e) {
      throw errors.explain("read topic " + topic, e);
    }
    runs.sort(Comparator.comparingInt(run -> run.stretch().partition()));
    return runs;
  }

  private List<Run> gather(Map<TopicPartition, Gathering> open, long deadline) {
    List<Gathering> all = List.copyOf(open.values());
    consumer.pause(consumer.assignment());
    consumer.resume(open.keySet());
    open.forEach((partition, gathering) -> consumer.seek(partition, gathering.from()));
    while (!open.isEmpty() && System.nanoTime() - deadline < 0) {
      ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
      for (TopicPartition partition : List.copyOf(open.keySet())) {
        if (!Objects.requireNonNull(open.get(partition))
            .take(polled.records(partition), consumer.position(partition))) {
          open.remove(partition);
          consumer.pause(List.of(partition));
        }
      }
    }
    return all.stream().map(Gathering::run).filter(run -> run.covered() > 0).toList();
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
