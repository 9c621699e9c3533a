package io.dovetail.topology.operator;

import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.Side;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.block.RowFormat;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.progress.Progress;

/** Sends one side of a join to the tasks that own its keys. */
public final class RowShuffler implements JoinInput.Target {
  private final RowFormat format;
  private final Shuffle shuffle;

  public RowShuffler(TaskContext context, Join join, Side side) {
    format = new RowFormat(context.tree(), join.input(side));
    shuffle = Shuffle.toJoin(context, join, Message.rows(side));
  }

  @Override
  public void accept(Key key, StreamRow row) {
    format.write(key, row, shuffle.blockFor(key));
  }

  @Override
  public void flush() {
    shuffle.flush();
  }

  @Override
  public boolean advance(Progress progress) {
    return shuffle.advance(progress);
  }
}
