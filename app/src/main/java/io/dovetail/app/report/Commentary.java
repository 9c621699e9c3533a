package io.dovetail.app.report;

import io.dovetail.config.Job;
import io.dovetail.topology.progress.Status;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Tells in whole lines, fit for a log, that a job has started to join and that it rejects rows. */
public final class Commentary {
  private static final long LOOK_EVERY_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long DEAD_LETTERS_EVERY_NANOS = Duration.ofMinutes(1).toNanos();

  private final Job job;
  private final Consumer<String> lines;
  private boolean joining;
  private long deadLettersTold;
  private long toldAtNanos;
  private long lookedAtNanos;

  public Commentary(Job job, Consumer<String> lines) {
    this.job = job;
    this.lines = lines;
  }

  public boolean hasSeenJoining() {
    return joining;
  }

  /** Once the job joins, the status is read only once a second, so that an idle job stays so. */
  public void follow(Supplier<Status> statuses, long nanos) {
    if (joining && nanos - lookedAtNanos < LOOK_EVERY_NANOS) {
      return;
    }
    lookedAtNanos = nanos;
    Status status = statuses.get();
    if (!joining && status.phase() == Status.Phase.JOINING) {
      joining = true;
      lines.accept(job.name() + " is running, and writes to " + job.sink().topic() + ".");
    }
    long deadLetters = status.accounting().deadLetters();
    if (deadLetters > deadLettersTold
        && (deadLettersTold == 0 || nanos - toldAtNanos >= DEAD_LETTERS_EVERY_NANOS)) {
      deadLettersTold = deadLetters;
      toldAtNanos = nanos;
      lines.accept(
          "%s has written %s to %s so far. The headers of each say why."
              .formatted(
                  job.name(),
                  AccountingReport.count(deadLetters, "dead letter"),
                  job.deadLetters().topic()));
    }
  }
}
