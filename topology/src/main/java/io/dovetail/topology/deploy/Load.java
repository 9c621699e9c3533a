package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.RunException;
import io.dovetail.config.Source;
import io.dovetail.connectors.source.Read;
import io.dovetail.connectors.source.RowSource;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.pushdown.Pushdown;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.load.Differences;
import io.dovetail.topology.load.LoadCursor;
import io.dovetail.topology.load.LoadFormat;
import io.dovetail.topology.state.ScratchDirectory;
import io.dovetail.topology.state.ScratchStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One reading of a file or a database table into its topic: the first, or a refresh. */
final class Load {
  private static final Logger LOG = LoggerFactory.getLogger(Load.class);

  /** For each of its two stores, which go to disk beyond it. */
  private static final long STORE_HEAP_BYTES = 16 << 20;

  /** How long a changed file must then stay as it is. */
  private static final Duration SETTLING = Duration.ofSeconds(1);

  private final Job job;
  private final Plan plan;
  private final Stage.Reading stage;
  private final Scan scan;
  private final Source source;
  private final Path scratchParent;
  private final AtomicLong sentOfFirst = new AtomicLong();

  Load(Layout layout, Stage.Reading stage, Path scratchParent) {
    this.job = layout.job();
    this.plan = layout.deployment().plan();
    this.stage = stage;
    this.scan = stage.firstScan();
    this.source = layout.source(scan);
    this.scratchParent = scratchParent;
  }

  /**
   * Sends what the topic lacks, and returns the receipt to commit with it.
   *
   * @param earlier that of the copy in the topic; null if there is none
   * @throws JobException or a {@link RunException} if the source cannot be read whole
   */
  Receipt send(@Nullable Receipt earlier, LoadWriter writer) throws InterruptedException {
    RowSource rows = open();
    String fingerprint = rows.fingerprint().orElse("");
    if (earlier != null && !fingerprint.isEmpty()) {
      if (fingerprint.equals(earlier.fingerprint())) {
        return Receipt.ofLoad(
            System.currentTimeMillis(), earlier.rows(), earlier.end(), fingerprint);
      }
      refuseHalfWritten(rows, fingerprint);
    }
    long count = sendRows(rows, earlier, writer);
    long end = writer.end().orElse(earlier == null ? 0 : earlier.end());
    LOG.info(
        "Sent the {} of {}, which has {} rows",
        earlier == null ? "load" : "changes",
        source.name(),
        count);
    return Receipt.ofLoad(System.currentTimeMillis(), count, end, fingerprint);
  }

  /** How many rows this instance has sent of a first load. Thread-safe. */
  long rowsSoFar() {
    return sentOfFirst.get();
  }

  /** Returns how many readable rows the source has. */
  private long sendRows(RowSource rows, @Nullable Receipt earlier, LoadWriter writer) {
    try (ScratchDirectory scratch = ScratchDirectory.create(scratchParent);
        ScratchStore copy = new ScratchStore(scratch.path().resolve("copy"), STORE_HEAP_BYTES);
        ScratchStore keys = new ScratchStore(scratch.path().resolve("keys"), STORE_HEAP_BYTES)) {
      Differences differences = new Differences(copy, keys);
      if (earlier != null) {
        replay(earlier.end(), differences);
      }
      Read read = Pushdown.filters(job, plan, Map.of(source.name(), rows)).read(scan);
      try (LoadCursor cursor = new LoadCursor(LoadFormat.of(job, plan, scan), rows, read, 0, 1)) {
        return earlier == null
            ? sendFirst(cursor, differences, writer)
            : differences.sendChanges(cursor, writer::send);
      }
    }
  }

  private long sendFirst(LoadCursor cursor, Differences differences, LoadWriter writer) {
    sentOfFirst.set(0);
    return differences.sendAll(
        cursor,
        (key, value) -> {
          writer.send(key, value);
          sentOfFirst.incrementAndGet();
        });
  }

  /** Whether the source is known to differ from its copy. One that is gone is not. */
  boolean hasChangedSince(Receipt receipt) {
    try {
      return !receipt.fingerprint().isEmpty()
          && open().fingerprint().filter(now -> !now.equals(receipt.fingerprint())).isPresent();
    } catch (JobException | RunException e) {
      LOG.info("{} cannot be compared with its copy", source.name(), e);
      return false;
    }
  }

  /** A file that is written in place is empty or short for a while, and would delete good rows. */
  private void refuseHalfWritten(RowSource rows, String fingerprint) throws InterruptedException {
    Thread.sleep(SETTLING.toMillis());
    boolean changing = !open().fingerprint().orElse("").equals(fingerprint);
    if (changing || rows.size().bytes() == 0) {
      throw new RunException(
          rows.name()
              + (changing
                  ? " is still being written."
                  : " is empty, as a file is while it is written."),
          "Write it under another name, and then rename it.");
    }
  }

  private RowSource open() {
    return Survey.reopen(job, plan, source.name());
  }

  private void replay(long end, Differences differences) {
    try (LogReader reader = new LogReader(job)) {
      reader.open(new TopicPartition(stage.topic(), 0));
      reader.readTo(end, record -> differences.replay(record.key(), record.value()));
    }
  }
}
