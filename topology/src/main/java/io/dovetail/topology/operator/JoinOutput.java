package io.dovetail.topology.operator;

import io.dovetail.planner.eval.Condition;
import io.dovetail.planner.eval.ExpressionException;
import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.JoinType;
import io.dovetail.planner.plan.Side;
import io.dovetail.serdes.row.Row;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Variables;
import java.util.Arrays;

/** Turns pairs and lone rows into the results that a join's type calls for, for every strategy. */
public final class JoinOutput {
  private final JoinType type;
  private final Owner owner;
  private final Condition condition;
  private final int leftWidth;
  private final int[] leftClocks;
  private final int[] rightClocks;
  private final Row pair;
  private final StreamRow result;
  private final Variables.Variable results;
  private final DeadLetters deadLetters;
  private final Operator next;

  public JoinOutput(TaskContext context, Join join, int rightWidth, Operator next) {
    this.type = join.type();
    this.owner = Owner.of(join);
    this.condition = Conditions.orAlways(join.condition());
    this.leftWidth = join.input(Side.LEFT).width();
    this.leftClocks = context.tree().clocks(join.input(Side.LEFT));
    this.rightClocks = context.tree().clocks(join.input(Side.RIGHT));
    this.pair = new Row(leftWidth + rightWidth);
    this.result = new StreamRow(0, context.scans());
    this.results = context.variable(owner, Measure.ROWS);
    this.deadLetters = context.deadLetters();
    this.next = next;
  }

  /**
   * Offers two rows with equal keys, and says whether they are partners. A pair whose condition
   * fails is a dead letter. It counts as partners, so that no row is called unmatched on a guess,
   * except in a semi join, where that would let the left row through on one.
   */
  public boolean offer(StreamRow left, StreamRow right, boolean leftMatchedBefore) {
    return offer(left, right, leftMatchedBefore, false);
  }

  /**
   * The same, for a left row that is offered again unless it finds a partner. A failure that leaves
   * it without one is reported only the last time.
   */
  public boolean offer(
      StreamRow left, StreamRow right, boolean leftMatchedBefore, boolean offeredAgain) {
    place(Side.LEFT, left);
    place(Side.RIGHT, right);
    try {
      if (!condition.test(pair)) {
        return false;
      }
    } catch (ExpressionException e) {
      boolean partners = type != JoinType.SEMI;
      if (partners || !offeredAgain) {
        results.add(1);
        pointAt(left);
        deadLetters.reject(owner, result, DeadLetters.Reason.EXPRESSION, e.getMessage());
      }
      return partners;
    }
    if (type.yieldsPairs() || (type == JoinType.SEMI && !leftMatchedBefore)) {
      emit(left);
    }
    return true;
  }

  /** Takes a row for which no partner came or can come. */
  public void unmatched(Side side, StreamRow row) {
    if (type.keepsUnmatched(side)) {
      for (int column = 0; column < pair.width(); column++) {
        pair.setNull(column);
      }
      Arrays.fill(result.timeMicros, StreamRow.NO_TIME);
      place(side, row);
      emit(row);
    }
  }

  private void place(Side side, StreamRow row) {
    int first = side == Side.LEFT ? 0 : leftWidth;
    for (int column = 0; column < row.cells.width(); column++) {
      pair.setCell(first + column, row.cells, column);
    }
    for (int clock : side.of(leftClocks, rightClocks)) {
      result.timeMicros[clock] = row.timeMicros[clock];
    }
  }

  private void emit(StreamRow origin) {
    pointAt(origin);
    result.cells = type.yieldsPairs() ? pair : origin.cells;
    results.add(1);
    next.accept(result);
  }

  private void pointAt(StreamRow origin) {
    result.scan = origin.scan;
    result.partition = origin.partition;
    result.offset = origin.offset;
  }
}
