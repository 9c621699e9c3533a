package io.dovetail.topology.layout;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.TopicConfig;

/** A topic that must exist, with these settings, before a job starts. */
public record InternalTopic(String name, int partitions, Map<String, String> settings) {
  private static final Map<String, String> QUEUE =
      withCommon(
          TopicConfig.CLEANUP_POLICY_DELETE,
          Map.of(TopicConfig.RETENTION_MS_CONFIG, "-1", TopicConfig.RETENTION_BYTES_CONFIG, "-1"));

  /** Deletes are kept a week, so that the disk of an instance down for less is still of use. */
  private static final Map<String, String> STATE =
      withCommon(
          TopicConfig.CLEANUP_POLICY_COMPACT,
          Map.of(
              TopicConfig.DELETE_RETENTION_MS_CONFIG,
              Long.toString(Duration.ofDays(7).toMillis())));

  /** One that keeps its records until they are deleted on purpose. */
  static InternalTopic queue(String name, int partitions) {
    return new InternalTopic(name, partitions, QUEUE);
  }

  /** One that keeps the last record of each key. */
  static InternalTopic compacted(String name, int partitions) {
    return new InternalTopic(name, partitions, STATE);
  }

  private static Map<String, String> withCommon(String cleanupPolicy, Map<String, String> more) {
    Map<String, String> settings = new HashMap<>(more);
    settings.put(TopicConfig.CLEANUP_POLICY_CONFIG, cleanupPolicy);
    settings.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(Layout.MAX_MESSAGE_BYTES));
    // A broker deletes and compacts only segments that it has closed.
    settings.put(TopicConfig.SEGMENT_MS_CONFIG, Long.toString(Duration.ofMinutes(10).toMillis()));
    settings.put(TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(64 << 20));
    return Map.copyOf(settings);
  }
}
