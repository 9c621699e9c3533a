package io.dovetail.bench;

import com.google.common.reflect.ClassPath;
import io.dovetail.bench.run.Chart;
import io.dovetail.bench.run.Contender;
import io.dovetail.bench.run.Lab;
import io.dovetail.bench.run.Outcome;
import io.dovetail.bench.run.Report;
import io.dovetail.bench.run.Result;
import io.dovetail.bench.run.Results;
import io.dovetail.bench.run.Schedule;
import io.dovetail.bench.run.Soak;
import io.dovetail.bench.run.Standings;
import io.dovetail.bench.run.Suite;
import io.dovetail.bench.run.Trials;
import io.dovetail.bench.run.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

@Command(
    name = "bench/run",
    description =
        "Times Dovetail beside the Kafka Streams DSL, Flink, Spark and bare clients, and checks every output. Other suites are commands.")
public final class Bench extends Suite<Result> {
  private static final long WARMING_ORDERS = 6_000_000;

  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "NAME",
      description = "Of ${COMPLETION-CANDIDATES}. Default: all.")
  List<Workload> workloads = List.of(Workload.values());

  @Option(
      names = "--contenders",
      split = ",",
      paramLabel = "NAME",
      description = "Of ${COMPLETION-CANDIDATES}. Default: all.")
  List<Contender> contenders = List.of(Contender.values());

  @Option(
      names = "--rows",
      description = "The number of orders.",
      showDefaultValue = Visibility.ALWAYS)
  long rows = 6_000_000;

  @Option(names = "--repeats", description = "Runs of each.", showDefaultValue = Visibility.ALWAYS)
  int repeats = 1;

  @Option(
      names = "--close-peers",
      description = "Leave out the peers that the results so far put over 15%% behind the fastest.")
  boolean closePeers;

  @Option(
      names = "--top-up",
      description = "Count the peers' last runs towards --repeats. Dovetail always starts afresh.")
  boolean topUp;

  @Option(names = "--chart", paramLabel = "FILE", description = "Also draw the ratios, as SVG.")
  @Nullable Path chart;

  @Option(
      names = "--soak",
      paramLabel = "MINUTES",
      description = "Instead, run one job at a steady rate and print its memory, disk and topics.")
  int soakMinutes;

  private Bench() {
    super(Result.class);
  }

  public static void main(String[] args) throws IOException {
    CommandLine commands = new CommandLine(new Bench());
    ClassPath.from(Bench.class.getClassLoader())
        .getTopLevelClassesRecursive(Bench.class.getPackageName())
        .stream()
        .filter(type -> type.getSimpleName().matches(".+Suite"))
        .sorted(Comparator.comparing(ClassPath.ClassInfo::getSimpleName))
        .forEach(suite -> commands.addSubcommand(suite.load()));
    System.exit(commands.setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (rows < 10 || repeats < 1) {
      System.err.println("--rows must be at least 10, and --repeats at least 1.");
      return 2;
    }
    if (soakMinutes > 0) {
      return Soak.run(Lab.DIRECTORY.resolve("soak"), Duration.ofMinutes(soakMinutes)) ? 0 : 1;
    }
    return super.call();
  }

  @Override
  protected boolean run(Lab lab, Results<Result> results) throws IOException, InterruptedException {
    boolean allRight = true;
    Trials trials = new Trials(lab, rows);
    Schedule schedule =
        new Schedule(standings(results.all()), Instant.now().toString(), closePeers, topUp);
    lab.warmBroker(Math.min(rows, WARMING_ORDERS));
    for (Schedule.Turn turn : schedule.turns(workloads, contenders, repeats)) {
      Outcome outcome = trials.run(turn.workload(), turn.contender());
      results.add(new Result(turn.session(), rows, turn.workload(), turn.contender(), outcome));
      System.err.println(turn.workload() + ", " + turn.contender() + ": " + outcome);
      allRight &= !(outcome instanceof Outcome.Failed);
    }
    return allRight;
  }

  @Override
  protected String report(List<Result> results) throws IOException {
    Standings standings = standings(results);
    if (chart != null) {
      Files.writeString(chart, new Chart(standings).svg());
    }
    return String.format(Locale.ROOT, "%,d orders%n%n%s", rows, new Report(standings).markdown());
  }

  private Standings standings(List<Result> results) {
    return new Standings(results.stream().filter(result -> result.orders() == rows).toList());
  }

  @Override
  protected String resultsName() {
    return "results";
  }
}
