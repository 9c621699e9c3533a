package io.dovetail.topology.table;

import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.KeySlots;
import io.dovetail.topology.block.LongList;
import io.dovetail.topology.block.Prefetch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A table's entries in memory, by key. Most keys have one entry, so a slot holds that entry's
 * bytes, and a {@link Group} only where there are more.
 *
 * <p>Any number of threads may {@link #find} while none applies.
 */
final class TableIndex {
  private static final int ARRAY_HEADER_BYTES = 20;
  private static final int REFERENCE_BYTES = 4;

  private final TableEntry writersView = new TableEntry();
  private final KeySlots<@Nullable Object[], TableEntry> slots =
      new KeySlots<>(Object[]::new, TableIndex::keyOf);
  private long entryBytes;
  private long groupedEntries;

  /** Returns a {@link Group}, or {@code view} moved to the key's only entry, or null. */
  @Nullable Object find(Key key, TableEntry view) {
    Object found = slots.values()[slots.slotOf(key, view)];
    return found instanceof byte[] ? view : found;
  }

  /** As {@link Prefetch} says, for keys of these {@link Key#hash}es. */
  void prefetch(LongList hashes) {
    @Nullable Object[] values = slots.values();
    int read = 0;
    for (int i = 0; i < hashes.size(); i++) {
      int slot = slots.homeOf(hashes.get(i));
      read += slots.hashAt(slot) + (values[slot] == null ? 0 : 1);
    }
    List<Versions> rows = new ArrayList<>();
    for (int i = 0; i < hashes.size(); i++) {
      Object found = values[slots.likelySlotOf(hashes.get(i))];
      if (found instanceof byte[] only) {
        read += only[only.length - 1];
      } else if (found instanceof Group group) {
        read += group.key().touch();
        Versions onlyRow = group.onlyRow();
        if (onlyRow != null) {
          rows.add(onlyRow);
        }
      }
    }
    for (Versions row : rows) {
      read += row.touchArrays();
    }
    for (Versions row : rows) {
      read += row.touchEntries();
    }
    Prefetch.keep(read);
  }

  /** Visits a key's entries as the store would, from a {@link TableEntry#position} on. */
  void scan(Key key, byte[] from, Predicate<TableEntry> visitor) {
    Object found = find(key, new TableEntry());
    Group group = found instanceof Group many ? many : new Group(key);
    if (found instanceof TableEntry only) {
      group.apply(only);
    }
    group.scan(from, visitor);
  }

  /** Adds, replaces or erases an entry. Its bytes are kept, but not its view. */
  void apply(TableEntry entry) {
    int slot = slots.slotOf(entry.key(), writersView);
    Object present = slots.values()[slot];
    boolean erase = entry.state() == TableEntry.State.ERASED;
    if (present instanceof Group group) {
      applyTo(group, entry);
      if (group.rows().isEmpty()) {
        slots.remove(slot);
      }
    } else if (present instanceof byte[] only && writersView.hasAddressOf(entry)) {
      entryBytes -= sizeOf(only);
      if (erase) {
        slots.remove(slot);
      } else {
        slots.values()[slot] = entry.bytes();
        entryBytes += sizeOf(entry.bytes());
      }
    } else if (!erase) {
      add(slot, entry);
    }
  }

  /** Whether this very array is one of the entries. */
  boolean holds(byte[] bytes) {
    TableEntry entry = TableEntry.of(bytes);
    Object present = slots.values()[slots.slotOf(entry.key(), writersView)];
    if (present instanceof Group group) {
      Versions versions = group.rows().get(entry.identity().packed());
      return versions != null && versions.holds(entry);
    }
    return present == bytes;
  }

  /** The {@link #sizeOf} all entries. */
  long entryBytes() {
    return entryBytes;
  }

  long heapBytes() {
    return entryBytes + groupedEntries * Group.OVERHEAD_BYTES + slots.heapBytes(REFERENCE_BYTES);
  }

  private void add(int slot, TableEntry entry) {
    if (slots.values()[slot] instanceof byte[] first) {
      Group group = new Group(entry.key());
      entryBytes -= sizeOf(first);
      applyTo(group, TableEntry.of(first));
      applyTo(group, entry);
      slots.values()[slot] = group;
      return;
    }
    slots.values()[slot] = entry.bytes();
    slots.take(slot, entry.key());
    entryBytes += sizeOf(entry.bytes());
  }

  private void applyTo(Group group, TableEntry entry) {
    byte[] replaced = group.apply(entry);
    if (replaced != null) {
      entryBytes -= sizeOf(replaced);
      groupedEntries--;
    }
    if (entry.state() != TableEntry.State.ERASED) {
      entryBytes += sizeOf(entry.bytes());
      groupedEntries++;
    }
  }

  /** Leaves {@code view} at a lone entry. */
  private static Key keyOf(@Nullable Object[] values, int slot, TableEntry view) {
    Object present = Objects.requireNonNull(values[slot]);
    return present instanceof byte[] only ? view.moveTo(only).key() : ((Group) present).key();
  }

  static long sizeOf(byte[] entry) {
    return (long) ARRAY_HEADER_BYTES + entry.length;
  }
}
