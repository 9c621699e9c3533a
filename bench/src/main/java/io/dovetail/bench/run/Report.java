package io.dovetail.bench.run;

import io.dovetail.bench.run.Outcome.Timed;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@link Standings} as Markdown: the ratios, and then every figure. */
public record Report(Standings standings) {
  private static final List<List<Contender>> ENGINES =
      List.of(
          List.of(Contender.DOVETAIL),
          List.of(Contender.DSL_HEAP, Contender.DSL_ROCKSDB),
          List.of(Contender.FLINK),
          List.of(Contender.SPARK, Contender.SPARK_BATCH));

  public String markdown() {
    return String.join("\n", leads(), figures(), restarts());
  }

  private String leads() {
    return Markdown.header("workload", "Dovetail", "DSL", "Flink", "Spark", "ratio", "goal")
        + standings.leads().stream().map(this::line).collect(Collectors.joining());
  }

  private String line(Standings.Lead lead) {
    Workload workload = lead.workload();
    return Markdown.row(
        "`%s` | %s | %.2fx | %.0fx%s",
        workload,
        ENGINES.stream()
            .map(engine -> time(workload, standings.fastest(workload, engine)))
            .collect(Collectors.joining(" | ")),
        lead.ratio(),
        workload.goal(),
        lead.meetsGoal() ? "" : ", **missed**");
  }

  private String time(Workload workload, Contender contender) {
    return standings
        .typical(workload, contender)
        .map(
            run ->
                run instanceof Timed timed
                    ? String.format(Locale.ROOT, "%.1f", workload.seconds(timed))
                    : cells(run))
        .orElse("");
  }

  private String figures() {
    return timedHeader("workload", "contender") + lines(workload -> !workload.restarts());
  }

  private String restarts() {
    return Markdown.header(
            "workload",
            "contender",
            "runs",
            "first written (s)",
            "first committed (s)",
            "last committed (s)",
            "peak memory (MB)")
        + lines(Workload::restarts);
  }

  private String lines(Predicate<Workload> wanted) {
    StringBuilder lines = new StringBuilder();
    for (Workload workload : Stream.of(Workload.values()).filter(wanted).toList()) {
      for (Contender contender : Contender.values()) {
        int runs = standings.runs(workload, contender).size();
        standings
            .typical(workload, contender)
            .map(run -> Markdown.row("`%s` | %s | %d | %s", workload, contender, runs, cells(run)))
            .ifPresent(lines::append);
      }
    }
    return lines.toString();
  }

  /** The header over some columns, the number of runs and the {@link #cells} of a timed one. */
  static String timedHeader(String... first) {
    Stream<String> rest =
        Stream.of(
            "runs",
            "first row (s)",
            "last row (s)",
            "rows/s",
            "CPU (s)",
            "broker CPU (s)",
            "peak memory (MB)",
            "sent to the broker (MB)");
    return Markdown.header(Stream.concat(Stream.of(first), rest).toArray(String[]::new));
  }

  static String cells(Outcome outcome) {
    if (outcome instanceof Timed run) {
      return String.format(
          Locale.ROOT,
          "%.1f | %.1f | %,.0f | %.0f | %.0f | %,d | %,d",
          run.firstRow(),
          run.lastRow(),
          run.rate(),
          run.cpu(),
          run.brokerCpu(),
          run.peakMegabytes(),
          run.brokerMegabytes());
    } else if (outcome instanceof Outcome.Resumed run) {
      return String.format(
          Locale.ROOT,
          "%.1f | %.1f | %.1f | %,d",
          run.written(),
          run.committed(),
          run.lastRow(),
          run.peakMegabytes());
    }
    return outcome instanceof Outcome.Unfinished run
        ? "not done in " + run.seconds()
        : ((Outcome.Failed) outcome).reason();
  }
}
