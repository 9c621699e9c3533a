package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.streams.ClientSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * The one writer of a load and its receipts. Opening it fences every earlier one, and settles what
 * that left open, so that both topics stand still until this one commits. It throws what Kafka's
 * producer throws.
 */
final class LoadWriter implements AutoCloseable {
  /** The most that a broker allows unless it is told otherwise. */
  private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(15);

  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);
  private static final byte[] RECEIPT_KEY = {0};

  private final String topic;
  private final TopicPartition receipts;
  private final Producer<byte[], byte[]> producer;
  private @Nullable Future<RecordMetadata> last;

  LoadWriter(Job job, String topic, TopicPartition receipts) {
    this.topic = topic;
    this.receipts = receipts;
    Map<String, Object> settings = new HashMap<>(ClientSettings.of(job).producer());
    settings.putIfAbsent(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    settings.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10);
    settings.putIfAbsent(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 20);
    settings.remove(ProducerConfig.RETRIES_CONFIG);
    settings.remove(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION);
    settings.put(ProducerConfig.ACKS_CONFIG, "all");
    settings.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, topic);
    settings.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, (int) timeout(job).toMillis());
    settings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Layout.MAX_MESSAGE_BYTES);
    producer = OwnClients.producer(job, settings);
    try {
      producer.initTransactions();
      producer.beginTransaction();
    } catch (KafkaException e) {
      producer.close(Duration.ZERO);
      throw e;
    }
  }

  /** How long a load may take from its first record. */
  static Duration timeout(Job job) {
    Object given = ClientSettings.of(job).producer().get(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG);
    return given == null
        ? TRANSACTION_TIMEOUT
        : Duration.ofMillis(Long.parseLong(given.toString().strip()));
  }

  void send(byte @Nullable [] key, byte @Nullable [] value) {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptException("loading " + topic);
    }
    last = producer.send(new ProducerRecord<>(topic, 0, key, value));
  }

  /** The offset after the last record sent; empty if there is none. */
  OptionalLong end() {
    producer.flush();
    return last == null
        ? OptionalLong.empty()
        : OptionalLong.of(Background.await(last).offset() + 1);
  }

  /** Takes back the records sent so far. */
  void discard() {
    producer.abortTransaction();
    producer.beginTransaction();
    last = null;
  }

  void commit(Receipt receipt) {
    var unused =
        producer.send(
            new ProducerRecord<>(
                receipts.topic(), receipts.partition(), RECEIPT_KEY, receipt.encode()));
    producer.commitTransaction();
  }

  /** Aborts what is not committed, if the broker answers at once; else the next writer does. */
  @Override
  public void close() {
    boolean stopping = Thread.interrupted();
    try {
      producer.close(CLOSE_TIMEOUT);
    } finally {
      if (stopping) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
