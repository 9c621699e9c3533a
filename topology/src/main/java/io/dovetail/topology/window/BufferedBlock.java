package io.dovetail.topology.window;

import io.dovetail.topology.block.RowFormat;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.progress.Progress;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What a buffer knows in memory of one stored block. A row is <em>open</em> while a partner can
 * still come, and <em>waiting</em> while it is open and has none.
 */
final class BufferedBlock {
  final long id;
  final BitSet matched = new BitSet();
  int rows;
  int open;
  int waiting;

  /** The span of the open rows' times. */
  long earliest = Long.MAX_VALUE;

  long latest = Long.MIN_VALUE;

  /** The open rows' earliest time of each scan. */
  final long[] earliestByScan;

  /** Null once the block has left memory, for a sorted run or for good. */
  @Nullable Contents contents;

  /** A block's bytes, and where each row starts. */
  record Contents(byte[] bytes, int[] starts) {
    static Contents of(byte[] bytes, RowFormat.Cursor cursor, int rows) {
      int[] starts = new int[rows];
      cursor.open(bytes);
      for (int row = 0; cursor.skipToNext(); row++) {
        starts[row] = cursor.start();
      }
      return new Contents(bytes, starts);
    }

    /** These rows and then those of another block, which loses its header. */
    Contents followedBy(Contents more) {
      int header = more.starts[0];
      byte[] allBytes = Arrays.copyOf(bytes, bytes.length + more.bytes.length - header);
      System.arraycopy(more.bytes, header, allBytes, bytes.length, more.bytes.length - header);
      int[] allStarts = Arrays.copyOf(starts, starts.length + more.starts.length);
      for (int row = 0; row < more.starts.length; row++) {
        allStarts[starts.length + row] = bytes.length + more.starts[row] - header;
      }
      return new Contents(allBytes, allStarts);
    }

    long heapBytes() {
      return bytes.length + (long) starts.length * Integer.BYTES;
    }
  }

  BufferedBlock(long id, int scans) {
    this.id = id;
    this.earliestByScan = Progress.filled(scans, StreamRow.NO_TIME);
  }

  /** Forgets which rows are open, before they are counted again. */
  void recount() {
    open = 0;
    waiting = 0;
    earliest = Long.MAX_VALUE;
    latest = Long.MIN_VALUE;
    Arrays.fill(earliestByScan, StreamRow.NO_TIME);
  }

  void countOpen(int row, long time, long[] timesByScan) {
    open++;
    waiting += matched.get(row) ? 0 : 1;
    earliest = Math.min(earliest, time);
    latest = Math.max(latest, time);
    Progress.lower(earliestByScan, timesByScan);
  }
}
