package io.dovetail.planner.strategy;

import io.dovetail.planner.lineage.Lineage;
import io.dovetail.planner.logical.Exprs;
import io.dovetail.planner.plan.Compute;
import io.dovetail.planner.plan.Expr;
import io.dovetail.planner.plan.JoinType;
import io.dovetail.planner.plan.KeyPair;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.Strategy;
import io.dovetail.planner.plan.TableInput;
import io.dovetail.planner.plan.WindowJoin;
import java.util.List;

/** Makes a join with no time bound a lookup in all the rows of one side, so as to broadcast it. */
final class StreamAsTable {
  private StreamAsTable() {}

  /** The master must be a side that {@link LegalStrategies} lets be broadcast. */
  static LookupJoin lookup(WindowJoin join, Side master) {
    Node input = join.input(master);
    Scan scan = input.scans().get(0);
    List<Expr> columns =
        input instanceof Compute compute
            ? compute.columns()
            : Lineage.overScan(Lineage.columns(scan));
    Expr filter = input instanceof Compute compute ? compute.filter() : null;
    List<KeyPair> keys =
        join.keys().stream()
            .map(
                pair ->
                    new KeyPair(
                        master.of(pair.right(), pair.left()),
                        Exprs.replace(
                            master.of(pair.left(), pair.right()), ref -> columns.get(ref.column())),
                        pair.nullsMatch()))
            .toList();
    Expr condition = join.condition();
    return new LookupJoin(
        join.id(),
        join.type() == JoinType.RIGHT ? JoinType.LEFT : join.type(),
        Strategy.BROADCAST,
        "",
        join.input(master.other()),
        new TableInput(scan, List.of(), TableInput.JoinedOn.PART_OF_KEY, filter, columns),
        keys,
        condition == null || master == Side.RIGHT ? condition : withSidesSwapped(condition, join),
        null,
        null);
  }

  private static Expr withSidesSwapped(Expr condition, WindowJoin join) {
    int left = join.left().width();
    int right = join.right().width();
    return Exprs.replace(
        condition,
        ref -> new Expr.Ref(ref.column() + (ref.column() < left ? right : -left), ref.type()));
  }
}
