package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.planner.plan.Plan;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.layout.InternalTopic;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.operator.SinkLimits;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job's sink and dead letters, where they are topics. */
record OutputTopics(Job job, Cluster cluster) {
  private static final Logger LOG = LoggerFactory.getLogger(OutputTopics.class);

  static List<String> names(Job job) {
    return job.sink().isTopic()
        ? List.of(job.sink().topic(), job.deadLetters().topic())
        : List.of();
  }

  /** As they are created, if they are missing. */
  List<InternalTopic> toCreate(Deployment deployment) {
    if (!job.sink().isTopic()) {
      return List.of();
    }
    return List.of(
        new InternalTopic(
            job.sink().topic(),
            Objects.requireNonNullElse(job.sink().partitions(), deployment.partitions()),
            deployment.plan().table() == null
                ? Map.of()
                : Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT)),
        new InternalTopic(job.deadLetters().topic(), 1, Map.of()));
  }

  /** What a first run is about to write; null for a file. */
  Pin.@Nullable Outputs pinned(Deployment deployment) {
    return job.sink().isTopic()
        ? new Pin.Outputs(
            job.sink().topic(),
            job.sink().subject(),
            job.deadLetters().topic(),
            sinkEnd(deployment))
        : null;
  }

  /** Where the sink ends now, or will start once it is created. */
  private List<Long> sinkEnd(Deployment deployment) {
    InternalTopic sink = toCreate(deployment).get(0);
    return cluster
        .find(sink.name())
        .map(existing -> cluster.offsets(existing, OffsetSpec.latest()))
        .orElse(Collections.nCopies(sink.partitions(), 0L));
  }

  /**
   * A compacted topic rejects a record with no key, which would stop the job at that row for good.
   */
  private void refuseCompacted(Set<String> existing) {
    if (!job.sink().isTopic()) {
      return;
    }
    if (job.sink().key().isEmpty() && isCompacted(job.sink().topic(), existing)) {
      throw new JobException(
          job.places().of("sink", "topic"),
          "topic " + job.sink().topic() + " is compacted, and the sink has no key.",
          "Add sink.key, or use a topic that is not compacted.");
    }
    if (isCompacted(job.deadLetters().topic(), existing)) {
      throw new JobException(
          job.places().of("dead_letters", "topic"),
          "topic " + job.deadLetters().topic() + " is compacted, so it would lose dead letters.",
          "Set dead_letters.topic to a topic that is not compacted.");
    }
  }

  /** Checks those that exist. */
  void check(Plan plan) {
    Set<String> existing = cluster.describe(names(job)).keySet();
    new OutputTopics(plan.keying(job), cluster).refuseCompacted(existing);
    if (plan.table() != null
        && job.sink().isTopic()
        && existing.contains(job.sink().topic())
        && expires(cluster.settings(job.sink().topic()))) {
      LOG.warn(
          "{}: the result is a table, and topic {} deletes old records, so it will lose the rows"
              + " that do not change. Set its cleanup.policy to compact.",
          job.places().of("sink", "topic"),
          job.sink().topic());
    }
  }

  private static boolean expires(Config settings) {
    return hasPolicy(settings, TopicConfig.CLEANUP_POLICY_DELETE)
        && Stream.of(TopicConfig.RETENTION_MS_CONFIG, TopicConfig.RETENTION_BYTES_CONFIG)
            .map(settings::get)
            .anyMatch(limit -> limit != null && !limit.value().startsWith("-"));
  }

  private boolean isCompacted(String topic, Set<String> existing) {
    return existing.contains(topic) && isCompacted(cluster.settings(topic));
  }

  private static boolean isCompacted(Config settings) {
    return hasPolicy(settings, TopicConfig.CLEANUP_POLICY_COMPACT);
  }

  private static boolean hasPolicy(Config settings, String policy) {
    return settings.get(TopicConfig.CLEANUP_POLICY_CONFIG).value().contains(policy);
  }

  SinkLimits limits() {
    if (!job.sink().isTopic()) {
      return new SinkLimits(
          Layout.MAX_MESSAGE_BYTES,
          Layout.MAX_MESSAGE_BYTES,
          Long.MAX_VALUE,
          Long.MAX_VALUE,
          false);
    }
    Config sink = cluster.settings(job.sink().topic());
    return new SinkLimits(
        maxBytes(sink),
        maxBytes(cluster.settings(job.deadLetters().topic())),
        millis(sink, TopicConfig.MESSAGE_TIMESTAMP_BEFORE_MAX_MS_CONFIG),
        millis(sink, TopicConfig.MESSAGE_TIMESTAMP_AFTER_MAX_MS_CONFIG),
        isCompacted(sink));
  }

  private static int maxBytes(Config settings) {
    return Integer.parseInt(settings.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG).value());
  }

  /** Brokers before 3.6 have no such setting, and one that stamps records itself ignores it. */
  private static long millis(Config settings, String name) {
    boolean unlimited =
        settings.get(name) == null
            || settings
                .get(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG)
                .value()
                .equals("LogAppendTime");
    return unlimited ? Long.MAX_VALUE : Long.parseLong(settings.get(name).value());
  }
}
