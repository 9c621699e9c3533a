package io.dovetail.topology.window;

import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.WindowJoin;
import io.dovetail.topology.block.Prefetch;
import io.dovetail.topology.block.RowFormat;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.operator.JoinOutput;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Variables;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One side of a window join: its open rows, which of them have matched, and their closing.
 *
 * <p>Every stored row before {@code closedBefore} has been closed, so that one number tells after a
 * restart which rows of a block are still open.
 */
final class Buffer {
  /** Rows are closed this many at a time, so that commits come in between. */
  private static final int ROWS_PER_STEP = 250_000;

  /** Rows that may be reread in blocks that only partly close: for each step and each new row. */
  private static final int REREADS_PER_STEP = 50_000;

  private static final int REREADS_PER_ROW = 2;

  private final Side side;
  private final Window window;
  private final int scans;
  private final JoinOutput output;
  private final boolean emitsUnmatched;
  private final RowFormat format;
  private final RowFormat.Cursor cursor;
  private final Blocks blocks;
  private final MatchLog matchLog;
  private final Variables.Variable nextId;
  private final Variables.Variable closedBefore;
  private final Variables.Variable matched;
  private final Variables.Variable unmatched;
  private final Variables.Variable waiting;
  private final Variables.Variable buffered;
  private final long[] earliestByScan;
  private long earliest = Long.MAX_VALUE;
  private long rereadCredit;

  Buffer(TaskContext context, WindowJoin join, Side side, Window window, JoinOutput output) {
    Owner owner = Owner.of(join, side);
    this.side = side;
    this.window = window;
    this.scans = context.scans();
    this.output = output;
    this.emitsUnmatched = join.type().keepsUnmatched(side);
    this.format = new RowFormat(context.tree(), join.input(side));
    this.cursor = format.cursor();
    this.blocks = new Blocks(context, join, side, format);
    this.matchLog = new MatchLog(context, owner);
    this.nextId = context.variable(owner, Measure.NEXT_ID);
    this.closedBefore = context.variable(owner, Measure.CLOSED_BEFORE);
    this.matched = context.variable(owner, Measure.MATCHED);
    this.unmatched = context.variable(owner, Measure.UNMATCHED);
    this.waiting = context.variable(owner, Measure.WAITING);
    this.buffered = context.variable(owner, Measure.BUFFERED);
    this.earliestByScan = Progress.filled(scans, StreamRow.NO_TIME);
    Map<Long, BitSet> flags = matchLog.restore();
    blocks.restore((id, bytes, resident) -> restore(id, bytes, resident, flags.get(id)));
    context.holdings().addStream(join, side, new BufferContents(this, window, context.partition()));
  }

  Side side() {
    return side;
  }

  RowFormat.Cursor newCursor() {
    return format.cursor();
  }

  Blocks blocks() {
    return blocks;
  }

  /** Notes that a stored row has a partner. */
  void markMatched(BufferedBlock block, int row, long time) {
    if (!block.matched.get(row)) {
      block.matched.set(row);
      block.waiting--;
      waiting.add(-1);
      matched.add(1);
      matchLog.add(block.id, row, time);
    }
  }

  /** Whether a stored row of this time is open. */
  boolean isOpen(long time) {
    return time != Window.NEVER_MATCHES && time >= closedBefore.get();
  }

  /**
   * Takes a block that has met the other side. Rows for which no partner can come are closed now.
   *
   * @param dueBefore what {@code closedBefore} is on its way to
   */
  void add(Arrival arrival, long dueBefore) {
    boolean keep = arrival.latest() >= Math.max(dueBefore, closedBefore.get());
    matched.add(arrival.matched().cardinality());
    boolean anyIsOpen = false;
    for (int row = 0; row < arrival.rows(); row++) {
      if (keep && isOpen(arrival.time(row))) {
        anyIsOpen = true;
      } else if (!arrival.matched().get(row)) {
        unmatched.add(1);
        output.unmatched(side, arrival.moveTo(row).row());
      }
    }
    rereadCredit += (long) REREADS_PER_ROW * arrival.rows();
    if (anyIsOpen) {
      store(arrival);
    }
  }

  void flush() {
    matchLog.flush();
  }

  /** Closes rows before a time, or as many as one step allows. */
  void closeBefore(long time) {
    rereadCredit += REREADS_PER_STEP;
    if (time <= earliest) {
      closedBefore.raiseTo(time);
    } else {
      if (closeWholeBlocks(time)) {
        closeParts(time);
      }
      blocks.deleteClosed();
      earliest = Long.MAX_VALUE;
      Arrays.fill(earliestByScan, StreamRow.NO_TIME);
      blocks.all().forEach(this::trail);
    }
    matchLog.deleteBefore(closedBefore.get());
  }

