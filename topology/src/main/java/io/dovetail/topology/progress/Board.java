package io.dovetail.topology.progress;

import io.dovetail.planner.plan.Scan;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.state.Formats;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The last committed report of every task of a job, on whichever instance. Thread-safe. */
public final class Board {
  private final Layout layout;
  private final Map<String, Report> reports = new ConcurrentHashMap<>();

  // Every quiet partition asks for all the others' clocks at each tick.
  private final Map<Integer, List<String>> tasksByScan = new ConcurrentHashMap<>();

  public Board(Layout layout) {
    this.layout = layout;
  }

  /** The record key of a task's reports. */
  public static byte[] key(Stage stage, int partition) {
    return name(stage, partition).getBytes(StandardCharsets.UTF_8);
  }

  /** Takes a record of the progress topic. */
  public void post(ConsumerRecord<byte[], byte[]> record) {
    if (record.key() == null) {
      throw Formats.unreadable(record);
    }
    String task = new String(record.key(), StandardCharsets.UTF_8);
    Formats.reading(record, value -> reports.put(task, Report.decode(value)));
  }

  /** One for each partition. */
  public List<Report> reports(Stage stage) {
    return names(stage).stream().map(this::report).toList();
  }

  /** A measure in each partition of a scan. */
  public LongStream values(Scan scan, Measure measure) {
    String key = Owner.of(scan).key(measure);
    return tasksByScan.computeIfAbsent(scan.id(), id -> names(layout.readingOf(scan))).stream()
        .mapToLong(task -> report(task).values().getOrDefault(key, measure.initial()));
  }

  public long sum(Owner owner, Measure measure) {
    return reports.values().stream().mapToLong(report -> report.get(owner, measure)).sum();
  }

  /** Whether every task has committed its last row. */
  public boolean allEnded() {
    return layout.stages().stream()
        .flatMap(stage -> reports(stage).stream())
        .allMatch(report -> report.get(Owner.TASK, Measure.ENDED) != 0);
  }

  /** Whether every table has been read up to where it ended at a wall time. */
  public boolean tablesReadAsOf(long millis) {
    return layout.tree().scans().stream()
        .filter(layout::isKeptAsTable)
        .flatMapToLong(scan -> values(scan, Measure.FRESH_AS_OF))
        .allMatch(fresh -> fresh >= millis);
  }

  /**
   * Whether anything waits for the sources to be read up to a later wall time than this: a row, or
   * an instance that has started since.
   */
  public boolean awaitsLaterThan(long millis) {
    return reports.values().stream()
        .anyMatch(
            report ->
                report.hasAny(Measure.WAITING)
                    || report.get(Owner.TASK, Measure.STARTED_AT) > millis);
  }

  private Report report(String task) {
    return reports.getOrDefault(task, Report.NONE);
  }

  private static List<String> names(Stage stage) {
    return IntStream.range(0, stage.partitions()).mapToObj(each -> name(stage, each)).toList();
  }

  private static String name(Stage stage, int partition) {
    return stage.name() + "/" + partition;
  }
}
