package io.dovetail.topology.changing;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.topology.block.Prefetch;
import java.util.Arrays;

/**
 * A journal's blocks in memory. A row in one is known by its <em>place</em>, a positive number, so
 * millions of rows give the collector only thousands of objects to trace.
 */
final class HeldBlocks {
  private static final int ARRAY_HEADER_BYTES = 24;
  private static final int TYPICAL_ROW_BYTES = 56;
  private static final byte[] NONE = {};

  /** A ring, by the low bits of a block's number. */
  private byte[][] blocks = {NONE};

  private long firstId;
  private long heapBytes;

  HeldBlocks(long firstId) {
    this.firstId = firstId;
  }

  static long place(long id, int offset) {
    return (id & Integer.MAX_VALUE) << Integer.SIZE | offset;
  }

  /** Adds the next block, or replaces the last by one that starts with the same rows. */
  void put(long id, byte[] block) {
    if (id - firstId == blocks.length) {
      byte[][] wider = new byte[blocks.length * 2][];
      Arrays.fill(wider, NONE);
      for (long held = firstId; held < id; held++) {
        wider[(int) held & (wider.length - 1)] = blocks[indexOf(held)];
      }
      blocks = wider;
    }
    set(id, block);
  }

  byte[] first() {
    return blocks[indexOf(firstId)];
  }

  void removeFirst() {
    set(firstId++, NONE);
  }

  /** Moves a reader to a place. */
  ByteReader open(long place, ByteReader in) {
    in.reset(blocks[indexOf(place >>> Integer.SIZE)], (int) place);
    return in;
  }

  /** Something read from each end of a typical row at a place, for a {@link Prefetch}. */
  int touch(long place) {
    byte[] block = blocks[indexOf(place >>> Integer.SIZE)];
    return block[(int) place] + block[Math.min((int) place + TYPICAL_ROW_BYTES, block.length - 1)];
  }

  long heapBytes() {
    return heapBytes;
  }

  private void set(long id, byte[] block) {
    heapBytes += sizeOf(block) - sizeOf(blocks[indexOf(id)]);
    blocks[indexOf(id)] = block;
  }

  private int indexOf(long id) {
    return (int) id & (blocks.length - 1);
  }

  private static int sizeOf(byte[] block) {
    return block.length == 0 ? 0 : ARRAY_HEADER_BYTES + block.length;
  }
}
