package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.Source;
import io.dovetail.config.Start;
import io.dovetail.connectors.RowSources;
import io.dovetail.connectors.source.RowSource;
import io.dovetail.planner.plan.Plan;
import io.dovetail.serdes.registry.SchemaRegistry;
import io.dovetail.serdes.source.SourceSchema;
import io.dovetail.serdes.source.SourceSchemas;
import io.dovetail.topology.layout.Deployment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The sources as they stand: each topic's offsets and a small sample, and the files and tables. */
final class Survey {
  private static final int SAMPLE_RECORDS = 200;
  private static final int LAST_OFFSETS = 8;
  private static final Duration SAMPLE_PATIENCE = Duration.ofSeconds(10);

  /**
   * Assumed where no record could be sampled; large, so that such a table is not broadcast lightly.
   */
  private static final double UNSEEN_RECORD_BYTES = 1_024;

  /**
   * The part of a topic that a first run would read.
   *
   * @param sample its first records, and its last where they hold its schema
   */
  record Extent(
      TopicDescription topic,
      List<Long> start,
      List<Long> end,
      List<ConsumerRecord<byte[], byte[]>> sample) {
    long offsets() {
      return IntStream.range(0, end.size()).mapToLong(p -> end.get(p) - start.get(p)).sum();
    }

    /** As if every offset were a record like the first ones. */
    long bytes() {
      double recordBytes =
          sample.stream()
              .filter(record -> record.value() != null)
              .mapToInt(
                  record -> record.serializedValueSize() + Math.max(0, record.serializedKeySize()))
              .average()
              .orElse(UNSEEN_RECORD_BYTES);
      return Math.round(offsets() * recordBytes);
    }
  }

  private final Job job;
  private final Map<String, Extent> bySource = new TreeMap<>();

  private final Map<String, RowSource> rowSources = new TreeMap<>();

  /** Surveys the sources of a first run. */
  Survey(Job job, Collection<String> sourceNames, Cluster cluster, TopicReader reader) {
    this(job, sourceNames, name -> RowSources.open(job, job.source(name)), cluster, reader);
  }

  /** Surveys those of a pinned plan. */
  Survey(Job job, Plan pinned, Cluster cluster, TopicReader reader) {
    this(job, pinned.schemas().keySet(), name -> reopen(job, pinned, name), cluster, reader);
  }

  /** Opens a file or a database table with the columns that a plan has for it. */
  static RowSource reopen(Job job, Plan plan, String name) {
    return RowSources.reopen(
        job, job.source(name), Objects.requireNonNull(plan.schemas().get(name)));
  }

  private Survey(
      Job job,
      Collection<String> sourceNames,
      Function<String, RowSource> opener,
      Cluster cluster,
      TopicReader reader) {
    this.job = job;
    Map<String, Extent> byTopic = new HashMap<>();
    for (var source : new UserTopics(job, cluster).sources(sourceNames).entrySet()) {
      TopicDescription topic = source.getValue();
      Extent extent =
          byTopic.computeIfAbsent(
              topic.name(), unused -> measure(job.source(source.getKey()), topic, cluster, reader));
      bySource.put(source.getKey(), extent);
    }
    refuseTwoStarts();
    sourceNames.stream()
        .filter(name -> !job.source(name).isTopic())
        .forEach(name -> rowSources.put(name, opener.apply(name)));
  }

  private static Extent measure(
      Source source, TopicDescription topic, Cluster cluster, TopicReader reader) {
    List<Long> wanted = cluster.offsets(topic, offsetSpec(source.start()));
    List<Long> end = cluster.offsets(topic, OffsetSpec.latest());
    List<Long> start =
        IntStream.range(0, end.size())
            .mapToObj(p -> wanted.get(p) < 0 ? end.get(p) : wanted.get(p))
            .toList();
    List<ConsumerRecord<byte[], byte[]>> sample = new ArrayList<>();
    if (!start.equals(end)) {
      sample.addAll(reader.read(topic.name(), start, SAMPLE_RECORDS, SAMPLE_PATIENCE));
    }
    if (source.format().isJson() && source.columns().isEmpty()) {
      // Connect's envelope brings the schema, and the newest is at the end.
      List<Long> last = end.stream().map(offset -> Math.max(0, offset - LAST_OFFSETS)).toList();
      sample.addAll(reader.read(topic.name(), last, LAST_OFFSETS * end.size(), SAMPLE_PATIENCE));
    }
    return new Extent(topic, start, end, List.copyOf(sample));
  }

  private static OffsetSpec offsetSpec(Start start) {
    if (start instanceof Start.At at) {
      // Negative timestamps have other meanings to a broker.
      return OffsetSpec.forTimestamp(Math.max(0, at.instant().toEpochMilli()));
    }
    return start instanceof Start.Latest ? OffsetSpec.latest() : OffsetSpec.earliest();
  }

  private void refuseTwoStarts() {
    Map<String, Source> firstReader = new HashMap<>();
    for (String name : bySource.keySet()) {
      Source source = job.source(name);
      Source other = firstReader.computeIfAbsent(source.topic(), topic -> source);
      if (!other.start().equals(source.start())) {
        throw new JobException(
            job.places().of("sources", name, "start"),
            "sources %s and %s read topic %s from different starts, and a topic is read once."
                .formatted(other.name(), name, source.topic()),
            "Give both the same start, and filter on _timestamp in the query.");
      }
    }
  }

  Extent extent(String source) {
    return Objects.requireNonNull(bySource.get(source), source);
  }

  /** The sources that are not topics, by name. */
  Map<String, RowSource> rowSources() {
    return rowSources;
  }

  /** By source, as they are now. */
  Map<String, SourceSchema> schemas(SchemaRegistry registry) {
    Map<String, SourceSchema> schemas = new TreeMap<>();
    bySource.forEach(
        (name, extent) ->
            schemas.put(
                name, SourceSchemas.read(registry, job, job.source(name), extent.sample())));
    rowSources.forEach((name, rows) -> schemas.put(name, rows.schema()));
    return schemas;
  }

  /** By source. */
  Map<String, List<ConsumerRecord<byte[], byte[]>>> samples() {
    return mapped(Extent::sample);
  }

  /** By source. */
  Map<String, TopicDescription> topics() {
    return mapped(Extent::topic);
  }

  /** By topic. */
  Map<String, Deployment.Input> inputs(boolean bounded) {
    Map<String, Deployment.Input> inputs = new TreeMap<>();
    for (Extent extent : bySource.values()) {
      inputs.put(
          extent.topic().name(),
          new Deployment.Input(extent.start(), bounded ? extent.end() : null));
    }
    return inputs;
  }

  int shufflePartitions() {
    return Objects.requireNonNullElse(job.runtime().partitions(), mostPartitions());
  }

  int mostPartitions() {
    return bySource.values().stream().mapToInt(extent -> extent.end().size()).max().orElse(1);
  }

  private <T> Map<String, T> mapped(Function<Extent, T> part) {
    Map<String, T> parts = new TreeMap<>();
    bySource.forEach((name, extent) -> parts.put(name, part.apply(extent)));
    return parts;
  }
}
