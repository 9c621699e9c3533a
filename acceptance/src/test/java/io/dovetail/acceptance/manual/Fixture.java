package io.dovetail.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import io.dovetail.acceptance.data.ColumnSpec;
import io.dovetail.acceptance.data.Event;
import io.dovetail.acceptance.data.JobSpec;
import io.dovetail.acceptance.data.Oracle;
import io.dovetail.acceptance.data.SourceSpec;
import io.dovetail.acceptance.data.Yaml;
import io.dovetail.acceptance.engine.SimulatedEngine;
import io.dovetail.acceptance.engine.Variant;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** The sources that the manual's queries may read, from {@code manual/sources.yaml}. */
final class Fixture {
  private record Entry(String columns, Map<String, Object> settings, String rows) {}

  private static final Map<String, Entry> ENTRIES = entries();

  private Fixture() {}

  private static Map<String, Entry> entries() {
    try {
      return Yaml.MAPPER.readValue(
          new File("src/test/resources/manual/sources.yaml"), new TypeReference<>() {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static SourceSpec source(String name, Map<String, Object> settings) {
    assertThat(ENTRIES.keySet()).as("the sources in manual/sources.yaml").contains(name);
    return new SourceSpec(name, ColumnSpec.parse(ENTRIES.get(name).columns()), 1, settings);
  }

  static JobSpec live(String query) {
    return live(query, "");
  }

  /** A job over all sources, of which {@code table} is keyed by its first column. */
  static JobSpec live(String query, String table) {
    return JobSpec.live(
        query,
        ENTRIES.keySet().stream()
            .map(name -> source(name, ENTRIES.get(name).settings()))
            .map(it -> it.name().equals(table) ? keyed(it) : it)
            .toArray(SourceSpec[]::new));
  }

  private static SourceSpec keyed(SourceSpec source) {
    return source.with("key: [" + source.columns().get(0).name() + "]");
  }

  static void assertGivesDuckDbsRows(JobSpec job) {
    List<String> expected = Oracle.rows(job, events(job));
    assertThat(expected).as("DuckDB's rows, without which the query shows nothing").isNotEmpty();
    try (SimulatedEngine engine = started(job)) {
      engine.awaitRead();
      engine.awaitRows(expected);
      assertThat(engine.deadLetters()).isEmpty();
    }
  }

  /** The rows of a bounded run. */
  static List<String> rows(String query) {
    try (SimulatedEngine engine =
        started(new JobSpec(live(query).sources(), query, Map.of(), true))) {
      engine.drain();
      return engine.rows();
    }
  }

  static void plan(String query) {
    started(live(query)).close();
  }

  private static SimulatedEngine started(JobSpec job) {
    SimulatedEngine engine = new SimulatedEngine(job, 0, Variant.AS_PLANNED);
    try {
      engine.write(events(job));
      engine.start();
      return engine;
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  private static List<Event> events(JobSpec job) {
    return job.sources().stream()
        .flatMap(it -> ENTRIES.get(it.name()).rows().lines().map(cells -> it.row(0, cells)))
        .toList();
  }
}
