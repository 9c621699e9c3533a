package io.dovetail.app;

import io.dovetail.app.report.AccountingReport;
import io.dovetail.app.report.Commentary;
import io.dovetail.app.report.FirstRows;
import io.dovetail.app.report.PlanReport;
import io.dovetail.app.report.ProgressLine;
import io.dovetail.app.report.ProgressLog;
import io.dovetail.app.report.ProgressText;
import io.dovetail.config.Job;
import io.dovetail.config.Target;
import io.dovetail.connectors.sink.Written;
import io.dovetail.topology.progress.Accounting;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    mixinStandardHelpOptions = true,
    description = "Runs a job until it is stopped.")
final class RunCommand implements Callable<Integer> {
  private static final Duration TICK = Duration.ofMillis(100);
  private static final Duration LAST_REPORTS = Duration.ofMillis(1_250);

  private final Call call;

  @Parameters(paramLabel = "JOB", description = "The job file.")
  Path file = Path.of("");

  @Option(
      names = "--bounded",
      description =
          "Read each topic up to where it ends now, close all windows, print the accounting and exit.")
  boolean bounded;

  @Option(
      names = "--sink",
      paramLabel = "FILE",
      description =
          "Try the job: a bounded run that writes to a .csv, .jsonl or .avro file, or with - to standard output, and leaves the job's sink and state alone.")
  @Nullable String sink;

  RunCommand(Call call) {
    this.call = call;
  }

  @Override
  public Integer call() {
    Job written = call.load(file);
    Job job = sink == null ? written : SinkOption.apply(written, sink);
    Manner manner = Manner.of(job, bounded || sink != null);
    bounded = manner.isBounded();
    try (Run running = start(job, manner)) {
      call.tell(PlanReport.of(running.deployment(), running.joinsInDatabase(), running.pinnedAt()));
      Commentary commentary =
          new Commentary(running.job(), call.terminal() ? line -> {} : call::tell);
      if (runToEnd(running, commentary)) {
        return job.sink().isTopic() ? reportTopic(running) : reportFile(running);
      }
      if (!bounded && commentary.hasSeenJoining()) {
        // Tasks report their counts once a second.
        running.awaitFinish(LAST_REPORTS);
        call.out().println(AccountingReport.of(running.job(), running.status().accounting()));
      }
    } catch (CancellationException | InterruptedException stoppedMeanwhile) {
      return stopped(job, manner);
    }
    return stopped(job, manner);
  }

  private Run start(Job job, Manner manner) {
    if (manner == Manner.WITHOUT_BROKER) {
      return LocalRun.start(job, call.bytes(), call.stop(), call::tell);
    }
    return RunningJob.start(
        job, new RunningJob.Launch(bounded, sink != null, call.bytes(), call.stop(), call::tell));
  }

  /** False if it was stopped. */
  private boolean runToEnd(Run running, Commentary commentary) {
    ProgressText text = new ProgressText(running::status, running::restoreRemaining);
    ProgressLog log = new ProgressLog(text, call::tell, System.nanoTime());
    try (ProgressLine progress = new ProgressLine(call.err(), text)) {
      if (call.terminal()) {
        progress.show();
      }
      while (!call.stop().isRequested()) {
        if (running.awaitFinish(TICK)) {
          return true;
        }
        if (!bounded) {
          commentary.follow(running::status, System.nanoTime());
        }
        // A live job that joins has no end to count down to, and its metrics say the rest.
        if (!call.terminal() && !commentary.hasSeenJoining()) {
          log.follow(System.nanoTime());
        }
      }
      return false;
    } catch (InterruptedException stopped) {
      return false;
    }
  }

  private int reportTopic(Run running) {
    Accounting accounting = running.status().accounting();
    if (running instanceof RunningJob onBroker && onBroker.embedded() && accounting.written() > 0) {
      call.out().println(FirstRows.of(onBroker.deployed()));
    }
    call.out().println(AccountingReport.of(running.job(), accounting));
    return statusOf(accounting);
  }

  private int reportFile(Run running) {
    Written written = call.stop().interrupting(running::writeFile);
    Accounting accounting = running.status().accounting();
    // Beside the results on standard output, nothing else may go there.
    PrintWriter out =
        running.job().sink().target() instanceof Target.StandardOutput ? call.err() : call.out();
    out.println(AccountingReport.of(running.job(), accounting));
    written.notes().forEach(out::println);
    return statusOf(accounting);
  }

  private static int statusOf(Accounting accounting) {
    return accounting.deadLetters() > 0 ? ExitStatus.DEAD_LETTERS : ExitStatus.DONE;
  }

  private int stopped(Job job, Manner manner) {
    boolean resumes = manner == Manner.BOUNDED && sink == null;
    call.tell(
        bounded
            ? "Stopped "
                + job.name()
                + " before it finished."
                + (resumes ? " Run it again to resume." : "")
            : "Stopped " + job.name() + ".");
    return bounded ? ExitStatus.FAILED : ExitStatus.DONE;
  }
}
