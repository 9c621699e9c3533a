package io.dovetail.planner.physical;

import io.dovetail.config.Source;
import io.dovetail.planner.logical.Exprs;
import io.dovetail.planner.logical.Query;
import io.dovetail.planner.logical.Rel;
import io.dovetail.planner.logical.SourceUse;
import io.dovetail.planner.logical.Variables;
import io.dovetail.planner.plan.Compute;
import io.dovetail.planner.plan.Expr;
import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.Strategy;
import io.dovetail.planner.plan.TableInput;
import io.dovetail.planner.plan.TableJoin;
import io.dovetail.planner.plan.WindowJoin;
import io.dovetail.planner.rex.KeyPairs;
import io.dovetail.planner.sql.QueryException;
import io.dovetail.planner.strategy.Strategies;
import io.dovetail.planner.time.EventTimes;
import io.dovetail.serdes.source.Field;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Turns a logical plan into the nodes that run. Each step is asked only for the variables that the
 * steps above it use, so no other column is read, shuffled or stored.
 */
public final class Lowering {
  private record Flow(Node node, Layout layout) {}

  private record Read(Scan scan, Layout layout) {}

  /** A table with the layouts of its input and of what is stored. */
  private record Table(TableInput table, Layout read, Layout stored) {}

  private final Query query;
  private final Variables variables;
  private final EventTimes eventTimes;
  private final Strategies strategies;
  private int joins;

  public Lowering(Query query, EventTimes eventTimes, Strategies strategies) {
    this.query = query;
    this.variables = query.variables();
    this.eventTimes = eventTimes;
    this.strategies = strategies;
  }

  /** The node whose rows are the query's result, and then {@code more} columns. */
  public Node lower(Rel root, List<Query.Output> more) {
    List<Expr> results =
        Stream.concat(query.outputs().stream(), more.stream()).map(Query.Output::value).toList();
    Pipeline pipeline = Pipeline.of(root, variables);
    SortedSet<Integer> needed = pipeline.needs(results);
    if (root.isTable()) {
      needed.addAll(Exprs.columns(primaryKey(pipeline)));
    }
    return compute(pipeline, base(pipeline.base(), needed), results);
  }

  /** An input of a join, with exactly those of the wanted variables that are its own. */
  private Flow input(Rel rel, SortedSet<Integer> wanted) {
    Pipeline pipeline = Pipeline.of(rel, variables);
    List<Expr.Ref> own = within(rel, wanted);
    Flow base = base(pipeline.base(), pipeline.needs(own));
    // In the order of the base, a step that changes nothing is plain to see.
    List<Expr.Ref> results =
        Stream.concat(
                base.layout().variables().stream().filter(ref -> wanted.contains(ref.column())),
                own.stream().filter(ref -> pipeline.computed().contains(ref.column())))
            .toList();
    return new Flow(compute(pipeline, base, results), new Layout(results));
  }

  private static Node compute(Pipeline pipeline, Flow base, List<? extends Expr> results) {
    Layout layout = base.layout();
    List<Expr> columns = layout.place(pipeline.expand(results));
    return pipeline.filters().isEmpty() && columns.equals(layout.place(layout.variables()))
        ? base.node()
        : new Compute(base.node(), layout.placeAll(pipeline.filters()), columns);
  }

  private Flow base(Rel rel, SortedSet<Integer> needed) {
    if (rel instanceof Rel.Combine join) {
      if (join.isTable()) {
        return tables(join, needed);
      }
      return join.right().isTable() ? lookup(join, needed) : window(join, needed);
    }
    SourceUse use = rel.uses().get(0);
    SortedSet<Integer> withKey = new TreeSet<>(needed);
    withKey.addAll(query.keys().getOrDefault(use.id(), List.of()));
    Read read = read(use, withKey);
    return new Flow(read.scan(), read.layout());
  }

  private Read read(SourceUse use, SortedSet<Integer> needed) {
    Optional<Integer> time = eventTimes.of(use);
    List<Integer> read = Stream.concat(needed.stream(), time.stream()).distinct().sorted().toList();
    List<Field> fields = read.stream().map(each -> variables.getStored(each).field()).toList();
    return new Read(
        new Scan(use.id(), use.alias(), use.name(), fields, time.map(read::indexOf).orElse(null)),
        new Layout(read.stream().map(variables::ref).toList()));
  }

  private Flow window(Rel.Combine join, SortedSet<Integer> needed) {
    JoinKeys keys = JoinKeys.of(join, variables, UnaryOperator.identity());
    Flow left = input(join.left(), wanted(needed, keys.rest(), keys.operands(Side.LEFT)));
    Flow right = input(join.right(), wanted(needed, keys.rest(), keys.operands(Side.RIGHT)));
    WindowJoin draft =
        new WindowJoin(
            nextId(),
            join.type(),
            Strategy.SHUFFLE_HASH,
            "",
            left.node(),
            right.node(),
            keys.place(left.layout(), right.layout()),
            join.bound(),
            left.layout().plus(right.layout()).placeAll(keys.rest()),
            Side.RIGHT);
    Join decided = strategies.decide(draft, join);
    // A side that is broadcast becomes the right one.
    Side first = decided.input(Side.LEFT).equals(left.node()) ? Side.LEFT : Side.RIGHT;
    return new Flow(
        decided,
        first.of(left, right).layout().joined(decided.type(), first.of(right, left).layout()));
  }

