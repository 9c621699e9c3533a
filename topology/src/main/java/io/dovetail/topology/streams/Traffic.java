package io.dovetail.topology.streams;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Tells a backlog from a trickle. On a backlog commits are rare, for throughput; otherwise tasks
 * ask for one as soon as they have written, for latency. With no traffic at all, polls wait longer,
 * which makes ticks rarer too.
 */
final class Traffic {
  private static final long PERIOD_MILLIS = 200;
  private static final long BACKLOG_BYTES_PER_PERIOD = 1 << 20;

  private static final long QUIET_AFTER_MILLIS = 400;
  private static final Duration QUIET_POLL = Duration.ofMillis(500);

  private volatile long lastNotedMillis;
  private long periodStartMillis;
  private long bytes;
  private long bytesBefore;

  void count(List<ConsumerRecord<byte[], byte[]>> records) {
    if (!records.isEmpty()) {
      note();
      // Judging by one record spares a pass over all of them.
      add((long) records.size() * records.get(records.size() / 2).serializedValueSize());
    }
  }

  /** Notes that something was read or written. */
  void note() {
    lastNotedMillis = System.currentTimeMillis();
  }

  /** How long a poll should wait. Records end it at once. */
  Duration patience(Duration asked) {
    boolean quiet = System.currentTimeMillis() - lastNotedMillis > QUIET_AFTER_MILLIS;
    return quiet && !asked.isZero() ? Collections.max(List.of(asked, QUIET_POLL)) : asked;
  }

  synchronized boolean isBacklog() {
    add(0);
    return Math.max(bytes, bytesBefore) >= BACKLOG_BYTES_PER_PERIOD;
  }

  private synchronized void add(long more) {
    long now = System.currentTimeMillis();
    if (now - periodStartMillis >= PERIOD_MILLIS) {
      bytesBefore = bytes;
      bytes = 0;
      periodStartMillis = now;
    }
    bytes += more;
  }
}
