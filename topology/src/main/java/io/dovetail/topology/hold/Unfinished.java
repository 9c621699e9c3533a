package io.dovetail.topology.hold;

import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.Side;
import io.dovetail.serdes.row.ByteReader;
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
import io.dovetail.topology.state.Formats;
import io.dovetail.topology.state.Shelf;
import org.jspecify.annotations.Nullable;

/**
 * The one row of a join's side that has met only some of its partners, because it has more than fit
 * in a step.
 *
 * <pre>
 * version | matched | position among the partners (sized) | a block of the row (sized)
 * </pre>
 */
public final class Unfinished {
  private static final byte[] KEY = {};

  /**
   * A row and how far it has come.
   *
   * @param position the last partner that it met, in terms that its join chooses
   */
  public record Paused(byte[] block, byte[] position, boolean matched) {}

  private final Shelf shelf;
  private final RowFormat format;
  private final RowFormat.Cursor cursor;
  private final Side side;
  private final Variables.Variable waiting;
  private final Variables.Variable buffered;
  private @Nullable Paused paused;

  public Unfinished(TaskContext context, Join join, Side side) {
    Owner owner = Owner.of(join, side);
    this.shelf = context.shelf(owner, "unfinished");
    this.format = new RowFormat(context.tree(), join.input(side));
    this.cursor = format.cursor();
    this.side = side;
    this.waiting = context.variable(owner, Measure.WAITING);
    this.buffered = context.variable(owner, Measure.BUFFERED);
    byte[] stored = shelf.find(KEY);
    if (stored != null) {
      ByteReader in = Formats.reader(stored);
      boolean matched = in.readByte() != 0;
      byte[] position = in.readSized();
      paused = new Paused(in.readSized(), position, matched);
    }
    context.holdings().addStream(join, side, new UnfinishedContents(this, context));
  }

  @Nullable Paused peek() {
    return paused;
  }

  public boolean isPresent() {
    return paused != null;
  }

  public void put(Key key, StreamRow row, byte[] position, boolean matched) {
    ByteWriter block = new ByteWriter();
    Message.rows(side).start(block);
    format.write(key, row, block);
    paused = new Paused(block.toArray(), position, matched);
    ByteWriter out = Formats.writer();
    out.writeByte(matched ? 1 : 0);
    out.writeSized(position, 0, position.length);
    out.writeSized(block.array(), 0, block.size());
    shelf.put(KEY, out.toArray());
    count(1);
  }

  /** Removes the row, for its join to go on with. */
  public @Nullable Paused take() {
    Paused taken = paused;
    if (taken != null) {
      paused = null;
      shelf.delete(KEY);
      count(-1);
    }
    return taken;
  }

  /** A cursor on a paused row, valid until the next call of this or {@link #trail}. */
  public RowFormat.Cursor open(Paused row) {
    cursor.moveTo(row.block(), Message.HEADER_BYTES);
    return cursor;
  }

  /** What can be promised downstream, given what the input promises. */
  public Progress trail(Progress input) {
    return paused == null ? input : input.and(Progress.holding(open(paused).row().timeMicros));
  }

  private void count(int rows) {
    waiting.add(rows);
    buffered.add(rows);
  }
}
