package io.dovetail.topology.table;

import io.dovetail.topology.block.Message;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.state.MemoryBudget;
import io.dovetail.topology.state.Shelf;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's entries are. All are in a {@link TableIndex} for as long as that fits the memory
 * budget. In the store, each is under its address, where it can be read without the index.
 *
 * <p>A write for each entry makes a large load slow, so a table may start in a {@link TableJournal}
 * instead. Once it takes half of its share of memory, the journal moves to the addresses, a few
 * blocks at a time, and later entries follow behind it. If the index has to go before that is done,
 * the table cannot be read until it is.
 */
final class TableStorage {
  private static final int WRITES_BETWEEN_WEIGHINGS = 256;

  /** Old bytes that are taken out for each new one, so that the journal can shrink. */
  private static final int OLD_BYTES_PER_NEW = 2;

  private static final int OLD_BYTES_PER_TICK = 4 * Message.BLOCK_BYTES;

  private final Shelf byAddress;
  private final MemoryBudget.Lease lease;
  private final TableEntry view = new TableEntry();
  private @Nullable TableIndex index = new TableIndex();
  private @Nullable TableJournal journal;
  private long tidiedBytes;
  private long version;

  TableStorage(Shelf byAddress, @Nullable TableJournal journal, MemoryBudget.Lease lease) {
    this.byAddress = byAddress;
    this.lease = lease;
    byAddress.scan(
        Table.START,
        Table.START,
        (address, entry) -> {
          index(entry);
          return index != null;
        });
    if (journal != null) {
      restore(journal, version > 0);
    }
  }

  void apply(byte[] entry) {
    if (journal == null) {
      store(entry);
    } else {
      journal.add(entry);
    }
    index(entry);
  }

  /** Ends a batch of writes. */
  void flush() {
    TableJournal current = journal;
    if (current == null) {
      return;
    }
    current.flush();
    weigh();
    var unused = takeOut(current, OLD_BYTES_PER_NEW * (current.storedBytes() - tidiedBytes));
  }

  /** Does a step's share of the journal's upkeep, or all that it can if readers wait for it. */
  void tidy(Quota quota) {
    TableJournal current = journal;
    if (current == null) {
      return;
    }
    flush();
    do {
      quota.spend(Quota.STORE_ACCESS * takeOut(current, isReadable() ? OLD_BYTES_PER_TICK : 1));
    } while (!isReadable() && !current.isEmpty() && !quota.isSpent());
    if (current.isRetired() && current.isEmpty()) {
      journal = null;
    }
  }

  boolean isReadable() {
    return index != null || journal == null;
  }

  /** Null once the table has outgrown memory. */
  @Nullable TableIndex index() {
    return index;
  }

  /** It has every entry when there is no index and the table {@link #isReadable}. */
  Shelf byAddress() {
    return byAddress;
  }

  long version() {
    return version;
  }

  private void restore(TableJournal stored, boolean isMoving) {
    if (isMoving && stored.isEmpty()) {
      return;
    }
    journal = stored;
    tidiedBytes = stored.storedBytes();
    if (isMoving) {
      stored.retire();
    }
    stored.replay(
        this::index,
        () -> {
          weigh();
          return index != null;
        });
  }

  private boolean needsTidying(TableJournal current) {
    return !current.isEmpty()
        && (current.isRetired() || (index != null && current.isWasteful(index.entryBytes())));
  }

  /** Takes out old blocks of about some size, and returns how many entries it stored one by one. */
  private int takeOut(TableJournal current, long bytes) {
    int stored = 0;
    for (long left = bytes; left > 0 && needsTidying(current); ) {
      long before = current.storedBytes();
      List<byte[]> entries = current.takeOldest();
      left -= before - current.storedBytes();
      if (index != null && !current.isRetired()) {
        current.keepCurrent(entries.size(), index::holds);
      } else {
        entries.forEach(this::store);
        stored += entries.size();
      }
    }
    current.flush();
    tidiedBytes = current.storedBytes();
    return stored;
  }

  private void store(byte[] entry) {
    if (view.moveTo(entry).state() == TableEntry.State.ERASED) {
      byAddress.delete(view.address());
    } else {
      byAddress.put(view.address(), entry);
    }
  }

  private void index(byte[] entry) {
    version++;
    if (index != null) {
      index.apply(view.moveTo(entry));
      // With a journal, the table must not become unreadable in the middle of a batch.
      if (journal == null && version % WRITES_BETWEEN_WEIGHINGS == 1) {
        weigh();
      }
    }
  }

  private void weigh() {
    if (index == null) {
      return;
    }
    lease.hold(index.heapBytes() + (journal == null ? 0 : journal.heapBytes(index.entryBytes())));
    boolean mustShrink = lease.mustShrink();
    if (journal != null && (mustShrink || lease.heldBytes() > lease.shareBytes() / 2)) {
      journal.retire();
    }
    if (mustShrink) {
      index = null;
      lease.hold(0);
    }
  }
}
