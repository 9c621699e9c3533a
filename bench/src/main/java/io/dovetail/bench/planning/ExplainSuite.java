package io.dovetail.bench.planning;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dovetail.bench.data.Input;
import io.dovetail.bench.run.Exit;
import io.dovetail.bench.run.Lab;
import io.dovetail.bench.run.Markdown;
import io.dovetail.bench.run.Median;
import io.dovetail.bench.run.Results;
import io.dovetail.bench.run.Suite;
import io.dovetail.bench.run.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

@Command(
    name = "explain",
    description = "Times explain on a stream and a table of each size, and shows its estimates.")
public final class ExplainSuite extends Suite<ExplainSuite.Explained> {
  private static final int KINDS = 100;

  /**
   * The median of some launches, and what the last of them estimated.
   *
   * @param rows in the stream, and in the table
   * @param joinedRows of the result, which has about a tenth as many
   */
  record Explained(
      long rows, int launches, double seconds, long streamRows, long tableRows, long joinedRows) {}

  @Option(
      names = "--rows",
      split = ",",
      description = "The rows in each topic.",
      showDefaultValue = Visibility.ALWAYS)
  List<Long> sizes = List.of(1_000_000L, 10_000_000L);

  @Option(
      names = "--repeats",
      description = "Launches for each size.",
      showDefaultValue = Visibility.ALWAYS)
  int repeats = 3;

  public ExplainSuite() {
    super(Explained.class);
  }

  @Override
  protected boolean run(Lab lab, Results<Explained> results)
      throws IOException, InterruptedException {
    Map<Long, String> jobs = new LinkedHashMap<>();
    sizes.forEach(rows -> jobs.put(rows, load(rows, lab)));
    for (Map.Entry<Long, String> job : jobs.entrySet()) {
      try (Trial trial = lab.trial("explain." + job.getKey())) {
        String file = trial.job(job.getValue() + "sink: {topic: " + trial.sink() + "}\n");
        results.add(time(job.getKey(), lab.dovetail("explain", file, "--json"), trial));
      }
    }
    return true;
  }

  private Explained time(long rows, List<String> command, Trial trial)
      throws IOException, InterruptedException {
    List<Exit> exits = new ArrayList<>();
    do {
      exits.add(trial.runToEnd(command));
    } while (exits.size() < repeats);
    if (exits.stream().anyMatch(exit -> exit.status() != 0)) {
      throw new IllegalStateException("explain failed: see " + trial.log());
    }
    JsonNode plan = new ObjectMapper().readTree(exits.get(0).out().toFile());
    return new Explained(
        rows,
        exits.size(),
        Median.of(exits, Exit::seconds).seconds(),
        plan.requiredAt("/sources/0/rows").asLong(),
        plan.requiredAt("/sources/1/rows").asLong(),
        plan.requiredAt("/joins/1/rows").asLong());
  }

  /** Fills the topics, and returns the job's sources and query. */
  private static String load(long rows, Lab lab) {
    Dataset events =
        dataset(
            "events",
            rows,
            "id:long account:long kind:long",
            id -> Tpch.row(id, new SplittableRandom(id).nextLong(rows), id % KINDS));
    Dataset accounts =
        dataset(
            "accounts",
            rows,
            "id:long tier:long",
            id -> Tpch.row(id, new SplittableRandom(~id).nextLong(10)));
    Dataset kinds =
        dataset("kinds", KINDS, "id:long name:string", id -> Tpch.row(id, "kind " + id));
    Stream.of(events, accounts, kinds).forEach(each -> each.ensure(lab));
    return """
        sources:
          events: {topic: %s}
          accounts: {topic: %s, key: [id]}
          kinds: {topic: %s, key: [id]}
        query: |
          SELECT e.id, k.name FROM events e
          JOIN accounts a ON a.id = e.account JOIN kinds k ON k.id = e.kind WHERE a.tier = 0
        """
        .formatted(events.topic(), accounts.topic(), kinds.topic());
  }

  private static Dataset dataset(
      String name, long rows, String columns, LongFunction<Object[]> row) {
    return new Dataset(
        Input.TOPIC_PREFIX + "explain-v1-" + rows + "-" + name,
        columns,
        1,
        () -> LongStream.range(0, rows).mapToObj(row));
  }

  @Override
  protected String report(List<Explained> results) {
    Map<Long, Explained> latest = new TreeMap<>();
    results.forEach(each -> latest.put(each.rows(), each));
    return Markdown.header(
            "rows in each topic",
            "launches",
            "launch to exit (s)",
            "estimate: stream",
            "table",
            "result (a tenth)")
        + latest.values().stream()
            .map(
                it ->
                    Markdown.row(
                        "%,d | %d | %.1f | %,d | %,d | %,d",
                        it.rows(),
                        it.launches(),
                        it.seconds(),
                        it.streamRows(),
                        it.tableRows(),
                        it.joinedRows()))
            .collect(Collectors.joining());
  }
}
