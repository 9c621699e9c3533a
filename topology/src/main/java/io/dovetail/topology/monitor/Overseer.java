package io.dovetail.topology.monitor;

import io.dovetail.config.Idle;
import io.dovetail.config.Source;
import io.dovetail.planner.lineage.Amounts;
import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Side;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.operator.DeadLetters;
import io.dovetail.topology.progress.Accountant;
import io.dovetail.topology.progress.Board;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Report;
import io.dovetail.topology.source.Backlog;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Reads an {@link Overview} from the tasks' reports. */
public final class Overseer {
  private final Layout layout;
  private final Board board;
  private final Backlog backlog;

  public Overseer(Layout layout, Board board, Backlog backlog) {
    this.layout = layout;
    this.board = board;
    this.backlog = backlog;
  }

  public Overview overview() {
    Map<String, Long> lags = new LinkedHashMap<>();
    layout.readings().forEach(stage -> lags.put(stage.topic(), lagOf(stage)));
    Map<String, Long> held = new LinkedHashMap<>();
    Accountant accountant = new Accountant(layout, board);
    for (Join join : layout.deployment().plan().joins()) {
      held.put(join.id(), accountant.bothSides(join, Measure.BUFFERED));
    }
    Map<String, Long> deadLetters = new LinkedHashMap<>();
    for (DeadLetters.Reason reason : DeadLetters.Reason.values()) {
      deadLetters.put(reason.label(), board.sum(new Owner(reason.label()), Measure.DEAD_LETTERS));
    }
    List<Overview.Clock> clocks =
        layout.tree().scans().stream()
            .filter(scan -> scan.timeField() != null)
            .flatMap(scan -> clockOf(scan).stream())
            .toList();
    Comparator<Overview.Clock> earliestFirst =
        Comparator.comparing(clock -> Objects.requireNonNullElse(clock.watermark(), Instant.MIN));
    return new Overview(
        lags,
        clocks,
        clocks.stream().min(earliestFirst).orElse(null),
        layout.stages().stream().map(this::loadOf).toList(),
        held,
        deadLetters);
  }

  private long lagOf(Stage.Reading stage) {
    return backlog.unread(each -> each.name().equals(stage.name()));
  }

  /** Empty once the source has ended. */
  private Optional<Overview.Clock> clockOf(Scan scan) {
    Owner owner = Owner.of(scan);
    List<Report> reports = board.reports(layout.readingOf(scan));
    return IntStream.range(0, reports.size())
        .boxed()
        .filter(partition -> reports.get(partition).get(Owner.TASK, Measure.ENDED) == 0)
        .min(
            Comparator.comparingLong(
                partition -> reports.get(partition).get(owner, Measure.WATERMARK)))
        .map(partition -> clockOf(scan, partition, reports));
  }

  private Overview.Clock clockOf(Scan scan, int partition, List<Report> reports) {
    long micros = reports.get(partition).get(Owner.of(scan), Measure.WATERMARK);
    return new Overview.Clock(
        scan.source(),
        scan.alias(),
        micros == Progress.NOT_YET ? null : Instant.EPOCH.plus(micros, ChronoUnit.MICROS),
        partition,
        whyNoFurther(scan, reports.get(partition), reports));
  }

  private String whyNoFurther(Scan scan, Report slowest, List<Report> reports) {
    Owner owner = Owner.of(scan);
    Source source = layout.source(scan);
    Predicate<Report> quiet = report -> report.get(owner, Measure.QUIET_SINCE) != Progress.NOT_YET;
    Duration lateness = source.lateness();
    if (lateness == null) {
      return "The source has no lateness, so its time moves only when it ends.";
    } else if (reports.stream().allMatch(quiet)) {
      return source.idle() instanceof Idle.After
          ? "The source is quiet, and its clock runs on."
          : "The source is quiet and has no idle time, so its clock stands still until a row comes.";
    } else if (quiet.test(slowest)) {
      return "The partition is quiet, and follows the source's other partitions.";
    }
    long lag = lagOf(layout.readingOf(scan));
    String state =
        slowest.get(owner, Measure.CLOCK) == Progress.NOT_YET
            ? "The partition has had too few rows to have a time, and is not quiet yet."
            : "The watermark trails the partition's newest rows by the lateness of "
                + Amounts.duration(lateness)
                + ".";
    return lag == 0
        ? state
        : state + " About " + Amounts.count((double) lag) + " records of the source are unread.";
  }

  private Overview.StageLoad loadOf(Stage stage) {
    List<Report> reports = board.reports(stage);
    String join = null;
    List<Long> rows = List.of();
    if (stage instanceof Stage.Reading reading) {
      Owner scan = Owner.of(reading.firstScan());
      rows = reports.stream().map(report -> report.get(scan, Measure.ROWS)).toList();
    } else if (stage instanceof Stage.Joining joining) {
      join = joining.join().id();
      rows = reports.stream().map(report -> rowsInto(joining.join(), report)).toList();
    } else if (stage instanceof Stage.Keying keying) {
      join = keying.join().id();
    } else if (stage instanceof Stage.Keeping keeping && keeping.feed().join() != null) {
      join = keeping.feed().join().id();
    }
    return new Overview.StageLoad(
        stage.name(),
        join,
        sum(reports, Measure.MEMORY_BYTES),
        sum(reports, Measure.DISK_BYTES),
        rows);
  }

  private static long rowsInto(Join join, Report report) {
    long rows = 0;
    for (Side side : Side.values()) {
      for (Measure fate : List.of(Measure.MATCHED, Measure.UNMATCHED, Measure.WAITING)) {
        rows += report.get(Owner.of(join, side), fate);
      }
    }
    return rows;
  }

  private static long sum(List<Report> reports, Measure measure) {
    return reports.stream().mapToLong(report -> report.get(Owner.TASK, measure)).sum();
  }
}
