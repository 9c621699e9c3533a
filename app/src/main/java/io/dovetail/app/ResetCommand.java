package io.dovetail.app;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.Source;
import io.dovetail.topology.deploy.Background;
import io.dovetail.topology.deploy.Reset;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reset",
    mixinStandardHelpOptions = true,
    description =
        "Removes a job's state and internal topics, so that its next run starts afresh. Sources and the sink are kept.")
final class ResetCommand implements Callable<Integer> {
  private final Call call;

  @Parameters(paramLabel = "JOB", description = "The job file.")
  Path file = Path.of("");

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask for confirmation.")
  boolean confirmed;

  ResetCommand(Call call) {
    this.call = call;
  }

  @Override
  public Integer call() {
    Job job = call.load(file);
    if (!job.sink().isTopic() && job.sources().values().stream().noneMatch(Source::isTopic)) {
      call.out().println(job.name() + " has no topic, and so no state to remove.");
      return ExitStatus.DONE;
    }
    if (!confirmed && call.user() == null) {
      throw new JobException(
          "dovetail reset",
          "there is no terminal to confirm on, so nothing was removed.",
          "Add --yes.");
    }
    try (Endpoints endpoints = Endpoints.open(job);
        Reset reset =
            call.stop().interrupting(() -> Reset.prepare(endpoints.job(), endpoints.embedded()))) {
      if (!confirmed && !reset.groups().isEmpty() && !confirms(job, reset)) {
        throw new CancellationException();
      }
      reset.run();
      call.out()
          .println(
              reset.groups().isEmpty()
                  ? job.name() + " has no state to remove."
                  : "Removed the state of %s and its %d internal topics. The sink %s is kept%s."
                      .formatted(
                          job.name(),
                          reset.topics().size(),
                          job.sink().target().label(),
                          job.sink().isTopic() ? ", and the next run adds to it" : ""));
      return ExitStatus.DONE;
    } catch (CancellationException e) {
      call.tell("Nothing was removed.");
      return ExitStatus.FAILED;
    }
  }

  private boolean confirms(Job job, Reset reset) {
    call.tell(
        "This removes the local state and the consumer groups ("
            + String.join(", ", reset.groups())
            + ") of "
            + job.name()
            + ", and these topics:");
    reset.topics().forEach(topic -> call.tell("  " + topic));
    Call.User user = Objects.requireNonNull(call.user());
    // A read from the terminal ignores interrupts, so it gets a thread that can be left behind.
    Future<Boolean> yes =
        Background.start(
            () ->
                Objects.toString(user.answer("Remove them? [y/N] "), "")
                    .strip()
                    .matches("(?i)y|yes"));
    return call.stop().interrupting(() -> Background.await(yes));
  }
}
