package io.dovetail.topology.window;

import io.dovetail.topology.block.LongList;
import io.dovetail.topology.block.Prefetch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The rows of the blocks in memory, by {@link Window#slotHash}: a chained hash table over flat
 * arrays. Entries are only appended. Those of blocks that have left memory are passed over, and
 * dropped when the arrays are rebuilt.
 */
final class RowIndex {
  static final int END = -1;

  /** What a row costs here, with room to grow. */
  static final int BYTES_PER_ROW = 40;

  private static final int MIN_CAPACITY = 64;
  private static final int NEXT = 0;
  private static final int HASH = 1;
  private static final int BLOCK = 2;
  private static final int ROW = 3;
  private static final int FIELDS = 4;

  private List<BufferedBlock> blocks = new ArrayList<>();
  private int[] heads = noHeads(MIN_CAPACITY);
  private int[] entries = new int[MIN_CAPACITY * FIELDS];
  private int size;

  /** Adds a row of a block that is in memory. The rows of one block are added together. */
  void add(int hash, BufferedBlock block, int row) {
    if (size == heads.length) {
      rebuild();
    }
    append(hash, block, row);
  }

  /** As {@link Prefetch} says, for the hashes that come first in the next of these pairs. */
  void prefetch(LongList probes, int from) {
    int to = Math.min(from + Prefetch.ROWS, probes.size());
    int mask = heads.length - 1;
    int read = 0;
    for (int i = from; i < to; i++) {
      read += heads[LongList.first(probes.get(i)) & mask];
    }
    for (int i = from; i < to; i++) {
      int head = Math.max(heads[LongList.first(probes.get(i)) & mask], 0);
      read += entries[Math.max(entries[head * FIELDS + NEXT], 0) * FIELDS];
    }
    Prefetch.keep(read);
  }

  /** Something read from where a hash will be {@link #add}ed, for a {@link Prefetch}. */
  int touch(int hash) {
    return heads[hash & (heads.length - 1)];
  }

  /** The first entry with a hash, or {@link #END}. */
  int first(int hash) {
    return withHash(heads[hash & (heads.length - 1)], hash);
  }

  int next(int entry) {
    return withHash(entries[entry * FIELDS + NEXT], hash(entry));
  }

  int size() {
    return size;
  }

  int hash(int entry) {
    return entries[entry * FIELDS + HASH];
  }

  BufferedBlock block(int entry) {
    return blocks.get(entries[entry * FIELDS + BLOCK]);
  }

  int row(int entry) {
    return entries[entry * FIELDS + ROW];
  }

  /** Gives memory back if far fewer rows are left than there is room for. */
  void shrinkTo(long rows) {
    if (heads.length > MIN_CAPACITY && rows < heads.length / 16) {
      rebuild();
    }
  }

  private int withHash(int from, int hash) {
    int entry = from;
    while (entry != END && hash(entry) != hash) {
      entry = entries[entry * FIELDS + NEXT];
    }
    return entry;
  }

  private void append(int hash, BufferedBlock block, int row) {
    if (blocks.isEmpty() || blocks.get(blocks.size() - 1).id != block.id) {
      blocks.add(block);
    }
    int head = hash & (heads.length - 1);
    int at = size * FIELDS;
    entries[at + NEXT] = heads[head];
    entries[at + HASH] = hash;
    entries[at + BLOCK] = blocks.size() - 1;
    entries[at + ROW] = row;
    heads[head] = size++;
  }

  private void rebuild() {
    List<BufferedBlock> oldBlocks = blocks;
    int[] old = entries;
    int oldSize = size;
    int live = oldBlocks.stream().filter(b -> b.contents != null).mapToInt(b -> b.rows).sum();
    int capacity = Math.max(MIN_CAPACITY, 2 * Integer.highestOneBit(live + live / 2));
    blocks = new ArrayList<>();
    heads = noHeads(capacity);
    // Entries only move towards the front, so an array of the right size is rewritten in place.
    entries = old.length == capacity * FIELDS ? old : new int[capacity * FIELDS];
    size = 0;
    for (int at = 0; at < oldSize * FIELDS; at += FIELDS) {
      BufferedBlock block = oldBlocks.get(old[at + BLOCK]);
      if (block.contents != null) {
        append(old[at + HASH], block, old[at + ROW]);
      }
    }
  }

  private static int[] noHeads(int capacity) {
    int[] heads = new int[capacity];
    Arrays.fill(heads, END);
    return heads;
  }
}
