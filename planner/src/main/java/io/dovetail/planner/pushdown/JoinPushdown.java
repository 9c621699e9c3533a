package io.dovetail.planner.pushdown;

import io.dovetail.config.Job;
import io.dovetail.config.Origin;
import io.dovetail.config.Source;
import io.dovetail.connectors.jdbc.DatabaseSource;
import io.dovetail.connectors.source.Read;
import io.dovetail.planner.plan.Compute;
import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.TableInput;
import io.dovetail.planner.plan.TimeBound;
import io.dovetail.planner.plan.WindowJoin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the largest parts of a plan that one database can run, and puts scans in their places. */
final class JoinPushdown {
  private final Job job;
  private final Map<String, DatabaseSource> tables;
  private final IdentityHashMap<Node, JoinStatement> statements = new IdentityHashMap<>();
  private final Map<String, Pushed.Placement> placements = new TreeMap<>();
  private final Map<String, Set<String>> sql = new TreeMap<>();
  private final Map<Integer, Read> reads = new HashMap<>();

  /** The ids of the scans that are left, whose places here are their new ids. */
  private final List<Integer> scanIds;

  private final Node root;

  /** With a {@code refusal}, no join is pushed, and that is the reason for those that could be. */
  JoinPushdown(Job job, Plan plan, Map<String, DatabaseSource> tables, Optional<String> refusal) {
    this.job = job;
    this.tables = tables;
    scanIds = new ArrayList<>(plan.root().scans().stream().map(Scan::id).sorted().toList());
    choose(plan.root(), refusal);
    root = statements.isEmpty() ? plan.root() : rebuild(plan.root());
  }

  Node root() {
    return root;
  }

  /** By the id of each join that reads a database. */
  Map<String, Pushed.Placement> placements() {
    return placements;
  }

  /** By the id of each scan that has taken the place of joins. */
  Map<Integer, Read> reads() {
    return reads;
  }

  /** By source. */
  Map<String, Set<String>> sql() {
    return sql;
  }

  private void choose(Node node, Optional<String> refusal) {
    Node base = node instanceof Compute compute ? compute.input() : node;
    if (!(base instanceof Join join) || node.scans().stream().noneMatch(this::isOfDatabase)) {
      return;
    }
    try {
      requireOneConnection(node.scans());
      if (refusal.isPresent()) {
        throw new NotPushable(refusal.get());
      }
      accept(node, new JoinStatement(node, tables));
    } catch (NotPushable obstacle) {
      placements.put(
          join.id(),
          new Pushed.Placement(
              false, "it is not left to a database, because " + obstacle.getMessage()));
      Stream.of(Side.values()).forEach(side -> choose(join.input(side), refusal));
    }
  }

  private void accept(Node node, JoinStatement statement) {
    statements.put(node, statement);
    String reason =
        "its tables are behind one connection, and "
            + statement.dialect().name()
            + " gives the same answer";
    node.joins().forEach(join -> placements.put(join.id(), new Pushed.Placement(true, reason)));
    node.scans().stream().skip(1).forEach(scan -> scanIds.remove(Integer.valueOf(scan.id())));
    String text = Objects.requireNonNull(statement.read().select()).sql();
    node.scans()
        .forEach(
            scan -> sql.computeIfAbsent(scan.source(), unused -> new LinkedHashSet<>()).add(text));
  }

  private void requireOneConnection(List<Scan> scans) {
    Scan first = scans.stream().filter(this::isOfDatabase).findFirst().orElseThrow();
    for (Scan scan : scans) {
      Source source = job.source(scan.source());
      if (!isOfDatabase(scan)) {
        throw new NotPushable(source.name() + " is a " + (source.isTopic() ? "topic" : "file"));
      }
      DatabaseSource one = tables.get(first.source());
      DatabaseSource other = tables.get(scan.source());
      if (one != null && other != null && !one.sharesConnectionWith(other)) {
        throw new NotPushable(
            first.source() + " and " + scan.source() + " are behind different connections");
      }
    }
  }

  private boolean isOfDatabase(Scan scan) {
    return job.source(scan.source()).origin() instanceof Origin.Database;
  }

  private Node rebuild(Node node) {
    JoinStatement statement = statements.get(node);
    if (statement != null) {
      int id = renumbered(node.scans().get(0).id());
      reads.put(id, statement.read());
      return statement.replacement(id);
    } else if (node instanceof Scan scan) {
      return new Scan(
          renumbered(scan.id()), scan.alias(), scan.source(), scan.fields(), scan.timeField());
    } else if (node instanceof Compute compute) {
      return new Compute(rebuild(compute.input()), compute.filter(), compute.columns());
    }
    return node instanceof LookupJoin lookup ? rebuild(lookup) : rebuild((WindowJoin) node);
  }

  private Node rebuild(LookupJoin join) {
    TableInput table = join.master();
    Integer asOfScan = join.asOfScan();
    return new LookupJoin(
        join.id(),
        join.type(),
        join.strategy(),
        join.reason(),
        rebuild(join.detail()),
        new TableInput(
            rebuild(table.input()),
            table.primaryKey(),
            table.joinedOn(),
            table.filter(),
            table.columns()),
        join.keys(),
        join.condition(),
        asOfScan == null ? null : renumbered(asOfScan),
        join.asOfNanosColumn());
  }

  private Node rebuild(WindowJoin join) {
    TimeBound bound = join.bound();
    return new WindowJoin(
        join.id(),
        join.type(),
        join.strategy(),
        join.reason(),
        rebuild(join.left()),
        rebuild(join.right()),
        join.keys(),
        bound == null
            ? null
            : new TimeBound(
                renumbered(bound.leftScan()),
                renumbered(bound.rightScan()),
                bound.lowerMicros(),
                bound.upperMicros()),
        join.condition(),
        join.masterSide(),
        join.sorted());
  }

  private int renumbered(int scanId) {
    return scanIds.indexOf(scanId);
  }
}
