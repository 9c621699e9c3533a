package io.dovetail.acceptance.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.acceptance.engine.Exit;
import io.dovetail.acceptance.engine.Patience;
import io.dovetail.app.RunningJob;
import io.dovetail.app.embedded.EmbeddedCluster;
import io.dovetail.app.embedded.Samples;
import io.dovetail.config.Job;
import io.dovetail.config.JobFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A copy of examples/shop, running on a broker of its own, for the output that the manual shows.
 */
final class RunningShop implements AutoCloseable {
  private static final String EXAMPLE = "examples/shop/job.yaml";
  private static final String DEFAULT_ADDRESS = "127.0.0.1:8080";

  private final Path file;
  private final String text;
  private final EmbeddedCluster cluster;
  private final RunningJob running;

  RunningShop(Path directory) throws IOException {
    for (Path part : Page.list(Page.ROOT.resolve(EXAMPLE).getParent())) {
      if (Files.isRegularFile(part)) {
        Files.copy(part, directory.resolve(part.getFileName()));
      }
    }
    file = directory.resolve("job.yaml");
    cluster = EmbeddedCluster.start(directory.resolve("cluster"));
    text =
        Files.readString(file)
            + """
            kafka: {bootstrap.servers: '%s'}
            registry: {schema.registry.url: '%s'}
            http: {listen: '127.0.0.1:0'}
            """
                .formatted(cluster.bootstrapServers(), cluster.registryUrl());
    Job job = JobFile.load(Files.writeString(file, text), Map.of());
    Samples.fill(job);
    running = RunningJob.start(job, false);
    Patience.await(
        "the shop to join", () -> running.status().accounting().written() > 0, running::status);
  }

  /** What a {@code ./dovetail} command on the example prints, or a {@code curl} of its API. */
  String answer(String command) throws IOException {
    if (command.startsWith("curl '" + DEFAULT_ADDRESS + "/")) {
      String path = command.split("'", -1)[1].substring(DEFAULT_ADDRESS.length());
      URI uri = URI.create("http://" + running.httpAddress().orElseThrow() + path);
      try (InputStream body = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
        return new String(body.readAllBytes(), UTF_8);
      }
    }
    assertThat(command).matches("\\./dovetail (why|explain|tune) " + EXAMPLE + "( [\\w.=]+)*");
    List<String> words = List.of(command.split(" ", -1));
    return Exit.of(
            words.stream()
                .skip(1)
                .map(word -> word.replace(EXAMPLE, file.toString()))
                .toArray(String[]::new))
        .assertStatus(0)
        .out();
  }

  String planWithoutHints() throws IOException {
    String unhinted = text.replaceFirst("/\\*\\+.*\\*/", "").replace("name: shop", "name: other");
    Path other = Files.writeString(file.resolveSibling("unhinted.yaml"), unhinted);
    return Exit.of("explain", other.toString()).assertStatus(0).out();
  }

  String refusalOfAWiderBound() throws IOException {
    Path folder = Files.createDirectories(file.resolveSibling("changed"));
    Path changed =
        Files.writeString(folder.resolve("job.yaml"), text.replace("'30' MINUTE", "'45' MINUTE"));
    return Exit.of("run", changed.toString()).assertStatus(2).err();
  }

  @Override
  public void close() {
    try (cluster) {
      running.close();
    }
  }
}
