package io.dovetail.topology.hold;

import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.Side;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.state.Shelf;
import java.nio.ByteBuffer;

/**
 * Blocks that wait their turn in a task's store, first in, first out. Each has a number, which
 * rises by one and may start afresh at a restart that finds the queue empty.
 */
public final class BlockQueue {
  private final Shelf shelf;
  private final int lane;
  private long first;
  private long end;
  private long bytes;

  /** Opens a queue of one side of a join; {@code lane} tells it from the side's others. */
  public BlockQueue(TaskContext context, Join join, Side side, int lane) {
    this(context.shelf(Owner.of(join, side), "queued"), lane);
  }

  /** Opens the only queue of a shelf. */
  public BlockQueue(Shelf shelf) {
    this(shelf, 0);
  }

  private BlockQueue(Shelf shelf, int lane) {
    this.shelf = shelf;
    this.lane = lane;
    shelf.scan(
        Shelf.key(lane),
        new byte[0],
        (key, block) -> {
          long number = ByteBuffer.wrap(key).getLong(Long.BYTES);
          first = isEmpty() ? number : first;
          end = number + 1;
          bytes += block.length;
          return true;
        });
  }

  public void add(byte[] block) {
    shelf.put(Shelf.key(lane, end++), block);
    bytes += block.length;
  }

  public byte[] get(long number) {
    return shelf.get(Shelf.key(lane, number));
  }

  /** Removes the first block and returns it. */
  public byte[] take() {
    byte[] block = get(first);
    removeFirst(block);
    return block;
  }

  /** As {@link #take}, for a caller that has the block already. */
  public void removeFirst(byte[] block) {
    shelf.delete(Shelf.key(lane, first++));
    bytes -= block.length;
  }

  public void replaceFirst(byte[] block, byte[] replacement) {
    shelf.put(Shelf.key(lane, first), replacement);
    bytes += replacement.length - block.length;
  }

  public long first() {
    return first;
  }

  /** The number that the next block will have. */
  public long end() {
    return end;
  }

  public boolean isEmpty() {
    return first == end;
  }

  public long bytes() {
    return bytes;
  }
}
