package io.dovetail.topology.streams;

import io.dovetail.config.Job;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.operator.SinkLimits;
import io.dovetail.topology.state.MemoryShares;
import io.dovetail.topology.task.StageTask;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;

/** The configuration of Kafka Streams: our defaults, the job's properties, then what must hold. */
final class StreamsSettings {
  private static final int BATCH_BYTES = 256 << 10;
  private static final int FETCH_BYTES = 8 << 20;

  private StreamsSettings() {}

  static Map<String, Object> of(
      Layout layout, SinkLimits limits, MemoryShares memory, Path stateDir) {
    Map<String, Object> settings = ofAnyInstance(layout, limits, memory);
    settings.put(StreamsConfig.STATE_DIR_CONFIG, stateDir.toString());
    // With the same id, a restart takes over at once instead of waiting out the dead member.
    settings.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, MemberId.of(layout.job(), stateDir));
    return settings;
  }

  static Map<String, Object> ofAnyInstance(Layout layout, SinkLimits limits, MemoryShares memory) {
    Map<String, Object> settings = defaults(layout, memory);
    // Defaults have no prefix, so that the job's own value wins with or without one.
    settings.putAll(layout.job().kafka());
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, layout.deployment().applicationId());
    if (!layout.loads().isEmpty()) {
      // Whatever the guarantee, since a load that was cut short is an aborted transaction.
      settings.put(
          StreamsConfig.consumerPrefix(ConsumerConfig.ISOLATION_LEVEL_CONFIG), "read_committed");
    }
    // Watermarks order the inputs; waiting for a paused partition would only freeze its task.
    settings.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
    settings.put(
        StreamsConfig.producerPrefix(ProducerConfig.MAX_REQUEST_SIZE_CONFIG),
        Layout.MAX_MESSAGE_BYTES);
    // A batch over a topic's limit fails the transaction, so none is filled that far.
    int batchBytes = producerNumber(layout.job(), ProducerConfig.BATCH_SIZE_CONFIG, BATCH_BYTES);
    settings.put(
        StreamsConfig.producerPrefix(ProducerConfig.BATCH_SIZE_CONFIG),
        Math.min(batchBytes, Math.min(limits.recordBytes(), limits.deadLetterBytes()) / 2));
    return settings;
  }

  /** The broker's limits, lowered to the job's own {@code max.request.size} and to ours. */
  static SinkLimits narrow(SinkLimits limits, Job job) {
    int most =
        Math.min(
            Layout.MAX_MESSAGE_BYTES,
            producerNumber(job, ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Integer.MAX_VALUE));
    return new SinkLimits(
        Math.min(most, limits.recordBytes()),
        Math.min(most, limits.deadLetterBytes()),
        limits.maxMillisBefore(),
        limits.maxMillisAfter(),
        limits.compacted());
  }

  private static Map<String, Object> defaults(Layout layout, MemoryShares memory) {
    Map<String, Object> settings = new HashMap<>();
    settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    settings.put("enable.transactional.statestores", true);
    settings.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, threads(layout));
    settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 1_000);
    settings.put(StreamsConfig.POLL_MS_CONFIG, StageTask.TICK.toMillis() / 2);
    long cacheBytes =
        layout.stages().stream().anyMatch(StreamsStore::isCached)
            ? memory.uncommittedBytes() / 2
            : 0;
    settings.put(StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, cacheBytes);
    settings.put(
        StreamsConfig.STATESTORE_UNCOMMITTED_MAX_BYTES_CONFIG,
        memory.uncommittedBytes() - cacheBytes);
    settings.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, FETCH_BYTES);
    settings.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, RocksMemory.Setter.class);
    settings.put(StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
    settings.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5_000);
    // A fetch that waits on empty partitions keeps a resumed one from being fetched, whereas short
    // waits keep an idle job busy.
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 200);
    settings.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
    settings.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 15_000);
    settings.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 500);
    settings.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    // The producer keeps several objects for each unsent record, which every collection copies.
    settings.put(ProducerConfig.LINGER_MS_CONFIG, 20);
    settings.put(ProducerConfig.SEND_BUFFER_CONFIG, -1);
    settings.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, 60_000);
    return settings;
  }

  /**
   * With one partition only stages can run side by side. Kafka Streams cannot tell which are busy,
   * so a spare thread makes it less likely that two of those share one.
   */
  private static int threads(Layout layout) {
    int cores = Runtime.getRuntime().availableProcessors();
    int widest = layout.stages().stream().mapToInt(Stage::partitions).max().orElse(1);
    return widest == 1 && cores > 1
        ? Math.min(layout.stages().size(), cores + 1)
        : Math.min(widest, cores);
  }

  private static int producerNumber(Job job, String name, int otherwise) {
    Object given = ClientSettings.of(job).producer().get(name);
    return given == null ? otherwise : Integer.parseInt(given.toString().strip());
  }
}
