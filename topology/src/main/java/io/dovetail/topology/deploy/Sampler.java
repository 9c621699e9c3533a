package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.Source;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.pushdown.SourceMeasurements;
import io.dovetail.planner.stats.Measurements;
import io.dovetail.planner.stats.Slice;
import io.dovetail.serdes.registry.SchemaRegistry;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.source.Change;
import io.dovetail.serdes.source.Decoders;
import io.dovetail.serdes.source.RecordDecoder;
import io.dovetail.serdes.source.SampleWarnings;
import io.dovetail.serdes.source.SourceSchema;
import io.dovetail.serdes.source.UndecodableException;
import io.dovetail.topology.state.MemoryShares;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Measures surveyed sources for the planner. A topic is sampled once, if at all, on its own thread.
 */
final class Sampler implements Measurements {
  /** The most that is read of one topic, however long it is. */
  record Budget(int records, long bytes, int rounds, Duration patience) {
    /** Small, since a first run waits for it. */
    static final Budget PLANNING = new Budget(4_096, 16 << 20, 8, Duration.ofSeconds(3));

    static final Budget TUNING = new Budget(200_000, 128 << 20, 16, Duration.ofSeconds(20));
  }

  private final Job job;
  private final Survey survey;
  private final Map<String, SourceSchema> schemas;
  private final SchemaRegistry registry;
  private final Budget budget;
  private final Measurements ofRows;
  private final Map<String, Future<List<StretchReader.Run>>> byTopic = new HashMap<>();
  private final Map<Scan, List<Slice>> byScan = new HashMap<>();

  Sampler(
      Job job,
      Survey survey,
      Map<String, SourceSchema> schemas,
      SchemaRegistry registry,
      Budget budget) {
    this.job = job;
    this.survey = survey;
    this.schemas = schemas;
    this.registry = registry;
    this.budget = budget;
    ofRows = new SourceMeasurements(survey.rowSources(), heapBytes(), budget.records());
  }

  @Override
  public long records(String source) {
    return isTopic(source) ? survey.extent(source).offsets() : ofRows.records(source);
  }

  @Override
  public long bytes(String source) {
    return isTopic(source) ? survey.extent(source).bytes() : ofRows.bytes(source);
  }

  @Override
  public long heapBytes() {
    return MemoryShares.expected(job).heapBytes();
  }

  @Override
  public void prepare(Collection<String> sources) {
    for (String source : sources) {
      if (isTopic(source)) {
        var unused = runs(source);
      }
    }
  }

  @Override
  public List<Slice> sample(Scan scan) {
    return isTopic(scan.source())
        ? byScan.computeIfAbsent(scan, this::decode)
        : ofRows.sample(scan);
  }

  /** What the first records of a scan's topic say against its source's settings. */
  List<String> warnings(Scan scan) {
    Source source = job.source(scan.source());
    if (!source.isTopic()) {
      return List.of();
    }
    SampleWarnings sample = new SampleWarnings(job, source, survey.extent(source.name()).sample());
    return sample
        .undecodable(decoder(scan), new Row(scan.width()))
        .map(List::of)
        .orElseGet(() -> sample.misspelt(List.copyOf(source.columns().keySet())));
  }

  private boolean isTopic(String source) {
    return job.source(source).isTopic();
  }

  private Future<List<StretchReader.Run>> runs(String source) {
    Survey.Extent extent = survey.extent(source);
    return byTopic.computeIfAbsent(
        extent.topic().name(), topic -> Background.start(() -> read(extent)));
  }

  private List<StretchReader.Run> read(Survey.Extent extent) {
    if (extent.offsets() == 0) {
      return List.of();
    }
    try (StretchReader reader = new StretchReader(job)) {
      return reader.sample(extent.topic().name(), extent.start(), extent.end(), budget);
    }
  }

  private List<Slice> decode(Scan scan) {
    Future<List<StretchReader.Run>> runs = runs(scan.source());
    RecordDecoder decoder = decoder(scan);
    Row row = new Row(scan.width());
    return Background.await(runs).stream().map(run -> slice(run, decoder, row)).toList();
  }

  private RecordDecoder decoder(Scan scan) {
    String name = scan.source();
    return new Decoders(
            registry,
            job,
            job.source(name),
            Objects.requireNonNull(schemas.get(name)),
            survey.extent(name).sample())
        .decoder(scan.fields());
  }

  private static Slice slice(StretchReader.Run run, RecordDecoder decoder, Row row) {
    List<Slice.Entry> entries =
        run.records().stream().flatMap(record -> entry(record, decoder, row).stream()).toList();
    return new Slice(run.stretch().length(), run.covered(), entries);
  }

  private static Optional<Slice.Entry> entry(
      ConsumerRecord<byte[], byte[]> record, RecordDecoder decoder, Row row) {
    Change change;
    try {
      change = decoder.decode(record, row);
    } catch (UndecodableException notARow) {
      return Optional.empty();
    }
    return change == Change.NONE
        ? Optional.empty()
        : Optional.of(new Slice.Entry(row.copy(), change == Change.DELETE, record.timestamp()));
  }
}
