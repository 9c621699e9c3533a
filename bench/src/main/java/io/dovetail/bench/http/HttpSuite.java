package io.dovetail.bench.http;

import io.dovetail.bench.data.Digest;
import io.dovetail.bench.data.Input;
import io.dovetail.bench.data.Query;
import io.dovetail.bench.data.RowReader;
import io.dovetail.bench.data.Shop;
import io.dovetail.bench.run.JobFile;
import io.dovetail.bench.run.Jvm;
import io.dovetail.bench.run.Lab;
import io.dovetail.bench.run.Markdown;
import io.dovetail.bench.run.Median;
import io.dovetail.bench.run.Outcome;
import io.dovetail.bench.run.Results;
import io.dovetail.bench.run.Suite;
import io.dovetail.bench.run.Trial;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import org.apache.kafka.common.IsolationLevel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "http",
    showDefaultValues = true,
    description = "Key look-ups on an idle job, and what metrics and look-ups cost a busy one.")
public final class HttpSuite extends Suite<HttpSuite.Run> {
  private static final int IDLE_LOOKUPS_PER_SECOND = 2_500;
  private static final int IDLE_CONNECTIONS = 8;
  private static final int BUSY_LOOKUPS_PER_SECOND = 100;

  /** A look-up on a busy job may wait a second for a commit. */
  private static final int BUSY_CONNECTIONS = 200;

  private static final double SCRAPES_PER_SECOND = 0.2;

  /** The newest orders are still in the window when the input ends. */
  private static final long OPEN_ORDERS = 30_000;

  /** What is asked of the job, and when. */
  enum Mode {
    OFF,
    METRICS,
    LOOKUPS,
    IDLE
  }

  /** The outcome is null for an idle job. */
  record Run(Query query, Mode mode, long rows, @Nullable Outcome outcome, Load.Figures requests) {}

  @Option(names = "--rows", description = "Orders.")
  long rows = 6_000_000;

  @Option(names = "--queries", split = ",", description = "Such as PRODUCT_LOOKUP.")
  List<Query> queries = List.of(Query.CUSTOMER_LOOKUP, Query.WINDOW);

  @Option(names = "--modes", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
  List<Mode> modes = List.of(Mode.values());

  @Option(
      names = "--seconds",
      description = "Of look-ups on an idle job, after as many to warm up.")
  int seconds = 10;

  @Option(names = "--repeats", description = "Rounds; the report takes medians.")
  int repeats = 1;

  public HttpSuite() {
    super(Run.class);
  }

  @Override
  protected boolean run(Lab lab, Results<Run> results) throws IOException, InterruptedException {
    Shop shop = new Shop(rows);
    boolean allRight = true;
    lab.warmBroker(rows);
    for (Query query : queries) {
      lab.generator().ensure(Input.ORDERS, shop);
      lab.generator().ensure(query.partner(), shop);
      Digest expected = query.expected(shop);
      for (Mode mode : inTurn(modes, repeats)) {
        Run run = once(lab, query, mode, expected);
        results.add(run);
        allRight &=
            mode == Mode.IDLE
                ? run.requests().answered() > 0 && run.requests().refused() == 0
                : run.outcome() instanceof Outcome.Timed;
      }
    }
    return allRight;
  }

  private Run once(Lab lab, Query query, Mode mode, Digest expected)
      throws IOException, InterruptedException {
    try (Trial trial = lab.trial("http." + query + "." + mode)) {
      String address = freeAddress();
      String http = "http: {listen: \"%s\"}\n".formatted(mode == Mode.OFF ? "off" : address);
      List<String> command =
          lab.dovetail("run", trial.job(JobFile.of(trial.task(new Shop(rows), query)) + http));
      LongFunction<String> keys = number -> "http://" + address + lookup(query, number);
      if (mode == Mode.IDLE) {
        return new Run(query, mode, rows, null, whenIdle(lab, trial, command, expected, keys));
      }
      Load load =
          switch (mode) {
            case METRICS ->
                Load.start(SCRAPES_PER_SECOND, 1, unused -> "http://" + address + "/metrics");
            case LOOKUPS -> Load.start(BUSY_LOOKUPS_PER_SECOND, BUSY_CONNECTIONS, keys);
            default -> null;
          };
      Outcome outcome;
      Load.Figures requests;
      try {
        outcome = trial.measure(command, expected, RowReader.avro(lab.endpoints()));
      } finally {
        requests = load == null ? Load.Figures.NONE : load.stop();
      }
      return new Run(query, mode, rows, outcome, requests);
    }
  }

  private Load.Figures whenIdle(
      Lab lab, Trial trial, List<String> command, Digest expected, LongFunction<String> keys)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + lab.limit().toNanos();
    Process job = trial.start(command);
    try {
      while (trial.written(IsolationLevel.READ_COMMITTED) < expected.rows()) {
        if (!job.isAlive() || System.nanoTime() - deadline > 0) {
          return Load.Figures.NONE;
        }
        Thread.sleep(200);
      }
      askForAWhile(keys);
      return askForAWhile(keys);
    } finally {
      Jvm.stop(job);
    }
  }

