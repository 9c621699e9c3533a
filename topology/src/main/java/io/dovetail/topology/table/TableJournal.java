package io.dovetail.topology.table;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.hold.BlockQueue;
import io.dovetail.topology.state.Formats;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A table's entries in the order that they were applied, at the cost of one write to the store for
 * each block of them. Applying them again, erasures included, gives the table.
 *
 * <pre>
 * number : version | sized entries
 * </pre>
 *
 * It is <em>compacted</em> from its oldest block, whose current entries go to the end again. Once
 * {@link #retire}d it is only emptied.
 */
final class TableJournal {
  /** A reference in a queue that is half full. */
  private static final int REMEMBERED_BYTES = 8;

  private final BlockQueue blocks;
  private final ByteWriter open = Formats.writer();
  private final int emptyBlockBytes = open.size();

  /** The very arrays that the index was given, since two writes can have equal bytes. */
  private Deque<byte[]> entries = new ArrayDeque<>();

  private long entryBytes;
  private boolean retired;

  TableJournal(BlockQueue blocks) {
    this.blocks = blocks;
  }

  /** Visits the stored entries, and asks before each block whether to go on. */
  void replay(Consumer<byte[]> visitor, BooleanSupplier goOn) {
    for (long number = blocks.first(); number < blocks.end() && goOn.getAsBoolean(); number++) {
      for (byte[] entry : entriesOf(blocks.get(number))) {
        remember(entry);
        visitor.accept(entry);
      }
    }
  }

  void add(byte[] entry) {
    if (open.size() >= Message.BLOCK_BYTES) {
      flush();
    }
    open.writeSized(entry, 0, entry.length);
    remember(entry);
  }

  void flush() {
    if (open.size() > emptyBlockBytes) {
      blocks.add(open.toArray());
      Formats.start(open);
    }
  }

  /** The size of the stored blocks. */
  long storedBytes() {
    return blocks.bytes();
  }

  /** Whether no block is stored. */
  boolean isEmpty() {
    return blocks.isEmpty();
  }

  /**
   * Whether more than half is out of date, given the {@link TableIndex#entryBytes} that are not.
   */
  boolean isWasteful(long currentBytes) {
    return entryBytes > 2 * currentBytes + Message.BLOCK_BYTES;
  }

  /** What it keeps in memory beyond the current entries. */
  long heapBytes(long currentBytes) {
    return retired ? 0 : entryBytes - currentBytes + (long) entries.size() * REMEMBERED_BYTES;
  }

  /** Writes again those of the entries just {@link #takeOldest taken} that are current. */
  void keepCurrent(int taken, Predicate<byte[]> isCurrent) {
    for (int left = taken; left > 0; left--) {
      byte[] entry = entries.removeFirst();
      entryBytes -= TableIndex.sizeOf(entry);
      if (isCurrent.test(entry)) {
        add(entry);
      }
    }
  }

  void retire() {
    retired = true;
    entries = new ArrayDeque<>();
  }

  boolean isRetired() {
    return retired;
  }

  List<byte[]> takeOldest() {
    return entriesOf(blocks.take());
  }

  private void remember(byte[] entry) {
    if (!retired) {
      entries.addLast(entry);
      entryBytes += TableIndex.sizeOf(entry);
    }
  }

  private static List<byte[]> entriesOf(byte[] block) {
    List<byte[]> entries = new ArrayList<>();
    for (ByteReader in = Formats.reader(block); in.remaining() > 0; ) {
      entries.add(in.readSized());
    }
    return entries;
  }
}
