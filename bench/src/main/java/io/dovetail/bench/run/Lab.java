package io.dovetail.bench.run;

import io.dovetail.app.Main;
import io.dovetail.bench.data.Endpoints;
import io.dovetail.bench.data.Generator;
import io.dovetail.bench.data.Input;
import io.dovetail.bench.data.Topics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the trials of one invocation share: a directory, and a broker and registry that start when
 * first used. Topics named with {@link Input#TOPIC_PREFIX} are kept for later invocations.
 */
public final class Lab implements AutoCloseable {
  public static final Path DIRECTORY = Path.of("bench", "target");

  private static final int WARMING_RUNS = 3;

  private record Servers(ClusterProcess cluster, Topics topics) {}

  private final Duration limit;
  private final boolean fromClasses;
  private @Nullable Servers servers;

  /**
   * @param limit how long one process may run
   * @param fromClasses runs Dovetail from this JVM's class path, and not through its launcher
   */
  public Lab(Duration limit, boolean fromClasses) {
    this.limit = limit;
    this.fromClasses = fromClasses;
  }

  /** Starts a trial whose job file and log are kept in a directory of this name. */
  public Trial trial(String label) throws IOException {
    return new Trial(this, Files.createDirectories(DIRECTORY.resolve("runs").resolve(label)));
  }

  /** The command line of {@code dovetail} with these arguments. */
  public List<String> dovetail(String... arguments) {
    return fromClasses
        ? Jvm.command(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), Main.class, arguments)
        : Stream.concat(Stream.of("./dovetail"), Stream.of(arguments)).toList();
  }

  /** A cold broker takes up to three times the CPU, which the first timed run would pay for. */
  public void warmBroker(long orders) throws IOException, InterruptedException {
    Trials trials = new Trials(this, orders);
    for (int run = 0; run < WARMING_RUNS; run++) {
      trials.run(Workload.WINDOW, Contender.DOVETAIL);
    }
  }

  public Duration limit() {
    return limit;
  }

  public Endpoints endpoints() {
    return servers().cluster().endpoints();
  }

  public Topics topics() {
    return servers().topics();
  }

  public Generator generator() {
    return new Generator(endpoints(), topics());
  }

  ClusterProcess cluster() {
    return servers().cluster();
  }

  void deleteAllButInputs() {
    if (servers != null) {
      servers.topics().delete(topic -> !topic.startsWith(Input.TOPIC_PREFIX));
    }
  }

  private Servers servers() {
    if (servers == null) {
      try {
        ClusterProcess cluster = ClusterProcess.start(Files.createDirectories(DIRECTORY));
        servers = new Servers(cluster, new Topics(cluster.endpoints()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return servers;
  }

  @Override
  public void close() {
    if (servers != null) {
      servers.topics().close();
      servers.cluster().stop();
    }
  }
}
