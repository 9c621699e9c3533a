package io.dovetail.topology.local;

import io.dovetail.config.Job;
import io.dovetail.config.Source;
import io.dovetail.connectors.RowSources;
import io.dovetail.connectors.source.RowSource;
import io.dovetail.planner.Planner;
import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.pushdown.Pushdown;
import io.dovetail.planner.pushdown.Pushed;
import io.dovetail.planner.pushdown.SourceMeasurements;
import io.dovetail.planner.stats.Measurements;
import io.dovetail.serdes.source.SourceSchema;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.layout.LoadTopics;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.load.LoadWarnings;
import io.dovetail.topology.state.MemoryShares;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * The plan of a job that has no topic, and so runs in this process with no broker.
 *
 * @param sources by name, those that the query uses
 * @param measurements what planning has learnt of them
 */
public record LocalPlan(
    Job job,
    Map<String, RowSource> sources,
    Measurements measurements,
    Pushed pushed,
    Deployment deployment) {
  private static final int SAMPLE_ROWS = 4_096;

  /** Plans with the types that all rows give, which takes a pass over each text file. */
  public static LocalPlan of(Job job) {
    return of(job, RowSources::open);
  }

  /** Plans with types that are guessed; see {@link RowSources#guess}. */
  static LocalPlan guessing(Job job) {
    return of(job, RowSources::guess);
  }

  private static LocalPlan of(Job job, BiFunction<Job, Source, RowSource> opener) {
    Map<String, RowSource> sources = new TreeMap<>();
    Map<String, SourceSchema> schemas = new TreeMap<>();
    for (String name : Planner.sourcesUsed(job)) {
      RowSource source = opener.apply(job, job.source(name));
      sources.put(name, source);
      schemas.put(name, source.schema());
    }
    Measurements measurements =
        new SourceMeasurements(sources, MemoryShares.expected(job).heapBytes(), SAMPLE_ROWS);
    Pushed pushed = Pushdown.all(job, Planner.plan(job, schemas, measurements, true), sources);
    int cores = Runtime.getRuntime().availableProcessors();
    int partitions = Objects.requireNonNullElse(job.runtime().partitions(), cores);
    Plan plan = pushed.plan();
    Map<String, Deployment.Input> inputs = new TreeMap<>(LoadTopics.inputs(job, job.name(), plan));
    Deployment unsplit =
        new Deployment(job.name(), "local", true, plan, partitions, Map.copyOf(inputs));
    for (Stage.Reading stage : Layout.of(job, unsplit).readings()) {
      Source source = job.source(stage.firstScan().source());
      int splits =
          keepsOrder(stage, source)
              ? 1
              : Objects.requireNonNull(sources.get(source.name())).splits(cores);
      inputs.put(stage.topic(), new Deployment.Input(Collections.nCopies(splits, 0L), null));
    }
    Deployment deployment = new Deployment(job.name(), "local", true, plan, partitions, inputs);
    // Refuses a runtime.memory that is too small for the plan.
    var unused = MemoryShares.of(Layout.of(job, deployment));
    return new LocalPlan(job, sources, measurements, pushed, deployment);
  }

  /** What the user should hear about the way that the sources are read. */
  public List<String> warnings() {
    return LoadWarnings.of(sources, deployment.plan());
  }

  /** Those of the query that a database runs, in their order. */
  public List<Join> joinsInDatabase() {
    List<String> ours = deployment.plan().joins().stream().map(Join::id).toList();
    return pushed.whole().joins().stream().filter(join -> !ours.contains(join.id())).toList();
  }

  RowSource sourceOf(Scan scan) {
    return Objects.requireNonNull(sources.get(scan.source()), scan.source());
  }

  /** A merge needs its rows in one sequence, and a window stays small only if time moves as one. */
  private static boolean keepsOrder(Stage.Reading stage, Source source) {
    return !source.sortedBy().isEmpty()
        || stage.scans().stream().anyMatch(scan -> scan.timeField() != null);
  }
}
