package io.dovetail.acceptance.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.app.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.concurrent.FutureTask;

/** How a command ended, and what it printed. */
public record Exit(int status, String out, String err) {
  /** Runs a command in this process. */
  public static Exit of(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    FutureTask<Integer> status =
        new FutureTask<>(
            () -> Main.execute(arguments, Map.of(), new PrintWriter(out), new PrintWriter(err)));
    new Thread(status, "command").start();
    try {
      Patience.await("the command to end", status::isDone, () -> err);
    } finally {
      status.cancel(true);
    }
    return new Exit(Cluster.get(status), out.toString(), err.toString());
  }

  public Exit assertStatus(int expected) {
    assertThat(status).as("the exit status after:%n%s%s", out, err).isEqualTo(expected);
    return this;
  }

  /** The command failed with a few lines that hold these words, and no stack trace. */
  public void assertFailed(int expectedStatus, String... words) {
    assertStatus(expectedStatus);
    assertThat(err).contains(words).doesNotContain("\tat ", "Exception");
    // A slow machine adds lines of progress.
    assertThat(err.lines().filter(line -> !line.matches("Starting|(Restoring|Loading|Joining).*")))
        .hasSizeLessThan(15);
  }
}
