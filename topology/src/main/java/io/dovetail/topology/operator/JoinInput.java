package io.dovetail.topology.operator;

import io.dovetail.planner.eval.ExpressionException;
import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.Side;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;

/** A stream's entrance to a join: gives each row its key, or rejects it. */
public final class JoinInput implements Operator {
  /** Takes rows with their join keys. Its other methods are those of an {@link Operator}. */
  public interface Target {
    void accept(Key key, StreamRow row);

    void flush();

    boolean advance(Progress progress);
  }

  private final Owner owner;
  private final KeyEncoder keys;
  private final DeadLetters deadLetters;
  private final Target target;

  public JoinInput(TaskContext context, Join join, Side side, Target target) {
    this.owner = Owner.of(join.input(side));
    this.keys = KeyEncoder.of(join, side);
    this.deadLetters = context.deadLetters();
    this.target = target;
  }

  @Override
  public void accept(StreamRow row) {
    Key key;
    try {
      key = keys.encode(row.cells);
    } catch (ExpressionException e) {
      deadLetters.reject(owner, row, DeadLetters.Reason.EXPRESSION, e.getMessage());
      return;
    }
    if (key.size() + row.cells.size() > Message.MAX_ROW_BYTES) {
      deadLetters.reject(owner, row, DeadLetters.Reason.TOO_LARGE, Message.ROW_TOO_LARGE);
    } else {
      target.accept(key, row);
    }
  }

  @Override
  public void flush() {
    target.flush();
  }

  @Override
  public boolean advance(Progress progress) {
    return target.advance(progress);
  }
}
