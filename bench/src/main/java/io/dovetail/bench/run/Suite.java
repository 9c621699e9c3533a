package io.dovetail.bench.run;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/**
 * A benchmark with its own options, results file and tables. A subclass under {@code
 * io.dovetail.bench} whose name ends in {@code Suite} is a subcommand of {@code bench/run}, named
 * by its {@link Command} annotation.
 *
 * @param <R> the record of one run, which is stored as JSON
 */
@Command(sortOptions = false)
public abstract class Suite<R> implements Callable<Integer> {
  private final Class<R> resultType;

  @Option(
      names = "--limit",
      description = "Seconds that a run may take.",
      showDefaultValue = Visibility.ALWAYS)
  long limit = 240;

  @Option(
      names = "--results",
      description = "The file that results are added to. Default: one in bench/target.")
  @Nullable Path resultsFile;

  @Option(names = "--report", description = "Run nothing; print the tables of earlier runs.")
  boolean reportOnly;

  @Option(
      names = "--from-classes",
      description = "Run Dovetail unpackaged and unoptimized: to try a benchmark, not to time it.")
  boolean fromClasses;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  protected Suite(Class<R> resultType) {
    this.resultType = resultType;
  }

  /** Adds each result as it comes, and returns whether every output was right. */
  protected abstract boolean run(Lab lab, Results<R> results)
      throws IOException, InterruptedException;

  /** Markdown for all the results in the file, which are oldest first. */
  protected abstract String report(List<R> results) throws IOException;

  /** Each of some entrants in turn, several times over. */
  protected static <T> List<T> inTurn(List<T> entrants, int repeats) {
    return Collections.nCopies(repeats, entrants).stream().flatMap(List::stream).toList();
  }

  /** The results in groups that agree in something, in the order of their first. */
  protected Collection<List<R>> alike(List<R> results, Function<R, ?> sameness) {
    return results.stream()
        .collect(
            Collectors.groupingBy(
                sameness, LinkedHashMap<Object, List<R>>::new, Collectors.toList()))
        .values();
  }

  /** The name of the results file, less its extension. */
  protected String resultsName() {
    return Objects.requireNonNull(getClass().getAnnotation(Command.class)).name();
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Results<R> results =
        new Results<>(
            Objects.requireNonNullElse(
                resultsFile, Lab.DIRECTORY.resolve(resultsName() + ".jsonl")),
            resultType);
    boolean allRight = true;
    if (!reportOnly) {
      try (Lab lab = new Lab(Duration.ofSeconds(limit), fromClasses)) {
        allRight = run(lab, results);
      }
    }
    System.out.print(report(results.all()));
    return allRight ? 0 : 1;
  }
}
