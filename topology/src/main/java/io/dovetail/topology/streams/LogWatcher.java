package io.dovetail.topology.streams;

import io.dovetail.config.Idle;
import io.dovetail.config.Source;
import io.dovetail.planner.plan.Scan;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.source.LogEnd;
import io.dovetail.topology.source.LogEnds;
import io.dovetail.topology.task.StageTask;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.LongPredicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the broker, again and again, where the source partitions end. A consumer's own idea of its
 * lag will not do: it is 0 while paused, behind an open transaction, and with the broker away.
 *
 * <p>Each answer that tasks see moves their marks, which costs a transaction. So while no log grows
 * and nothing waits, they see one only every ten seconds.
 */
final class LogWatcher implements LogEnds {
  private static final Logger LOG = LoggerFactory.getLogger(LogWatcher.class);
  private static final Duration SHORTEST_PERIOD = StageTask.TICK;
  private static final Duration LONGEST_PERIOD = Duration.ofSeconds(1);

  /** An answer that comes this much later than it was due means a break in contact. */
  private static final long PATIENCE_MILLIS = 2_000;

  private static final long IDLE_NEWS_EVERY_MILLIS = 10_000;

  /** By then, a new row that waits is in its task's report. */
  private static final long REPORTED_WITHIN_MILLIS = 3_000;

  private final Admin admin;
  private final Map<TopicPartition, OffsetSpec> partitions = new HashMap<>();
  private final Map<TopicPartition, LogEnd> answers = new HashMap<>();
  private final Map<TopicPartition, LogEnd> ends = new ConcurrentHashMap<>();
  private final Duration period;
  private long shownAtMillis;
  private long grewAtMillis;

  LogWatcher(Admin admin, Layout layout) {
    this.admin = admin;
    layout
        .deployment()
        .inputs()
        .forEach(
            (topic, input) -> {
              for (int partition = 0; partition < input.partitions(); partition++) {
                partitions.put(new TopicPartition(topic, partition), OffsetSpec.latest());
              }
            });
    this.period = periodFor(layout);
  }

  /** How often {@link #ask} should be called. */
  Duration period() {
    return period;
  }

  @Override
  public @Nullable LogEnd latest(TopicPartition partition) {
    return ends.get(partition);
  }

  /** Takes whether anything waits for an end that is later than a wall time. */
  void ask(LongPredicate awaitsLaterThan) throws InterruptedException {
    long askedAt = System.currentTimeMillis();
    if (fetch(askedAt)) {
      grewAtMillis = askedAt;
    }
    if (askedAt - grewAtMillis < REPORTED_WITHIN_MILLIS
        || askedAt - shownAtMillis >= IDLE_NEWS_EVERY_MILLIS
        || awaitsLaterThan.test(shownAtMillis)) {
      ends.putAll(answers);
      shownAtMillis = askedAt;
    }
  }

  /** Returns whether a log has grown. */
  private boolean fetch(long askedAt) throws InterruptedException {
    boolean grown = false;
    var answer =
        admin.listOffsets(partitions, new ListOffsetsOptions(IsolationLevel.READ_UNCOMMITTED));
    for (TopicPartition partition : partitions.keySet()) {
      try {
        long offset = answer.partitionResult(partition).get().offset();
        long now = System.currentTimeMillis();
        LogEnd last = answers.get(partition);
        long inContactSince =
            last != null && now - last.askedAtMillis() <= period.toMillis() + PATIENCE_MILLIS
                ? last.inContactSinceMillis()
                : now;
        answers.put(partition, new LogEnd(offset, askedAt, inContactSince));
        grown |= last == null || last.offset() != offset;
      } catch (ExecutionException e) {
        LOG.info("Cannot tell where {} ends, so its time stands still", partition, e.getCause());
      }
    }
    return grown;
  }

  /** A quarter of the shortest time that is measured by it. */
  private static Duration periodFor(Layout layout) {
    Duration shortest = LONGEST_PERIOD.multipliedBy(4);
    for (Scan scan : layout.tree().scans()) {
      Source source = layout.source(scan);
      if (source.isTable()) {
        shortest = Collections.min(List.of(shortest, source.lookupWait()));
      }
      if (source.idle() instanceof Idle.After idle) {
        shortest = Collections.min(List.of(shortest, idle.silence()));
      }
    }
    return Collections.max(List.of(SHORTEST_PERIOD, shortest.dividedBy(4)));
  }
}
