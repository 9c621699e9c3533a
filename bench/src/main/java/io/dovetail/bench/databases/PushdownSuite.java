package io.dovetail.bench.databases;

import io.dovetail.bench.run.Exit;
import io.dovetail.bench.run.Lab;
import io.dovetail.bench.run.Markdown;
import io.dovetail.bench.run.Median;
import io.dovetail.bench.run.Results;
import io.dovetail.bench.run.Suite;
import io.dovetail.bench.run.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

@Command(
    name = "pushdown",
    description = "Times a join that a database runs beside the same join run by Dovetail.")
public final class PushdownSuite extends Suite<PushdownSuite.Timed> {
  /** Which orders are joined: those of the customers in so many of the hundred regions. */
  enum Share {
    ALL(Sales.REGIONS),
    ONE_PERCENT(1);

    final int regions;

    Share(int regions) {
      this.regions = regions;
    }
  }

  /** One run, whose CPU time and memory leave out those of a database server. */
  record Timed(
      String database,
      long orders,
      Share share,
      boolean pushdown,
      double seconds,
      double cpu,
      long peakMegabytes) {}

  @Option(
      names = "--rows",
      description = "The number of orders; a tenth as many customers.",
      showDefaultValue = Visibility.ALWAYS)
  long rows = 2_000_000;

  @Option(names = "--repeats", description = "Runs of each.", showDefaultValue = Visibility.ALWAYS)
  int repeats = 3;

  @Option(
      names = "--url",
      description =
          "Of a database in which to make the tables bench_orders and bench_customers, with DB_USER and DB_PASSWORD in the environment. Default: a SQLite file.")
  String url = "jdbc:sqlite:" + Lab.DIRECTORY.resolve("pushdown.db").toAbsolutePath();

  public PushdownSuite() {
    super(Timed.class);
  }

  @Override
  protected boolean run(Lab lab, Results<Timed> results) throws IOException, InterruptedException {
    Files.createDirectories(Lab.DIRECTORY);
    Sales sales = new Sales(rows);
    String database = sales.load(url);
    for (int repeat = 0; repeat < repeats; repeat++) {
      for (Share share : Share.values()) {
        for (boolean pushdown : List.of(true, false)) {
          try (Trial trial = lab.trial("pushdown." + share + "." + pushdown)) {
            Path job = Files.writeString(trial.files().resolve("job.yaml"), job(share, pushdown));
            Exit exit = trial.runToEnd(lab.dovetail("run", job.toString()));
            if (exit.status() != 0
                || !sales.isResult(trial.files().resolve("out.csv"), share.regions)) {
              System.err.println("The run failed, or its output is wrong: see " + trial.log());
              return false;
            }
            results.add(
                new Timed(
                    database,
                    rows,
                    share,
                    pushdown,
                    exit.seconds(),
                    exit.cpu(),
                    exit.peakMegabytes()));
          }
        }
      }
    }
    return true;
  }

  private String job(Share share, boolean pushdown) {
    String login =
        "url: '%s', user: '${DB_USER:-bench}', password: '${DB_PASSWORD:-}'".formatted(url);
    return """
        name: pushdown
        sources:
          orders: {jdbc: {%s, table: bench_orders}}
          customers: {jdbc: {%s, table: bench_customers}, key: [id]}
        query: |
          SELECT o.id, o.amount, c.name FROM orders o JOIN customers c ON c.id = o.customer
          WHERE c.region < %d
        sink: {file: out.csv}
        planner: {pushdown: %s}
        """
        .formatted(login, login, share.regions, pushdown);
  }

  @Override
  protected String report(List<Timed> results) {
    List<Timed> ofThisSize = results.stream().filter(run -> run.orders() == rows).toList();
    return Markdown.header(
            "database",
            "orders joined",
            "joined by",
            "runs",
            "launch to exit (s)",
            "Dovetail's CPU (s)",
            "its peak memory (MB)")
        + alike(ofThisSize, run -> List.of(run.database(), run.share(), run.pushdown())).stream()
            .map(PushdownSuite::median)
            .collect(Collectors.joining());
  }

  private static String median(List<Timed> runs) {
    Timed run = Median.of(runs, Timed::seconds);
    return Markdown.row(
        "%s | %d%% of %,d | %s | %d | %.1f | %.1f | %,d",
        run.database(),
        run.share().regions,
        run.orders(),
        run.pushdown() ? "the database" : "Dovetail",
        runs.size(),
        run.seconds(),
        run.cpu(),
        run.peakMegabytes());
  }
}
