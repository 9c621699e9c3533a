package io.dovetail.topology.window;

import io.dovetail.planner.plan.Side;
import io.dovetail.topology.block.LongList;
import io.dovetail.topology.block.RowFormat;
import io.dovetail.topology.operator.EventTimes;
import java.util.Arrays;
import java.util.BitSet;

/** A block as it is read for the first time: each row's place, time and hash. Reused. */
final class Arrival {
  private final Side side;
  private final Window window;
  private final RowFormat.Cursor cursor;
  private final BitSet matched = new BitSet();
  private final LongList times = new LongList();
  private final LongList keyHashes = new LongList();
  private int[] starts = new int[16];
  private byte[] bytes = {};
  private long earliest;
  private long latest;

  Arrival(Side side, Window window, RowFormat.Cursor cursor) {
    this.side = side;
    this.window = window;
    this.cursor = cursor;
  }

  void read(byte[] block) {
    bytes = block;
    matched.clear();
    times.clear();
    keyHashes.clear();
    earliest = EventTimes.LIMIT_MICROS;
    latest = -EventTimes.LIMIT_MICROS;
    for (cursor.open(block); cursor.skipToNext(); ) {
      if (rows() == starts.length) {
        starts = Arrays.copyOf(starts, rows() * 2);
      }
      starts[rows()] = cursor.start();
      long time = window.timeOf(side, cursor.key(), cursor.row());
      times.add(time);
      keyHashes.add(time == Window.NEVER_MATCHES ? 0 : cursor.key().hash());
      if (time != Window.NEVER_MATCHES) {
        earliest = Math.min(earliest, time);
        latest = Math.max(latest, time);
      }
    }
  }

  /** Cuts the block short, before any row has matched. */
  void keepFirst(int rows) {
    if (rows < rows()) {
      read(Arrays.copyOf(bytes, starts[rows]));
    }
  }

  RowFormat.Cursor moveTo(int row) {
    cursor.moveTo(bytes, starts[row]);
    return cursor;
  }

  /** A row's time of each scan, valid until the cursor moves. */
  long[] timesByScan(int row) {
    cursor.moveToHeadOf(bytes, starts[row]);
    return cursor.row().timeMicros;
  }

  Side side() {
    return side;
  }

  int rows() {
    return times.size();
  }

  long time(int row) {
    return times.get(row);
  }

  long keyHash(int row) {
    return keyHashes.get(row);
  }

  long earliest() {
    return earliest;
  }

  long latest() {
    return latest;
  }

  BitSet matched() {
    return matched;
  }

  BufferedBlock.Contents contents() {
    return new BufferedBlock.Contents(bytes, Arrays.copyOf(starts, rows()));
  }
}
