package io.dovetail.app.report;

import io.dovetail.topology.progress.Accounting;
import io.dovetail.topology.progress.LoadStatus;
import io.dovetail.topology.progress.Status;
import java.util.Locale;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Says in a few words what a job is doing, and how fast since the last time. Not thread-safe. */
public final class ProgressText {
  private final Supplier<Status> status;
  private final LongSupplier restoreRemaining;
  private long lastRead = -1;
  private long lastNanos;

  public ProgressText(Supplier<Status> status, LongSupplier restoreRemaining) {
    this.status = status;
    this.restoreRemaining = restoreRemaining;
  }

  String at(long nanos) {
    Status now = status.get();
    long read = now.accounting().sources().stream().mapToLong(Accounting.SourceRows::read).sum();
    String rate =
        lastRead < 0
            ? ""
            : String.format(
                Locale.ROOT,
                "%,.0f rows/s, ",
                Math.max(0, read - lastRead) * 1e9 / (nanos - lastNanos));
    // Counts from earlier runs appear when the job has started, and are not this second's work.
    lastRead = now.phase() == Status.Phase.STARTING ? -1 : read;
    lastNanos = nanos;
    for (LoadStatus load : now.loads()) {
      if (load.loadedAt() == null && load.rows() > 0) {
        return String.format(
            Locale.ROOT, "Reading %s: %,d rows so far", load.source(), load.rows());
      }
    }
    return switch (now.phase()) {
      case STARTING -> starting();
      case LOADING ->
          String.format(Locale.ROOT, "Loading tables: %s%,d to go", rate, now.tableLag());
      case JOINING, FINISHED ->
          String.format(
              Locale.ROOT,
              "Joining: %slag %,d, %,d written, %,d rejected",
              rate,
              now.lag(),
              now.accounting().written(),
              now.accounting().deadLetters());
    };
  }

  private String starting() {
    long remaining = restoreRemaining.getAsLong();
    return remaining == 0
        ? "Starting"
        : String.format(Locale.ROOT, "Restoring state: %,d records to go", remaining);
  }
}
