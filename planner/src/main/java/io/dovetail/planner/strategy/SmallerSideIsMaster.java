package io.dovetail.planner.strategy;

import io.dovetail.planner.lineage.Amounts;
import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.WindowJoin;
import io.dovetail.planner.stats.Estimates;
import io.dovetail.planner.stats.Selection;
import java.util.List;
import java.util.Optional;

/**
 * Of two streams, the master is the one with fewer rows. On a tie, or where a source is empty, it
 * is the right one.
 */
final class SmallerSideIsMaster {
  /** A join's master, and why, for people. */
  record Master(Side side, String reason) {}

  private SmallerSideIsMaster() {}

  static Master choose(WindowJoin join, Estimates estimates) {
    Optional<Scan> empty = estimates.statistics().firstEmpty(join);
    if (empty.isPresent()) {
      return new Master(Side.RIGHT, "as written, since " + empty.get().source() + " is empty");
    }
    double left = rows(join.left(), estimates);
    double right = rows(join.right(), estimates);
    Side side = left < right ? Side.LEFT : Side.RIGHT;
    return new Master(
        side,
        "with about %s against %s"
            .formatted(
                Amounts.rows(Amounts.count(Math.min(left, right))),
                Amounts.count(Math.max(left, right))));
  }

  /** Offsets tell enough of a stream that nothing filters, and cost no sample. */
  private static double rows(Node side, Estimates estimates) {
    List<Selection> inputs = Selection.below(side);
    return inputs.size() == 1 && inputs.get(0).filter() == null
        ? estimates.statistics().measurements().records(inputs.get(0).scan().source())
        : estimates.rows(side);
  }
}
