package io.dovetail.bench.files;

import io.dovetail.bench.run.Exit;
import io.dovetail.bench.run.Jvm;
import io.dovetail.bench.run.Lab;
import io.dovetail.bench.run.Markdown;
import io.dovetail.bench.run.Median;
import io.dovetail.bench.run.PeerProject;
import io.dovetail.bench.run.Results;
import io.dovetail.bench.run.Suite;
import io.dovetail.bench.run.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** Times the join of two CSV files into a third, from launch to finish. */
@Command(
    name = "files",
    description = "Joins TPC-H orders and lineitem as CSV, beside Spark and DuckDB.")
public final class FilesSuite extends Suite<FilesSuite.Run> {
  /** One run of one program. */
  public record Run(
      Entrant entrant,
      double scale,
      boolean right,
      double seconds,
      double cpu,
      long peakMegabytes) {}

  /** What is timed. */
  public enum Entrant {
    UNSORTED("Dovetail", 1),
    UNSORTED_SWAPPED("Dovetail, `MASTER(lineitem)`", 1),
    SORTED("Dovetail, `sorted_by`", 1),
    SORTED_SWAPPED("Dovetail, `sorted_by`, `MASTER(lineitem)`", 1),
    SORTED_TENTH("Dovetail, `sorted_by`", 0.1),
    SORTED_TENFOLD("Dovetail, `sorted_by`", 10),
    SPILLING("Dovetail, `memory: 64MB`", 1),
    SPARK("Spark", 1),
    SPARK_HASH("Spark, `SHUFFLE_HASH(orders)`", 1),
    DUCKDB("DuckDB, through JDBC", 1);

    private final String label;
    private final double factor;

    Entrant(String label, double factor) {
      this.label = label;
      this.factor = factor;
    }
  }

  @Option(
      names = "--scale",
      description = "TPC-H's scale factor.",
      showDefaultValue = Visibility.ALWAYS)
  double scale = 1;

  @Option(
      names = "--only",
      split = ",",
      description =
          "Of ${COMPLETION-CANDIDATES}. Default: all but SORTED_TENFOLD, which needs 13 GB of disk at scale 1.")
  List<Entrant> entrants =
      Stream.of(Entrant.values()).filter(entrant -> entrant != Entrant.SORTED_TENFOLD).toList();

  @Option(names = "--repeats", description = "Runs of each.", showDefaultValue = Visibility.ALWAYS)
  int repeats = 1;

  private final Map<TpchFiles, String> expected = new HashMap<>();

  public FilesSuite() {
    super(Run.class);
  }

  static String query(String hint) {
    return "SELECT %s l_orderkey, l_linenumber, l_quantity, l_extendedprice, l_shipdate, o_custkey,"
            .formatted(hint.isEmpty() ? "" : "/*+ " + hint + " */")
        + " o_orderdate, o_orderpriority FROM lineitem JOIN orders ON o_orderkey = l_orderkey";
  }

  @Override
  protected boolean run(Lab lab, Results<Run> results) throws IOException, InterruptedException {
    boolean allRight = true;
    for (int round = 0; round < repeats; round++) {
      for (Entrant entrant : entrants) {
        Run run = time(lab, entrant, scale * entrant.factor);
        results.add(run);
        allRight &= run.right();
      }
    }
    return allRight;
  }

  @Override
  protected String report(List<Run> results) {
    StringBuilder table =
        new StringBuilder(
            Markdown.header(
                "program", "scale", "runs", "median seconds", "CPU seconds", "peak MB", "output"));
    for (List<Run> same : alike(results, run -> List.of(run.entrant(), run.scale()))) {
      Run median = Median.of(same, Run::seconds);
      table.append(
          Markdown.row(
              "%s | %s | %d | %.1f | %.1f | %,d | %s",
              median.entrant().label,
              median.scale(),
              same.size(),
              median.seconds(),
              median.cpu(),
              median.peakMegabytes(),
              same.stream().allMatch(Run::right) ? "right" : "WRONG"));
    }
    return table.toString();
  }

  private Run time(Lab lab, Entrant entrant, double atScale)
      throws IOException, InterruptedException {
    TpchFiles files = TpchFiles.at(atScale);
    // This also brings the inputs into the page cache.
    String right = expected.computeIfAbsent(files, DuckPeer::expected);
    try (Trial trial = lab.trial("files-" + entrant.name().toLowerCase(Locale.ROOT))) {
      Path output = Files.createDirectories(trial.files().resolve("output")).toAbsolutePath();
      Exit exit = trial.runToEnd(command(lab, trial, entrant, files, output));
      boolean isRight =
          exit.status() == 0 && DuckPeer.found(files, output.resolve("*.csv")).equals(right);
      Utils.delete(output.toFile());
      return new Run(entrant, atScale, isRight, exit.seconds(), exit.cpu(), exit.peakMegabytes());
    }
  }

  private static List<String> command(
      Lab lab, Trial trial, Entrant entrant, TpchFiles files, Path output)
      throws IOException, InterruptedException {
    Path file = output.resolve("result.csv");
    return switch (entrant) {
      case SPARK -> spark(files, "", output);
      case SPARK_HASH -> spark(files, "SHUFFLE_HASH(orders)", output);
      case DUCKDB ->
          Jvm.command(List.of(), DuckPeer.class, files.directory().toString(), file.toString());
      default ->
          lab.dovetail(
              "run",
              Files.writeString(trial.files().resolve("job.yaml"), job(entrant, files, file))
                  .toString());
    };
  }

  private static List<String> spark(TpchFiles files, String hint, Path output)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of(query(hint), output.toString()));
    TpchFiles.COLUMNS.forEach(
        (table, columns) -> arguments.addAll(List.of(table, files.of(table).toString(), columns)));
    return PeerProject.SPARK.command("FilesPeer", arguments);
  }

  /** Dovetail is left to infer the types that its peers are told. */
  private static String job(Entrant entrant, TpchFiles files, Path output) {
    boolean sorted = entrant.name().startsWith("SORTED");
    return """
        name: tpch
        sources:
          orders: {file: "%s"%s}
          lineitem: {file: "%s"%s}
        query: %s
        sink: {file: "%s"}
        %s
        """
        .formatted(
            files.of("orders"),
            sorted ? ", sorted_by: [o_orderkey]" : "",
            files.of("lineitem"),
            sorted ? ", sorted_by: [l_orderkey]" : "",
            query(entrant.name().endsWith("SWAPPED") ? "MASTER(lineitem)" : ""),
            output,
            entrant == Entrant.SPILLING ? "runtime: {memory: 64MB}" : "");
  }
}