  /** Takes rows of any time again. No row may be open. */
  void reopen() {
    closedBefore.set(Progress.NOT_YET);
  }

  /** What can be promised of this side's rows downstream, given what its input promises. */
  Progress trail(Progress input) {
    return blocks.all().isEmpty() ? input : input.and(Progress.holding(earliestByScan));
  }

  private void store(Arrival arrival) {
    BufferedBlock.Contents contents = arrival.contents();
    BufferedBlock block = blocks.appendToNewest(contents);
    if (block == null) {
      block = new BufferedBlock(nextId.next(), scans);
      block.rows = arrival.rows();
      block.contents = contents;
    }
    count(block, -1);
    int first = block.rows - arrival.rows();
    for (int row = 0; row < arrival.rows(); row++) {
      if (row % Prefetch.ROWS == 0) {
        prefetchSlots(arrival, row);
      }
      long time = arrival.time(row);
      if (isOpen(time)) {
        if (arrival.matched().get(row)) {
          block.matched.set(first + row);
          matchLog.add(block.id, first + row, time);
        }
        open(block, first, arrival, row);
      }
    }
    count(block, 1);
    trail(block);
    blocks.add(block);
  }

  private void prefetchSlots(Arrival arrival, int from) {
    int read = 0;
    for (int row = from; row < Math.min(from + Prefetch.ROWS, arrival.rows()); row++) {
      read += blocks.index().touch(window.slotHash(arrival.keyHash(row), arrival.time(row)));
    }
    Prefetch.keep(read);
  }

  /** Returns whether none is left. */
  private boolean closeWholeBlocks(long time) {
    int budget = ROWS_PER_STEP;
    for (BufferedBlock block : blocks.all()) {
      if (block.latest < time) {
        if (budget <= 0) {
          return false;
        }
        if (emitsUnmatched && block.waiting > 0) {
          budget -= block.rows;
          close(block, time);
        } else {
          budget--;
          unmatched.add(block.waiting);
          count(block, -1);
          block.recount();
        }
      }
    }
    return true;
  }

  /** With much disorder most blocks straddle the time, so rereading them is rationed. */
  private void closeParts(long time) {
    List<BufferedBlock> straddling =
        blocks.all().stream().filter(block -> block.earliest < time).toList();
    if (straddling.stream().mapToLong(block -> block.rows).sum() <= rereadCredit) {
      straddling.forEach(block -> close(block, time));
      closedBefore.raiseTo(time);
      rereadCredit = 0;
    }
  }

  private void close(BufferedBlock block, long before) {
    count(block, -1);
    block.recount();
    cursor.open(blocks.bytes(block));
    for (int row = 0; cursor.next(); row++) {
      long time = window.timeOf(side, cursor.key(), cursor.row());
      if (isOpen(time) && time >= before) {
        block.countOpen(row, time, cursor.row().timeMicros);
      } else if (isOpen(time) && !block.matched.get(row)) {
        unmatched.add(1);
        output.unmatched(side, cursor.row());
      }
    }
    count(block, 1);
  }

  private BufferedBlock restore(long id, byte[] bytes, boolean resident, @Nullable BitSet flags) {
    Arrival stored = new Arrival(side, window, format.cursor());
    stored.read(bytes);
    BufferedBlock block = new BufferedBlock(id, scans);
    block.rows = stored.rows();
    if (flags != null) {
      block.matched.or(flags);
    }
    block.contents = resident ? stored.contents() : null;
    for (int row = 0; row < block.rows; row++) {
      if (isOpen(stored.time(row))) {
        open(block, 0, stored, row);
      }
    }
    trail(block);
    return block;
  }

  /** Opens one of some rows that are in a block from its row {@code first} on. */
  private void open(BufferedBlock block, int first, Arrival rows, int row) {
    long time = rows.time(row);
    block.countOpen(first + row, time, rows.timesByScan(row));
    if (block.contents != null) {
      blocks.index().add(window.slotHash(rows.keyHash(row), time), block, first + row);
    }
  }

  private void count(BufferedBlock block, int sign) {
    waiting.add((long) sign * block.waiting);
    buffered.add((long) sign * block.open);
  }

  private void trail(BufferedBlock block) {
    earliest = Math.min(earliest, block.earliest);
    Progress.lower(earliestByScan, block.earliestByScan);
  }
}
