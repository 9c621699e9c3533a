package io.dovetail.planner;

import io.dovetail.config.Job;
import io.dovetail.planner.bind.Binder;
import io.dovetail.planner.logical.Query;
import io.dovetail.planner.logical.Rel;
import io.dovetail.planner.order.JoinOrder;
import io.dovetail.planner.order.LegalOrders;
import io.dovetail.planner.physical.Lowering;
import io.dovetail.planner.physical.OutputColumns;
import io.dovetail.planner.physical.ResultKey;
import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Upserts;
import io.dovetail.planner.rules.ConnectInnerJoins;
import io.dovetail.planner.rules.NarrowOuterJoins;
import io.dovetail.planner.rules.PushFiltersDown;
import io.dovetail.planner.rules.PutTablesRight;
import io.dovetail.planner.rules.ReadTablesAsRows;
import io.dovetail.planner.rules.RefuseUnrunnableJoins;
import io.dovetail.planner.sql.QueryParser;
import io.dovetail.planner.sql.SourceNames;
import io.dovetail.planner.stats.Estimates;
import io.dovetail.planner.stats.Measurements;
import io.dovetail.planner.stats.Statistics;
import io.dovetail.planner.strategy.JoinHints;
import io.dovetail.planner.strategy.Strategies;
import io.dovetail.planner.time.ClockSettings;
import io.dovetail.planner.time.DeriveTimeBounds;
import io.dovetail.planner.time.EventTimes;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.source.SourceSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/** The steps from one job's query to its plan. */
final class Planning {
  private final Job job;
  private final boolean bounded;
  private final Map<String, SourceSchema> schemas = new TreeMap<>();
  private final Query query;
  private final Estimates estimates;
  private final List<Join> pinnedJoins;
  private final List<String> notes = new ArrayList<>();
  private final LegalOrders orders;

  /** The query before any table is read as rows, so that no hint changes its result's key. */
  private final Rel keyed;

  /**
   * Binds and checks the query in its written order.
   *
   * @param amend is applied to the bound query
   */
  Planning(
      Job job,
      Map<String, SourceSchema> offered,
      Measurements measurements,
      boolean bounded,
      List<Join> pinnedJoins,
      UnaryOperator<Query> amend) {
    this.job = job;
    this.bounded = bounded;
    this.pinnedJoins = pinnedJoins;
    SqlNode syntax = QueryParser.parse(job);
    for (String name : SourceNames.usedBy(syntax, job)) {
      schemas.put(name, Objects.requireNonNull(offered.get(name), name));
    }
    query = amend.apply(Binder.bind(syntax, job, schemas));
    estimates = new Estimates(job, bounded, new Statistics(schemas, measurements));
    Rel root = NarrowOuterJoins.apply(query.root(), query.variables(), notes);
    root = PushFiltersDown.apply(root, query.variables());
    Rel running = connected(bounded ? ReadTablesAsRows.apply(root, query, job) : root);
    keyed = root.isTable() && job.sink().isTopic() ? connected(root) : running;
    orders = new LegalOrders(running, query, this::lower);
  }

  private Rel connected(Rel root) {
    return PutTablesRight.apply(ConnectInnerJoins.apply(root, query));
  }

  /** The plan with the joins in the best order. */
  Plan cheapest() {
    notes.addAll(JoinOrder.choose(orders, estimates, job));
    return plan(lower(orders.root()), notes);
  }

  /** The plan with the joins in the order of an earlier one. */
  Plan like(Plan pinned) {
    orders.follow(pinned.root());
    return plan(lower(orders.root()), pinned.notes());
  }

  Stream<Plan> inEveryOrder() {
    return orders.all().map(root -> plan(root, notes));
  }

  /** Refuses a live job whose sources say too little of their clocks. */
  void checkClocks() {
    if (!bounded) {
      EventTimes eventTimes = new EventTimes(query);
      ClockSettings.check(withTimeBounds(orders.root(), eventTimes), query, eventTimes, job);
    }
  }

  private Node lower(Rel unbound) {
    EventTimes eventTimes = new EventTimes(query);
    Rel root = withTimeBounds(unbound, eventTimes);
    Strategies strategies =
        new Strategies(new JoinHints(root, query.hints()), pinnedJoins, job.planner(), estimates);
    return new Lowering(query, eventTimes, strategies)
        .lower(root, ResultKey.unselected(keyed, query, job));
  }

  private Rel withTimeBounds(Rel root, EventTimes eventTimes) {
    RefuseUnrunnableJoins.check(root, query.variables());
    eventTimes.chooseForAsOfJoins(root);
    return new DeriveTimeBounds(query, eventTimes, bounded).apply(root);
  }

  private Plan plan(Node root, List<String> reasons) {
    List<Column> output = OutputColumns.of(query, job);
    Upserts table = ResultKey.upserts(keyed, root, query, job);
    boolean changes = orders.root().isTable();
    return new Plan(
        Collections.unmodifiableMap(schemas),
        root,
        output,
        List.copyOf(reasons),
        changes ? table : null,
        changes ? null : table);
  }
}
