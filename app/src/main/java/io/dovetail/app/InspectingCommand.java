package io.dovetail.app;

import io.dovetail.app.embedded.Samples;
import io.dovetail.config.Job;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reports on a job, and changes nothing but the embedded broker's samples. */
abstract class InspectingCommand implements Callable<Integer> {
  private final Call call;

  @Parameters(paramLabel = "JOB", description = "The job file.")
  Path file = Path.of("");

  @Option(names = "--bounded", description = "For a bounded run of the job.")
  boolean bounded;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  InspectingCommand(Call call) {
    this.call = call;
  }

  abstract String report(Endpoints endpoints);

  abstract String reportWithoutBroker(Job job);

  @Override
  public Integer call() {
    Job job = call.load(file);
    Manner manner = Manner.of(job, bounded);
    bounded = manner.isBounded();
    try {
      String report =
          manner == Manner.WITHOUT_BROKER
              ? call.stop().interrupting(() -> reportWithoutBroker(job))
              : reportOnBroker(job);
      call.out().println(report.stripTrailing());
      return ExitStatus.DONE;
    } catch (CancellationException stopped) {
      call.tell("Stopped.");
      return ExitStatus.FAILED;
    }
  }

  private String reportOnBroker(Job job) {
    try (Endpoints endpoints = Endpoints.open(job)) {
      return call.stop().interrupting(() -> fillAndReport(endpoints));
    }
  }

  private String fillAndReport(Endpoints endpoints) {
    if (endpoints.embedded()) {
      Samples.fill(endpoints.job()).forEach(topic -> call.tell(Samples.noticeOfReplacing(topic)));
    }
    return report(endpoints);
  }
}
