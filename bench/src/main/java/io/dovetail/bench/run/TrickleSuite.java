package io.dovetail.bench.run;

import io.dovetail.bench.data.Input;
import io.dovetail.bench.data.Query;
import io.dovetail.bench.data.RowReader;
import io.dovetail.bench.data.Trickle;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Feeds a running job at a steady rate, and then leaves it alone. */
@Command(
    name = "trickle",
    showDefaultValues = true,
    description = "Latency at a steady rate and CPU when idle, beside the DSL.")
public final class TrickleSuite extends Suite<TrickleSuite.Run> {
  private static final Duration PATIENCE = Duration.ofSeconds(4);
  private static final int START_SECONDS = 10;

  /** One line of the results file. The shares are of one core. */
  public record Run(
      Query query,
      Contender contender,
      int rate,
      boolean right,
      long p50Millis,
      long p99Millis,
      double busyShare,
      double idleShare) {}

  @Option(names = "--rate", description = "Input rows a second.")
  int rate = 10_000;

  @Option(names = "--seconds", description = "Of warming up, of measuring, and of idling.")
  int seconds = 15;

  @Option(names = "--queries", split = ",", description = "Inner joins of the orders.")
  List<Query> queries = List.of(Query.PRODUCT_LOOKUP, Query.CUSTOMER_LOOKUP, Query.WINDOW);

  @Option(names = "--contenders", split = ",", description = "Who runs.")
  List<Contender> contenders =
      List.of(Contender.DOVETAIL, Contender.DSL_HEAP, Contender.DSL_ROCKSDB);

  @Option(names = "--repeats", description = "Runs of each.")
  int repeats = 1;

  public TrickleSuite() {
    super(Run.class);
  }

  @Override
  protected boolean run(Lab lab, Results<Run> results) throws IOException, InterruptedException {
    boolean allRight = true;
    for (Query query : queries) {
      for (Contender contender : inTurn(contenders, repeats)) {
        Run run = once(lab, query, contender);
        results.add(run);
        allRight &= run.right();
      }
    }
    return allRight;
  }

  private Run once(Lab lab, Query query, Contender contender)
      throws IOException, InterruptedException {
    try (Trial trial = lab.trial("trickle." + query + "." + contender);
        Trickle trickle = new Trickle(lab.generator(), query, rate)) {
      Process job =
          trial.start(contender.command(trial.task(Trickle.SHOP, query), false, lab, trial));
      try {
        Thread.sleep(START_SECONDS * 1000L);
        String sentAt = query.partner().time().or(Input.ORDERS::time).orElseThrow();
        long from = System.currentTimeMillis() + seconds * 1000L;
        CompletableFuture<long[]> reading =
            CompletableFuture.supplyAsync(
                () ->
                    Latencies.of(
                        lab, trial.sink(), sentAt, from, from + seconds * 1000L, PATIENCE));
        trickle.feed(seconds);
        double warm = Jvm.cpuSeconds(job);
        trickle.feed(seconds);
        double busy = Jvm.cpuSeconds(job) - warm;
        long[] latencies = reading.join();
        // Rows that came after the patience would be missing from the latencies.
        boolean right = trial.output(RowReader.avro(lab.endpoints())).matches(trickle.expected());
        double fed = Jvm.cpuSeconds(job);
        Thread.sleep(seconds * 1000L);
        double idle = Jvm.cpuSeconds(job) - fed;
        return new Run(
            query,
            contender,
            rate,
            right,
            percentile(latencies, 50),
            percentile(latencies, 99),
            busy / seconds,
            idle / seconds);
      } finally {
        Jvm.stop(job);
      }
    }
  }

  private static long percentile(long[] sorted, int percent) {
    return sorted.length == 0 ? -1 : sorted[(int) (sorted.length * (long) percent / 100)];
  }

  @Override
  protected String report(List<Run> results) {
    StringBuilder table =
        new StringBuilder(
            Markdown.header(
                "query",
                "contender",
                "runs",
                "rows/s",
                "p50 (ms)",
                "p99 (ms)",
                "CPU",
                "idle CPU",
                "output"));
    for (List<Run> same :
        alike(results, run -> List.of(run.query(), run.contender(), run.rate()))) {
      Run run = Median.of(same, Run::p99Millis);
      table.append(
          Markdown.row(
              "%s | %s | %d | %,d | %d | %d | %.0f%% | %.1f%% | %s",
              run.query(),
              run.contender(),
              same.size(),
              run.rate(),
              run.p50Millis(),
              run.p99Millis(),
              100 * run.busyShare(),
              100 * run.idleShare(),
              same.stream().allMatch(Run::right) ? "right" : "WRONG"));
    }
    return table.toString();
  }
}
