package io.dovetail.config;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A validated job file.
 *
 * @param kafka Kafka Streams and client properties, as written
 * @param registry Confluent's client properties, as written
 * @param sources by name, in the file's order
 * @param places where each setting stands in the file, for errors
 */
public record Job(
    String name,
    Map<String, String> kafka,
    Map<String, String> registry,
    Map<String, Source> sources,
    String query,
    Sink sink,
    DeadLetterSettings deadLetters,
    PlannerSettings planner,
    RuntimeSettings runtime,
    HttpSettings http,
    Places places) {

  static final String BROKERS = "bootstrap.servers";
  static final String REGISTRY_URL = "schema.registry.url";

  /** Whether the job names its broker and registry; if not, it needs the embedded ones. */
  public boolean hasEndpoints() {
    return kafka.containsKey(BROKERS);
  }

  /** The same job on this broker and registry. */
  public Job withEndpoints(String bootstrapServers, String registryUrl) {
    return withClients(
        with(kafka, BROKERS, bootstrapServers), with(registry, REGISTRY_URL, registryUrl));
  }

  public Job withClients(Map<String, String> newKafka, Map<String, String> newRegistry) {
    return new Job(
        name,
        newKafka,
        newRegistry,
        sources,
        query,
        sink,
        deadLetters,
        planner,
        runtime,
        http,
        places);
  }

  public Job withQuery(String other) {
    return new Job(
        name, kafka, registry, sources, other, sink, deadLetters, planner, runtime, http, places);
  }

  public Job withName(String other) {
    return new Job(
        other, kafka, registry, sources, query, sink, deadLetters, planner, runtime, http, places);
  }

  public Job withSink(Sink other) {
    return new Job(
        name, kafka, registry, sources, query, other, deadLetters, planner, runtime, http, places);
  }

  public Job withPlanner(PlannerSettings other) {
    return new Job(
        name, kafka, registry, sources, query, sink, deadLetters, other, runtime, http, places);
  }

  public Job withRuntime(RuntimeSettings other) {
    return new Job(
        name, kafka, registry, sources, query, sink, deadLetters, planner, other, http, places);
  }

  private static Map<String, String> with(Map<String, String> map, String key, String value) {
    Map<String, String> copy = new LinkedHashMap<>(map);
    copy.put(key, value);
    return Map.copyOf(copy);
  }

  /** The folder beside the job file for what is kept on this machine. */
  public Path dataDir() {
    return places.file().resolveSibling(".dovetail");
  }

  /** The source of a name that the plan uses. */
  public Source source(String sourceName) {
    return Objects.requireNonNull(sources.get(sourceName), sourceName);
  }

  /** Leaves out the properties, which hold secrets. */
  @Override
  public String toString() {
    return "Job[" + name + "]";
  }
}
