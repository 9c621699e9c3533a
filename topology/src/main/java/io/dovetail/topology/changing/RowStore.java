package io.dovetail.topology.changing;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.LongList;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.hold.BlockQueue;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.state.Formats;
import io.dovetail.topology.state.MemoryBudget;
import io.dovetail.topology.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One {@link Change} for each row of a table, at the cost of one write to the store for each block
 * of changes, and not for each change.
 *
 * <p>A write goes to the end of a <em>journal</em> of blocks, which are also in memory, where
 * {@link RecentRows} finds the last write of each row. The oldest block is taken out in two cases.
 * When more than half of the journal is out of date, its current rows go to the end again. When
 * memory is short, they go to the {@link SpilledRows}, and are dropped from memory. A row is looked
 * for in memory and then among the spilled ones.
 *
 * <pre>
 * journal  number  : version | changes
 * spilled  address : version | change
 * </pre>
 */
final class RowStore {
  static final int ROWS_PER_PAGE = 1_000;

  private final Address address;
  private final BlockQueue journal;
  private final SpilledRows spilled;
  private final HeldBlocks held;
  private final RecentRows recent;
  private final MemoryBudget.Lease lease;
  private final Quota quota;

  /** New for each block, since rows that have been found are slices of it. */
  private ByteWriter openBlock = Formats.writer();

  private final int emptyBlockBytes = openBlock.size();
  private long journalBytes;
  private long currentBytes;

  /** The blocks from this one on have yet to be read after a restart. */
  private long unreadId;

  private boolean restored;

  RowStore(TaskContext context, Owner owner, Address address) {
    this.address = address;
    journal = new BlockQueue(context.shelf(owner, "journal"));
    spilled = new SpilledRows(context, owner, address);
    held = new HeldBlocks(journal.first());
    recent = new RecentRows(address, held);
    lease = context.lease();
    quota = context.quota();
    unreadId = journal.first();
    readJournal();
  }

  /**
   * Nothing else may be called until this has returned true. It takes several steps if the task has
   * less memory than it had before its restart.
   */
  boolean restore() {
    while (!restored && !quota.isSpent()) {
      if (journal.first() < unreadId) {
        takeOutOldest(true);
      }
      readJournal();
    }
    return restored;
  }

  boolean isRestored() {
    return restored;
  }

  /** Readies memory for finding rows whose {@link Address#head}s have these hashes. */
  void prefetch(LongList hashes) {
    recent.prefetch(hashes);
  }

  /** The stored row that has the address of {@code like}. */
  @Nullable Change find(Change like) {
    return find(address.head(like), address.tail(like));
  }

  @Nullable Change find(Key head, byte[] tail) {
    Change row = recent.find(head, tail);
    if (row == null) {
      return spilled.find(head, tail);
    }
    return row.state() == Change.State.FORGOTTEN ? null : row;
  }

  /**
   * Some of the rows of a key, which stay valid through later writes.
   *
   * @param rows in the order of their addresses, with those that are not present
   * @param isLast whether no more follow
   */
  record Page(List<Change> rows, boolean isLast) {}

  /** The next rows of a key, after the tail of an address. */
  Page page(Key key, byte[] after) {
    if (address != Address.KEY_AND_IDENTITY) {
      Change only = find(key, Table.START);
      return new Page(only == null ? List.of() : List.of(only), true);
    }
    List<Change> inMemory = recent.rowsOf(key, after, ROWS_PER_PAGE);
    boolean moreInMemory = inMemory.size() == ROWS_PER_PAGE;
    if (spilled.isUnused()) {
      return new Page(inMemory, !moreInMemory);
    }
    NavigableMap<byte[], Change> rows = new TreeMap<>(Arrays::compareUnsigned);
    byte[] limit = spilled.readPage(key, after, rows) ? rows.lastKey() : null;
    inMemory.forEach(row -> rows.put(address.tail(row), row));
    if (moreInMemory) {
      byte[] last = address.tail(inMemory.get(ROWS_PER_PAGE - 1));
      limit = limit == null || Arrays.compareUnsigned(last, limit) < 0 ? last : limit;
    }
    return limit == null
        ? new Page(List.copyOf(rows.values()), true)
        : new Page(List.copyOf(rows.headMap(limit, true).values()), false);
  }

  /** The place of a row among those of its key. */
  byte[] positionOf(Change row) {
    return address.tail(row);
  }

  void put(Change row) {
    append(row);
    if (openBlock.size() >= Message.BLOCK_BYTES) {
      flush();
    }
  }

  /** Stores the open block. Two old ones may go for it, so that the journal can shrink. */
  void flush() {
    if (closeBlock()) {
      for (int taken = 0; taken < 2 && isOverfull(); taken++) {
        takeOutOldest(lease.mustShrink());
      }
    }
  }

  /** Uses what is left of a step to give back memory that others have come to need. */
  void tidy() {
    while (restored && !quota.isSpent() && isOverfull()) {
      takeOutOldest(lease.mustShrink());
    }
  }

  private boolean isOverfull() {
    return !journal.isEmpty()
        && (lease.mustShrink() || journalBytes > 2 * currentBytes + Message.BLOCK_BYTES);
  }

  private void readJournal() {
    while (unreadId < journal.end() && (journal.first() == unreadId || !lease.mustShrink())) {
      byte[] block = journal.get(unreadId);
      held.put(unreadId, block);
      for (ByteReader in = Formats.reader(block); in.remaining() > 0; ) {
        long place = HeldBlocks.place(unreadId, in.position());
        remember(new Change(in), place);
      }
      unreadId++;
      weigh();
    }
    restored = unreadId == journal.end();
  }

  private void takeOutOldest(boolean spill) {
    for (ByteReader in = Formats.reader(held.first()); in.remaining() > 0; ) {
      long place = HeldBlocks.place(journal.first(), in.position());
      Change row = new Change(in);
      journalBytes -= row.size();
      quota.spend(1);
      Key head = address.head(row);
      byte[] tail = address.tail(row);
      if (recent.placeOf(head, tail) == place) {
        if (spill || row.state() == Change.State.FORGOTTEN) {
          recent.remove(head, tail);
          currentBytes -= currentSize(row);
          spilled.put(head, tail, row);
        } else {
          append(row);
        }
      }
    }
    journal.removeFirst(held.first());
    held.removeFirst();
    closeBlock();
    weigh();
  }

  private void append(Change row) {
    long place = HeldBlocks.place(journal.end(), openBlock.size());
    row.write(openBlock);
    held.put(journal.end(), openBlock.array());
    remember(row, place);
  }

  private void remember(Change row, long place) {
    Change replaced = recent.put(row, place);
    journalBytes += row.size();
    currentBytes += currentSize(row) - (replaced == null ? 0 : currentSize(replaced));
  }

  private void weigh() {
    lease.hold(held.heapBytes() + recent.heapBytes());
  }

  private static int currentSize(Change row) {
    return row.state() == Change.State.FORGOTTEN ? 0 : row.size();
  }

  private boolean closeBlock() {
    if (openBlock.size() == emptyBlockBytes) {
      return false;
    }
    byte[] block = openBlock.toArray();
    held.put(journal.end(), block);
    journal.add(block);
    openBlock = Formats.writer();
    weigh();
    return true;
  }
}
