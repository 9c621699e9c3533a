package io.dovetail.topology.hold;

import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.Side;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.block.RowFormat;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Variables;
import io.dovetail.topology.state.Shelf;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stream rows that a join cannot settle yet. They are in the store, in blocks by time of
 * arrival; only a summary of each block is in memory. A block that is tried again is rewritten
 * without the rows that were settled.
 */
public final class HeldRows {
  /** The table version of rows that have not been looked up at all. */
  public static final long UNTRIED = -1;

  /** What decides when a block is worth reading again. */
  public static final class Block {
    final long id;
    public final long arrivedAtMillis;
    public long[] earliestMicros;
    public int rows;
    public long triedAtVersion = UNTRIED;

    /** How many rows at the front had been tried when a step ran out. */
    public int triedRows;

    private Block(long id, long arrivedAtMillis, int scans) {
      this.id = id;
      this.arrivedAtMillis = arrivedAtMillis;
      this.earliestMicros = Progress.filled(scans, StreamRow.NO_TIME);
    }

    private void count(StreamRow row) {
      rows++;
      Progress.lower(earliestMicros, row.timeMicros);
    }

    private byte[] key() {
      return Shelf.key(id, arrivedAtMillis);
    }
  }

  /** Tries to settle one row, given how many before it are kept, and says whether it did. */
  public interface Attempt {
    boolean settles(Key key, StreamRow row, int keptBefore);
  }

  private final TaskContext context;
  private final Message kind;
  private final Shelf shelf;
  private final RowFormat format;
  private final RowFormat.Cursor cursor;
  private final Variables.Variable nextId;
  private final Variables.Variable waiting;
  private final Variables.Variable buffered;
  private final List<Block> blocks = new ArrayList<>();
  private final ByteWriter out = new ByteWriter();
  private @Nullable Block open;

  public HeldRows(TaskContext context, Join join, Side side) {
    Owner owner = Owner.of(join, side);
    this.kind = Message.rows(side);
    this.context = context;
    this.shelf = context.shelf(owner, "held");
    this.format = new RowFormat(context.tree(), join.input(side));
    this.cursor = format.cursor();
    this.nextId = context.variable(owner, Measure.NEXT_ID);
    this.waiting = context.variable(owner, Measure.WAITING);
    this.buffered = context.variable(owner, Measure.BUFFERED);
    shelf.forEach(
        (key, bytes) -> {
          ByteBuffer numbers = ByteBuffer.wrap(key);
          Block block = new Block(numbers.getLong(), numbers.getLong(), context.scans());
          for (cursor.open(bytes); cursor.next(); ) {
            block.count(cursor.row());
          }
          blocks.add(block);
        });
    context.holdings().addStream(join, side, new HeldContents(this, format, context.partition()));
  }

  /** Holds a row again that had been taken out, with its wait counted from before. */
  public void holdAgain(Key key, StreamRow row, long triedAtVersion, long arrivedAtMillis) {
    flush();
    open(triedAtVersion, arrivedAtMillis);
    hold(key, row, triedAtVersion);
    flush();
  }

  public void hold(Key key, StreamRow row, long triedAtVersion) {
    Block block = open != null ? open : open(triedAtVersion, context.nowMillis());
    block.triedAtVersion = Math.min(block.triedAtVersion, triedAtVersion);
    format.write(key, row, out);
    block.count(row);
    if (out.size() >= Message.BLOCK_BYTES) {
      flush();
    }
  }

  public void flush() {
    if (open != null) {
      shelf.put(open.key(), out.toArray());
      blocks.add(open);
      countRows(open.rows);
      open = null;
    }
  }

  /**
   * In the order that they were stored. A block that has been emptied stays until {@link
   * #dropEmptied}.
   */
  public List<Block> blocks() {
    return blocks;
  }

  byte[] bytes(Block block) {
    return shelf.get(block.key());
  }

  /** Offers each row of a block, and keeps the unsettled ones. No block may be open. */
  public void retry(Block block, Attempt attempt) {
    int before = block.rows;
    block.rows = 0;
    block.earliestMicros = Progress.filled(context.scans(), StreamRow.NO_TIME);
    kind.start(out);
    for (cursor.open(shelf.get(block.key())); cursor.next(); ) {
      if (!attempt.settles(cursor.key(), cursor.row(), block.rows)) {
        format.write(cursor.key(), cursor.row(), out);
        block.count(cursor.row());
      }
    }
    countRows(block.rows - before);
    if (block.rows == 0) {
      shelf.delete(block.key());
    } else if (block.rows < before) {
      shelf.put(block.key(), out.toArray());
    }
  }

  /** Removes the oldest block and returns its bytes. */
  public byte[] takeOldest() {
    Block block = blocks.remove(0);
    byte[] bytes = shelf.get(block.key());
    shelf.delete(block.key());
    countRows(-block.rows);
    return bytes;
  }

  public void dropEmptied() {
    blocks.removeIf(block -> block.rows == 0);
  }

  /** What can be promised downstream, given what the input promises. */
  public Progress trail(Progress input) {
    if (blocks.isEmpty()) {
      return input;
    }
    long[] earliest = Progress.filled(context.scans(), StreamRow.NO_TIME);
    for (Block block : blocks) {
      Progress.lower(earliest, block.earliestMicros);
    }
    return input.and(Progress.holding(earliest));
  }

  private Block open(long triedAtVersion, long arrivedAtMillis) {
    Block block = new Block(nextId.next(), arrivedAtMillis, context.scans());
    block.triedAtVersion = triedAtVersion;
    kind.start(out);
    open = block;
    return block;
  }

  private void countRows(int more) {
    waiting.add(more);
    buffered.add(more);
  }
}