  private Load.Figures askForAWhile(LongFunction<String> keys) throws InterruptedException {
    Load load = Load.start(IDLE_LOOKUPS_PER_SECOND, IDLE_CONNECTIONS, keys);
    Thread.sleep(seconds * 1_000L);
    return load.stop();
  }

  private String lookup(Query query, long number) {
    SplittableRandom random = new SplittableRandom(number);
    Input partner = query.partner();
    return partner.isTable()
        ? "/v1/tables/%s?%s=%d"
            .formatted(
                partner.source(),
                partner.joinKeys().get(0),
                random.nextLong(partner.ids(new Shop(rows)).count()))
        : "/v1/joins/j1?order_id=" + (rows - 1 - random.nextLong(Math.min(rows, OPEN_ORDERS)));
  }

  private static String freeAddress() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "127.0.0.1:" + socket.getLocalPort();
    }
  }

  @Override
  protected String report(List<Run> results) {
    List<Run> runs = results.stream().filter(run -> run.rows() == rows).toList();
    StringBuilder idle =
        new StringBuilder(
            Markdown.header("idle job", "look-ups a second", "p50 (ms)", "p99 (ms)", "refused"));
    StringBuilder busy =
        new StringBuilder(
            Markdown.header(
                "busy job",
                "HTTP",
                "runs",
                "first row (s)",
                "first to last (s)",
                "against off",
                "CPU (s)",
                "answered",
                "p99 (ms)"));
    for (Query query : Query.values()) {
      for (Mode mode : Mode.values()) {
        List<Run> same = select(runs, query, mode);
        if (same.isEmpty()) {
          continue;
        }
        double p99 = median(same, run -> run.requests().p99Millis());
        if (mode == Mode.IDLE) {
          idle.append(
              Markdown.row(
                  "%s | %,.0f | %.2f | %.2f | %.0f",
                  query,
                  median(same, run -> run.requests().perSecond()),
                  median(same, run -> run.requests().p50Millis()),
                  p99,
                  median(same, run -> (double) run.requests().refused())));
          continue;
        }
        double span = timed(same, Outcome.Timed::span);
        busy.append(
            Markdown.row(
                "%s | %s | %d | %.1f | %.2f | %+.1f%% | %.1f | %,.0f | %.0f",
                query,
                mode,
                same.size(),
                timed(same, Outcome.Timed::firstRow),
                span,
                100 * (span / timed(select(runs, query, Mode.OFF), Outcome.Timed::span) - 1),
                timed(same, Outcome.Timed::cpu),
                median(same, run -> (double) run.requests().answered()),
                p99));
      }
    }
    return idle + "\n" + busy;
  }

  private static List<Run> select(List<Run> runs, Query query, Mode mode) {
    return runs.stream().filter(run -> run.query() == query && run.mode() == mode).toList();
  }

  private static double timed(List<Run> runs, ToDoubleFunction<Outcome.Timed> figure) {
    return median(
        runs,
        run ->
            run.outcome() instanceof Outcome.Timed timed
                ? figure.applyAsDouble(timed)
                : Double.NaN);
  }

  private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
    return runs.isEmpty() ? Double.NaN : figure.applyAsDouble(Median.of(runs, figure));
  }
}
