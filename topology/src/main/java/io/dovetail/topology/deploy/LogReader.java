package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Reads committed records of internal topics in bulk. It throws what Kafka's consumer throws. */
final class LogReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  /** Longer than the transaction of a dead instance holds records back. */
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final KafkaConsumer<byte[], byte[]> consumer;

  LogReader(Job job) {
    consumer =
        OwnClients.consumer(
            job,
            Map.of(
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                (int) POLL.toMillis(),
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                5_000));
  }

  /** Turns to the start of a partition. */
  void open(TopicPartition partition) {
    consumer.assign(List.of(partition));
    consumer.seekToBeginning(List.of(partition));
  }

  /** Gives what has come, after waiting a moment if nothing has. */
  void poll(Consumer<ConsumerRecord<byte[], byte[]>> records) {
    consumer.poll(POLL).forEach(records);
  }

  /** Reads up to the first transaction that is still open, or else to the end. */
  void catchUp(Consumer<ConsumerRecord<byte[], byte[]>> records) {
    readTo(Collections.max(consumer.endOffsets(consumer.assignment()).values()), records);
  }

  /** Reads at least up to an offset, and so waits for the transactions before it. */
  void readTo(long end, Consumer<ConsumerRecord<byte[], byte[]>> records) {
    TopicPartition partition = consumer.assignment().iterator().next();
    long movedAt = System.nanoTime();
    for (long position = consumer.position(partition); position < end; ) {
      poll(records);
      if (consumer.position(partition) > position) {
        position = consumer.position(partition);
        movedAt = System.nanoTime();
      } else if (System.nanoTime() - movedAt > PATIENCE.toNanos()) {
        throw new TimeoutException(partition + " stays at offset " + position);
      }
    }
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
