package io.dovetail.acceptance.deploying;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.dovetail.acceptance.engine.Cluster;
import io.dovetail.acceptance.engine.Exit;
import io.dovetail.acceptance.engine.JobProcess;
import io.dovetail.acceptance.engine.Patience;
import io.dovetail.config.JobFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked outside the checkout: on its own, and as the image of the manifests. */
class ArchiveIT {
  private static final String VERSION =
      ResourceBundle.getBundle("io.dovetail.app.build").getString("version");
  private static final String TOKEN = "the-pods-token";

  @TempDir static Path unpacked;
  @TempDir Path dir;
  private static Path home;

  @BeforeAll
  static void unpack() throws IOException {
    Path spaced = Files.createDirectory(unpacked.resolve("my programs"));
    Path archive = Documents.ROOT.resolve("app/target/dovetail-" + VERSION + ".tar.gz");
    run(Map.of(), "tar", "-xzf", archive.toString(), "-C", spaced.toString()).assertStatus(0);
    home = spaced.resolve("dovetail-" + VERSION);
  }

  private static Exit run(Map<String, String> env, String... words) {
    ProcessBuilder command = new ProcessBuilder(words).directory(unpacked.toFile());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    command.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    command.environment().putAll(env);
    try (JobProcess process = new JobProcess(command)) {
      return process.awaitExit();
    }
  }

  private static String launcher() {
    return home.resolve("bin/dovetail").toString();
  }

  @Test
  void runsTheShopThroughALink() throws IOException {
    Path link = Files.createSymbolicLink(unpacked.resolve("dovetail"), Path.of(launcher()));
    Path shop = home.resolve("examples/shop/job.yaml");

    Exit exit = run(Map.of(), link.toString(), "run", shop.toString(), "--bounded");

    assertThat(exit.assertStatus(0).out()).contains("customer", "paid-orders");
  }

  @Test
  void startsFromTheClassesThatTheTrainingJobSaved() {
    String job = home.resolve("training/job.yaml").toString();
    String saving = "-XX:TieredStopAtLevel=1 -XX:ArchiveClassesAtExit=saved.jsa";
    run(Map.of("JAVA_OPTS", saving), launcher(), "run", job, "--bounded").assertStatus(0);
    run(Map.of(), "mv", "saved.jsa", home.resolve("dovetail.jsa").toString()).assertStatus(0);

    Exit exit = run(Map.of("JAVA_OPTS", "-Xlog:class+load"), launcher(), "--version");

    // The top layer is the saved one. Under a path with a space, it has only the JDK's classes.
    assertThat(exit.assertStatus(0).out()).contains("source: shared objects file (top)");
  }

  @Test
  void itsCompletionScriptCompletes() {
    String script =
        """
        eval "$("$0" completion)"
        COMP_WORDS=(dovetail run --bo) COMP_CWORD=2 COMP_LINE='dovetail run --bo'
        _complete_dovetail
        echo "${COMPREPLY[@]}"
        """;

    assertThat(run(Map.of(), "bash", "-c", script, launcher()).out()).isEqualTo("--bounded\n");
  }

  @Test
  void anErrorIsOneJsonEvent() throws IOException {
    Exit exit = run(Map.of("DOVETAIL_LOG_FORMAT", "json"), launcher(), "run", "no \"such\".yaml");

    List<JsonNode> events = events(exit.assertStatus(2));
    assertThat(events).hasSize(1);
    assertThat(events.get(0).get("level").asText()).isEqualTo("ERROR");
    assertThat(events.get(0).get("formattedMessage").asText())
        .startsWith("no \"such\".yaml: there is no such file.\n");
  }

  private static List<JsonNode> events(Exit exit) throws IOException {
    List<JsonNode> events = new ArrayList<>();
    for (String line : exit.err().lines().toList()) {
      events.add(Documents.JSON.readTree(line));
    }
    return events;
  }

  @Test
  void theManifestNamesThisImage() {
    assertThat(Pod.CONTAINER.get("image").asText()).isEqualTo("dovetail:" + VERSION);
    assertThat(Documents.text("Dockerfile"))
        .contains("ENTRYPOINT [" + Pod.CONTAINER.at("/command/0") + "]")
        .contains("USER " + Pod.SET.at("/spec/template/spec/securityContext/runAsUser") + ":");
  }

  @Test
  void eachContainerHasTheMemoryThatItsJobNeeds() throws IOException {
    for (String manifests : List.of("k8s/base", "k8s/overlays/example")) {
      String text = Documents.text(manifests + "/job.yaml").replace("${HTTP_LISTEN}", "off");
      Path job = Files.writeString(dir.resolve("job.yaml"), text.replaceAll("\\$\\{\\w+}", "x"));
      long budget = JobFile.load(job, Map.of()).runtime().memoryBytes();
      JsonNode resources =
          Documents.tree(manifests + "/statefulset.yaml")
              .at("/spec/template/spec/containers/0/resources");
      String limit = resources.at("/limits/memory").asText();

      assertThat(resources.at("/requests/memory").asText()).isEqualTo(limit);
      assertThat(Long.parseLong(limit.replace("Gi", "")) << 30)
          .isGreaterThanOrEqualTo(2 * budget + (500L << 20));
    }
  }

  @Test
  void thePodsOfTheManifestShareAJobAndAnswerForEachOther() throws IOException {
    Cluster cluster = Cluster.shared();
    Orders.fill(dir, "");
    // A broadcast table would be on both pods, and neither would need to find the other.
    String job = Documents.text("k8s/base/job.yaml") + "planner: {broadcast_threshold: -1}\n";
    Map<String, String> secret =
        Map.of(
            "BROKERS",
            cluster.brokers(),
            "REGISTRY_URL",
            cluster.registryUrl(),
            "HTTP_TOKEN",
            TOKEN);

    try (Pod first = new Pod(0, home, dir, job, secret);
        Pod second = new Pod(1, home, dir, job, secret)) {
      List<Pod> pods = List.of(first, second);
      for (Pod pod : pods) {
        pod.process.await("the start", () -> pod.passes("startupProbe"));
      }
      for (Pod pod : pods) {
        pod.process.await(
            "readiness",
            () -> {
              assertThat(pod.passes("livenessProbe")).isTrue();
              return pod.passes("readinessProbe");
            });
      }
      first.process.await("the results", () -> cluster.read("named-orders").size() == 2);
      for (Pod pod : pods) {
        URI ann = pod.uri("/v1/tables/customers?customer_id=7");
        Supplier<Http> answer = () -> Http.get(ann, "Authorization", "Bearer " + TOKEN);
        Patience.await("an answer", () -> answer.get().body().contains("Ann"), answer::get);
        assertThat(Http.get(ann).status()).isEqualTo(401);
        first.process.await(
            "static members", () -> members().stream().anyMatch(id -> id.startsWith(pod.name)));
      }
      for (Pod pod : pods) {
        Exit exit = pod.process.terminate().assertStatus(0);

        assertThat(events(exit)).isNotEmpty().allMatch(event -> event.has("formattedMessage"));
        assertThat(exit.err()).doesNotContain(TOKEN);
        assertThat(pod.volume("state")).isNotEmptyDirectory();
        assertThat(pod.volume("root")).isEmptyDirectory();
        assertThat(pod.volume("job").toFile().list()).containsExactly("job.yaml");
      }
    }
  }

  private static List<String> members() {
    return Cluster.get(
            Cluster.shared().admin().describeConsumerGroups(List.of("named-orders")).all())
        .get("named-orders")
        .members()
        .stream()
        .flatMap(member -> member.groupInstanceId().stream())
        .toList();
  }
}
