package io.dovetail.topology.local;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.RunException;
import io.dovetail.config.Target;
import io.dovetail.connectors.sink.Written;
import io.dovetail.connectors.source.WrongGuessException;
import io.dovetail.topology.progress.Status;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Runs a job that has no topic in this process, with no broker: the same stages and tasks, with
 * queues in memory for the topics between them. Nothing of it outlasts the process but its file.
 *
 * <p>A file that has not appeared can be written again unseen. So such a run starts on types that
 * are guessed from parts of a large CSV, and starts afresh if the whole of it gives others.
 */
public final class LocalRunner implements AutoCloseable {
  private final OutputStream standardOutput;
  private final Consumer<String> notices;
  private volatile Attempt attempt;
  private boolean guessing;

  private LocalRunner(
      LocalPlan plan, boolean guessing, OutputStream standardOutput, Consumer<String> notices) {
    this.standardOutput = standardOutput;
    this.notices = notices;
    this.guessing = guessing;
    plan.warnings().forEach(notices);
    this.attempt = new Attempt(plan, standardOutput);
  }

  /**
   * Plans a job that has no topic, and returns once it has started.
   *
   * @throws JobException if it is refused
   */
  public static LocalRunner start(Job job, OutputStream standardOutput, Consumer<String> notices) {
    Optional<LocalPlan> guess =
        job.sink().target() instanceof Target.File ? guess(job) : Optional.empty();
    return new LocalRunner(
        guess.orElseGet(() -> LocalPlan.of(job)), guess.isPresent(), standardOutput, notices);
  }

  public LocalPlan plan() {
    return attempt.plan();
  }

  /** Thread-safe. */
  public Status status() {
    return attempt.status();
  }

  /**
   * True once every row has been joined.
   *
   * @throws RunException if the job has failed
   */
  public boolean awaitFinish(Duration patience) throws InterruptedException {
    try {
      return attempt.awaitFinish(patience);
    } catch (WrongGuessException e) {
      notices.accept(e.getMessage());
      attempt.close();
      startAgain(LocalPlan.of(plan().job()));
    } catch (RunException e) {
      // Rows are out of order, or unreadable, only as values of their true types.
      attempt.close();
      LocalPlan exact = guessing ? LocalPlan.of(plan().job()) : plan();
      if (exact.deployment().plan().schemas().equals(plan().deployment().plan().schemas())) {
        throw e;
      }
      startAgain(exact);
    }
    return false;
  }

  /** Puts the file of a run that has finished in its place. */
  public Written writeFile() {
    return attempt.commit();
  }

  /** Stops, and removes all but a file that was put in its place. */
  @Override
  public void close() {
    attempt.close();
  }

  /** Empty if the job is refused, which may be for a wrong guess. */
  private static Optional<LocalPlan> guess(Job job) {
    try {
      return Optional.of(LocalPlan.guessing(job));
    } catch (JobException | WrongGuessException e) {
      return Optional.empty();
    }
  }

  private void startAgain(LocalPlan exact) {
    List<String> told = plan().warnings();
    exact.warnings().stream().filter(warning -> !told.contains(warning)).forEach(notices);
    guessing = false;
    attempt = new Attempt(exact, standardOutput);
  }
}