  private Flow tables(Rel.Combine join, SortedSet<Integer> needed) {
    TableJoinKeys chosen = TableJoinKeys.of(join, query);
    JoinKeys keys =
        chosen
            .keys()
            .expanded(Pipeline.of(join.left(), variables), Pipeline.of(join.right(), variables));
    Table left = table(join, Side.LEFT, keys, chosen.joinedOn(Side.LEFT), needed);
    Table right = table(join, Side.RIGHT, keys, chosen.joinedOn(Side.RIGHT), needed);
    TableJoin.IdentifiedBy identifiedBy = chosen.identifiedBy();
    Side oneForEachKey = identifiedBy == TableJoin.IdentifiedBy.RIGHT_ROW ? Side.LEFT : Side.RIGHT;
    return new Flow(
        new TableJoin(
            nextId(),
            join.type(),
            "both sides are tables that change, so each is stored and looked up",
            left.table(),
            right.table(),
            keys.place(left.read(), right.read()),
            left.stored().plus(right.stored()).placeAll(keys.rest()),
            identifiedBy,
            strategies.hintedMaster(join).orElse(oneForEachKey)),
        left.stored().joined(join.type(), right.stored()));
  }

  /** One side of a join, whose operands in {@code keys} are over the base of its pipeline. */
  private Table table(
      Rel.Combine join,
      Side side,
      JoinKeys keys,
      TableInput.JoinedOn joinedOn,
      SortedSet<Integer> needed) {
    Pipeline pipeline = Pipeline.of(join.input(side), variables);
    Layout stored = new Layout(within(join.input(side), wanted(needed, keys.rest(), List.of())));
    List<Expr> primaryKey = primaryKey(pipeline);
    Flow base =
        base(
            pipeline.base(),
            wanted(pipeline.needs(stored.variables()), primaryKey, keys.operands(side)));
    Layout read = base.layout();
    return new Table(
        new TableInput(
            base.node(),
            read.place(primaryKey),
            joinedOn,
            read.placeAll(pipeline.filters()),
            read.place(pipeline.expand(stored.variables()))),
        read,
        stored);
  }

  /** Empty over a join, whose rows come with their identity. */
  private List<Expr> primaryKey(Pipeline table) {
    return table.base() instanceof Rel.Read read
        ? keyOf(read.use()).stream().map(variables::ref).map(KeyPairs::canonical).toList()
        : List.of();
  }

  private List<Integer> keyOf(SourceUse use) {
    return Objects.requireNonNull(query.keys().get(use.id()));
  }

  private Flow lookup(Rel.Combine join, SortedSet<Integer> needed) {
    Pipeline table = Pipeline.of(join.right(), variables);
    JoinKeys all = JoinKeys.of(join, variables, table::expand);
    LookupKeys chosen =
        table.base() instanceof Rel.Read read
            ? lookupKeys(join, all, keyOf(read.use()))
            : new LookupKeys(all, TableInput.JoinedOn.OTHER_COLUMNS);
    JoinKeys keys = chosen.keys();

    Optional<Integer> asOf = query.asOfOf(join.right()).map(Query.AsOf::time);
    Optional<Expr.Ref> inNanos = asOf.map(variables::ref).filter(at -> at.type().precision() == 9);
    List<Expr> read = Stream.concat(keys.operands(Side.LEFT).stream(), inNanos.stream()).toList();
    Flow detail = input(join.left(), wanted(needed, keys.rest(), read));
    Table master = table(join, Side.RIGHT, keys, chosen.joinedOn(), needed);
    Layout stored = master.stored();
    LookupJoin draft =
        new LookupJoin(
            nextId(),
            join.type(),
            Strategy.SHUFFLE_HASH,
            "",
            detail.node(),
            master.table(),
            keys.place(detail.layout(), master.read()),
            detail.layout().plus(stored).placeAll(keys.rest()),
            asOf.map(time -> variables.get(time).home().id()).orElse(null),
            inNanos.map(at -> detail.layout().columnOf(at.column())).orElse(null));
    return new Flow(strategies.decide(draft, join), detail.layout().joined(join.type(), stored));
  }

  private LookupKeys lookupKeys(Rel.Combine join, JoinKeys all, List<Integer> primaryKey) {
    if (query.asOfOf(join.right()).isEmpty()) {
      return LookupKeys.of(all, primaryKey);
    }
    Source table = join.right().uses().get(0).source();
    return LookupKeys.ofVersions(all, primaryKey)
        .orElseThrow(
            () ->
                new QueryException(
                    join.line(),
                    table.name() + " is joined as of a time, but not on its whole key.",
                    "Give ON an equality for each of: " + String.join(", ", table.key()) + "."));
  }

  private List<Expr.Ref> within(Rel rel, SortedSet<Integer> wanted) {
    return wanted.stream().map(variables::ref).filter(ref -> variables.isWithin(ref, rel)).toList();
  }

  private static SortedSet<Integer> wanted(
      SortedSet<Integer> needed, List<Expr> some, List<Expr> more) {
    SortedSet<Integer> all = Exprs.columns(Stream.concat(some.stream(), more.stream()).toList());
    all.addAll(needed);
    return all;
  }

  private String nextId() {
    joins++;
    return "j" + joins;
  }
}
