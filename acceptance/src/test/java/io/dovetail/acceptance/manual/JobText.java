package io.dovetail.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import io.dovetail.acceptance.data.JobSpec;
import io.dovetail.acceptance.data.SourceSpec;
import io.dovetail.acceptance.data.Yaml;
import io.dovetail.acceptance.engine.Scratch;
import io.dovetail.config.Job;
import io.dovetail.config.JobFile;
import io.dovetail.config.Source;
import io.dovetail.serdes.registry.RegistrySettings;
import io.dovetail.serdes.source.DeclaredColumns;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;

/** A job file in the manual, or some top-level settings of one. Its addresses are never used. */
final class JobText {
  /** What a fragment is completed with. */
  private static final Map<String, String> BASE =
      Map.of(
          "name", "base",
          "kafka", "{bootstrap.servers: '127.0.0.1:1'}",
          "registry", "{schema.registry.url: 'http://127.0.0.1:1'}",
          "sources", "{orders: {topic: orders}}",
          "query", "SELECT * FROM orders",
          "sink", "{topic: results}");

  /** The settings of a source that mean the same wherever its rows come from. */
  private static final Set<String> SIMULATED = Set.of("key", "time", "lateness", "idle", "wait");

  private JobText() {}

  static void check(String text) throws IOException {
    var tree = Yaml.MAPPER.readTree(text);
    assertThat(tree.at("/http/listen").asText("off"))
        .as("http.listen, whose host the reader would look up")
        .matches("|off|[0-9.:]+");
    StringBuilder whole = new StringBuilder(text).append('\n');
    if (!tree.has("name")) {
      Map<String, String> missing = new HashMap<>(BASE);
      tree.fieldNames().forEachRemaining(missing::remove);
      if (tree.has("kafka") && !tree.get("kafka").has("bootstrap.servers")) {
        missing.remove("registry");
      }
      missing.forEach((key, value) -> whole.append(key + ": " + value + "\n"));
    }
    Job job = load(whole.toString());
    if (tree.has("query")) {
      simulate(job, Yaml.MAPPER.convertValue(tree.path("sources"), new TypeReference<>() {}));
    }
  }

  private static Job load(String text) throws IOException {
    Map<String, String> variables = new HashMap<>();
    Page.find("\\$\\{(\\w+)}", text)
        .forEach(name -> variables.put(name, name.equals("DB_URL") ? "jdbc:sqlite:db" : "value"));
    try (Scratch scratch = new Scratch()) {
      Job job = JobFile.load(Files.writeString(scratch.resolve("job.yaml"), text), variables);
      // These are checked only when they are first used.
      var unused = new RegistrySettings(job);
      job.sources().values().forEach(source -> DeclaredColumns.of(job, source));
      assertThat(job.kafka().keySet().stream().filter(name -> !kafkaProperties().contains(name)))
          .as("properties that Kafka does not have")
          .isEmpty();
      return job;
    }
  }

  private static Set<String> kafkaProperties() {
    Set<String> names = new HashSet<>(StreamsConfig.configDef().names());
    names.addAll(ConsumerConfig.configNames());
    names.addAll(ProducerConfig.configNames());
    return names;
  }

  /** The fixture's topics stand in for the job's topics, files and database tables. */
  private static void simulate(Job job, Map<String, Map<String, Object>> written) {
    List<SourceSpec> sources = new ArrayList<>();
    written.forEach(
        (name, settings) -> {
          settings.keySet().retainAll(SIMULATED);
          sources.add(Fixture.source(name, settings));
        });
    List<String> key = job.sink().key();
    Fixture.assertGivesDuckDbsRows(
        new JobSpec(
            sources,
            job.query(),
            key.isEmpty() ? Map.of() : Map.of("sink", Map.of("key", key)),
            job.sources().values().stream().noneMatch(Source::isTopic)));
  }
}
