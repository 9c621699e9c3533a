package io.dovetail.planner.pushdown;

import io.dovetail.config.Job;
import io.dovetail.config.Source;
import io.dovetail.connectors.jdbc.DatabaseSource;
import io.dovetail.connectors.source.Read;
import io.dovetail.connectors.source.RowSource;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.TableJoin;
import io.dovetail.planner.stats.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Gives a plan's databases the work that they do just as Dovetail would. Each method takes by name
 * the sources that are not topics, and passes over the scans of any that it is not given.
 */
public final class Pushdown {
  private Pushdown() {}

  /** Pushes down columns, filters and joins, for a run that reads each scan by itself. */
  public static Pushed all(Job job, Plan plan, Map<String, RowSource> sources) {
    return push(job, plan, sources, refusal(job, plan));
  }

  /**
   * Pushes down columns and filters only, so that the plan's nodes stay as they are. Its notes say
   * why no join is pushed.
   */
  public static Pushed filters(Job job, Plan plan, Map<String, RowSource> sources) {
    Pushed pushed =
        push(job, plan, sources, Optional.of("a job with a topic loads each table by itself"));
    List<String> notes = new ArrayList<>(plan.notes());
    pushed
        .placements()
        .forEach(
            (join, placement) -> {
              if (notes.stream().noneMatch(note -> note.startsWith(join + ": it is not left"))) {
                notes.add(join + ": " + placement.reason() + ".");
              }
            });
    Plan noted = plan.withNotes(notes);
    return new Pushed(noted, noted, pushed.reads(), pushed.sql(), Map.of());
  }

  private static Optional<String> refusal(Job job, Plan plan) {
    if (!job.planner().pushdown()) {
      return Optional.of("planner.pushdown is false");
    } else if (job.query().contains("/*+")) {
      return Optional.of("the query has hints, which a database would not follow");
    }
    return plan.joins().stream().anyMatch(TableJoin.class::isInstance)
        ? Optional.of("the result follows changing tables")
        : Optional.empty();
  }

  private static Pushed push(
      Job job, Plan plan, Map<String, RowSource> sources, Optional<String> refusal) {
    Map<String, DatabaseSource> tables = new HashMap<>();
    sources.forEach(
        (name, source) -> {
          if (source instanceof DatabaseSource table) {
            tables.put(name, table);
          }
        });
    JoinPushdown joins = new JoinPushdown(job, plan, tables, refusal);
    Plan rewritten = plan.withRoot(joins.root());
    Map<Integer, Read> reads = new HashMap<>(joins.reads());
    Map<String, Set<String>> statements = new TreeMap<>(joins.sql());
    for (Selection selection : Selection.of(rewritten)) {
      Scan scan = selection.scan();
      DatabaseSource table = tables.get(scan.source());
      if (table != null && !reads.containsKey(scan.id())) {
        Optional<Read.Select> filtered =
            mayFilter(job, rewritten, scan) ? filtered(selection, table) : Optional.empty();
        reads.put(scan.id(), new Read(scan.fields(), filtered.orElse(null)));
        String text =
            filtered.orElseGet(() -> table.select(scan.fields(), List.of(), List.of())).sql();
        statements.computeIfAbsent(scan.source(), unused -> new LinkedHashSet<>()).add(text);
      }
    }
    Map<String, String> sql = new TreeMap<>();
    statements.forEach((source, texts) -> sql.put(source, String.join("; ", texts)));
    return new Pushed(rewritten, plan, reads, sql, joins.placements());
  }

  /** A row that a filter drops still moves its source's clock, and hides its earlier versions. */
  private static boolean mayFilter(Job job, Plan plan, Scan scan) {
    Source source = job.source(scan.source());
    boolean versioned =
        plan.joins().stream()
            .anyMatch(
                join ->
                    join instanceof LookupJoin lookup
                        && lookup.asOfScan() != null
                        && lookup.master().scan().id() == scan.id());
    return job.planner().pushdown()
        && !versioned
        && (scan.timeField() == null || source.lateness() == null);
  }

  /** The plan keeps its filter, which costs little on rows that pass it. */
  private static Optional<Read.Select> filtered(Selection selection, DatabaseSource table) {
    Scan scan = selection.scan();
    List<String> where =
        new SqlConditions(table.dialect(), Slot.allOf(scan, table, ""))
            .split(selection.filter())
            .sql();
    return where.isEmpty()
        ? Optional.empty()
        : table.keyChecks().map(checks -> table.select(scan.fields(), where, checks));
  }
}
