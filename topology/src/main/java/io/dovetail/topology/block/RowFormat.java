package io.dovetail.topology.block;

import io.dovetail.planner.plan.Node;
import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.layout.PlanTree;

/**
 * How the rows of one join input are packed into blocks, for a shuffle and for state alike.
 *
 * <pre>
 * key (sized; -1 if absent) | 8 bytes for each clock | scan | partition | offset | packed cells
 * </pre>
 */
public final class RowFormat {
  private final int width;
  private final int scans;
  private final int[] clocks;

  public RowFormat(PlanTree tree, Node node) {
    width = node.width();
    scans = tree.scans().size();
    clocks = tree.clocks(node);
  }

  public void write(Key key, StreamRow row, ByteWriter out) {
    key.write(out);
    for (int clock : clocks) {
      out.writeFixedLong(row.timeMicros[clock]);
    }
    out.writeInt(row.scan);
    out.writeInt(row.partition);
    out.writeLong(row.offset);
    row.cells.pack(out);
  }

  public Cursor cursor() {
    return new Cursor();
  }

  /** Reads the rows of a block in place. */
  public final class Cursor {
    private final ByteReader in = new ByteReader();
    private final Key key = new Key();
    private final StreamRow row = new StreamRow(width, scans);
    private int start;

    private Cursor() {}

    /** Moves before the first row of a block. */
    public void open(byte[] block) {
      Message.open(block, in);
    }

    /** Moves to the row that starts at a {@link #start}. */
    public void moveTo(byte[] block, int rowStart) {
      in.reset(block, rowStart);
      read();
    }

    /** Reads only the key and the times of the row that starts there. */
    public void moveToHeadOf(byte[] block, int rowStart) {
      in.reset(block, rowStart);
      readHead();
    }

    public boolean next() {
      if (in.remaining() == 0) {
        return false;
      }
      read();
      return true;
    }

    /** As {@link #next}, but reads only the row's key and times. */
    public boolean skipToNext() {
      if (in.remaining() == 0) {
        return false;
      }
      readHead();
      readOrigin();
      for (int cell = 0; cell < width; cell++) {
        in.skip(Math.max(in.readInt(), 0));
      }
      return true;
    }

    public int start() {
      return start;
    }

    public Key key() {
      return key;
    }

    public StreamRow row() {
      return row;
    }

    private void readHead() {
      start = in.position();
      key.read(in);
      for (int clock : clocks) {
        row.timeMicros[clock] = in.readFixedLong();
      }
    }

    private void read() {
      readHead();
      readOrigin();
      row.cells.unpack(in, 0, width);
    }

    private void readOrigin() {
      row.scan = in.readInt();
      row.partition = in.readInt();
      row.offset = in.readLong();
    }
  }
}
