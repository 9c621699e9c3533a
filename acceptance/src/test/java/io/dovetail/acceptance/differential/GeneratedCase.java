package io.dovetail.acceptance.differential;

import static java.util.stream.Collectors.joining;

import io.dovetail.acceptance.data.Event;
import io.dovetail.acceptance.data.JobSpec;
import io.dovetail.acceptance.data.SourceSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A job and its inputs, all from one seed.
 *
 * @param backlog what is written before the job starts, which includes every plain table of a
 *     lookup, since what a lookup sees of later changes depends on timing
 * @param arrivals what is written while it runs
 */
record GeneratedCase(
    long seed, JobSpec job, int instances, List<Event> backlog, List<Event> arrivals) {

  static GeneratedCase of(long seed, Setting setting) {
    Dice dice = new Dice(seed);
    // On a broker the last windows close at wall speed.
    Tick tick =
        setting.onBroker() && !setting.bounded()
            ? Tick.TEN_MILLISECONDS
            : dice.pick(List.of(Tick.values()));
    Sources sources = new Sources(dice, tick, setting);
    String query = new Queries(dice, tick, sources, setting.bounded()).generate();
    JobSpec job =
        new JobSpec(sources.all(), query, Map.of(), setting.bounded())
            .with("runtime: {partitions: %d}".formatted(dice.between(1, 4)))
            .with("planner: {prefer_sort_merge: %b}".formatted(dice.percent(50)));
    if (dice.percent(30)) {
      job = job.with("planner: {broadcast_threshold: -1}");
    }

    List<Event> backlog = new ArrayList<>();
    List<List<Event>> timed = new ArrayList<>();
    for (SourceSpec source : sources.all()) {
      if (sources.isPlainTable(source)) {
        backlog.addAll(sources.events(source));
      } else {
        timed.add(sources.events(source));
      }
    }
    List<Event> mixed = interleave(dice, timed);
    int before =
        setting.bounded() || setting.onBroker() ? mixed.size() : dice.between(0, mixed.size());
    backlog.addAll(mixed.subList(0, before));
    int instances = setting.onBroker() && dice.percent(25) ? 2 : 1;
    return new GeneratedCase(seed, job, instances, backlog, mixed.subList(before, mixed.size()));
  }

  /** A job whose tables change while it runs, or whose stream looks up a join of tables. */
  static GeneratedCase ofTables(long seed, Setting setting) {
    Dice dice = new Dice(seed);
    Sources sources = new Sources(dice, Tick.SECOND, setting);
    TableQueries queries = new TableQueries(dice, sources, setting.bounded());
    String query = dice.percent(85) ? queries.ofTables() : queries.lookingUpTables();
    JobSpec job =
        new JobSpec(sources.all(), query, Map.of(), setting.bounded())
            .with(
                "runtime: {partitions: %d}".formatted(dice.between(1, setting.onBroker() ? 3 : 5)));
    List<Event> mixed =
        interleave(
            dice,
            sources.all().stream()
                .map(sources::events)
                .filter(events -> !events.isEmpty())
                .toList());
    int before =
        setting.bounded() || !job.yieldsTable() ? mixed.size() : dice.between(0, mixed.size() / 2);
    int instances = setting.onBroker() && dice.percent(50) ? 2 : 1;
    return new GeneratedCase(
        seed, job, instances, mixed.subList(0, before), mixed.subList(before, mixed.size()));
  }

  private static List<Event> interleave(Dice dice, List<List<Event>> sources) {
    List<Deque<Event>> queues = new ArrayList<>();
    sources.forEach(events -> queues.add(new ArrayDeque<>(events)));
    int longestBurst = dice.pick(List.of(1, 5, 40));
    List<Event> mixed = new ArrayList<>();
    while (!queues.isEmpty()) {
      Deque<Event> queue = dice.pick(queues);
      for (int i = dice.between(1, longestBurst); i > 0 && !queue.isEmpty(); i--) {
        mixed.add(queue.remove());
      }
      queues.removeIf(Deque::isEmpty);
    }
    return mixed;
  }

  List<Event> events() {
    return Stream.concat(backlog.stream(), arrivals.stream()).toList();
  }

  @Override
  public String toString() {
    return "seed %d, %s, %d instance(s)%n%s%s%n%s%nstart%n%s"
        .formatted(
            seed,
            job.bounded() ? "bounded" : "live",
            instances,
            job.yaml("case", Map.of()),
            job.sources().stream()
                .map(
                    source ->
                        "%s, %d partitions: %s"
                            .formatted(source.name(), source.partitions(), source.columns()))
                .collect(joining("\n")),
            backlog.stream().map(Event::toString).collect(joining("\n")),
            arrivals.stream().map(Event::toString).collect(joining("\n")));
  }
}
