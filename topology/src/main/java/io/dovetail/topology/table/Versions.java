package io.dovetail.topology.table;

import io.dovetail.topology.block.Prefetch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one row of a table, oldest first. Their times are in an array of their own, so
 * that a search reads no entry but the one that it finds.
 */
final class Versions {
  private long[] times = new long[1];
  private byte[][] entries = new byte[1][];
  private int size;

  /** Adds, replaces or erases the entry at an address, and returns the one that was there. */
  byte @Nullable [] apply(TableEntry entry) {
    long time = entry.timeMicros();
    byte[] replaced = null;
    int at = countUpTo(time);
    for (int i = at - 1; replaced == null && hasTime(i, time); i--) {
      if (TableEntry.of(entries[i]).hasAddressOf(entry)) {
        replaced = remove(i);
        at--;
      }
    }
    if (entry.state() != TableEntry.State.ERASED) {
      while (hasTime(at - 1, time) && TableEntry.of(entries[at - 1]).isNewerThan(entry)) {
        at--;
      }
      insert(at, entry);
    }
    return replaced;
  }

  /** The entry that is valid at a time, present or absent. */
  byte @Nullable [] validAt(long timeMicros, int nanos) {
    int count = countUpTo(timeMicros);
    while (hasTime(count - 1, timeMicros)
        && TableEntry.of(entries[count - 1]).beginsAfter(timeMicros, nanos)) {
      count--;
    }
    return count == 0 ? null : entries[count - 1];
  }

  /** The entries that had been replaced by a time. */
  List<byte[]> replacedBy(long timeMicros) {
    return all().subList(0, Math.max(0, countUpTo(timeMicros) - 1));
  }

  /** Whether the very array of this view is one of the entries. */
  boolean holds(TableEntry entry) {
    for (int i = countUpTo(entry.timeMicros()) - 1; hasTime(i, entry.timeMicros()); i--) {
      if (entries[i] == entry.bytes()) {
        return true;
      }
    }
    return false;
  }

  List<byte[]> all() {
    return Arrays.asList(entries).subList(0, size);
  }

  /** Something read from the front of each array, for a {@link Prefetch}. */
  int touch() {
    return (int) times[0] + entries[0][0];
  }

  boolean isEmpty() {
    return size == 0;
  }

  private boolean hasTime(int at, long timeMicros) {
    return at >= 0 && times[at] == timeMicros;
  }

  private void insert(int at, TableEntry entry) {
    if (size == times.length) {
      resize(2 * size);
    }
    shift(at, at + 1);
    times[at] = entry.timeMicros();
    entries[at] = entry.bytes();
  }

  private byte[] remove(int at) {
    byte[] removed = entries[at];
    shift(at + 1, at);
    Arrays.fill(entries, size, size + 1, null);
    if (size < times.length / 4) {
      resize(times.length / 2);
    }
    return removed;
  }

  /** Moves the entries from one place to the end, so that they start at another. */
  private void shift(int from, int to) {
    System.arraycopy(times, from, times, to, size - from);
    System.arraycopy(entries, from, entries, to, size - from);
    size += to - from;
  }

  private void resize(int length) {
    times = Arrays.copyOf(times, length);
    entries = Arrays.copyOf(entries, length);
  }

  /** Searches from the front, since the versions before the one that is wanted are soon erased. */
  private int countUpTo(long timeMicros) {
    int reach = 1;
    while (reach <= size && times[reach - 1] <= timeMicros) {
      reach *= 2;
    }
    int low = reach / 2;
    int high = Math.min(reach - 1, size);
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (times[middle] <= timeMicros) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
