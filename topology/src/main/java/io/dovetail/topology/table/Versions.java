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
  private static final int LIKELY_VERSIONS = 3;

  private long[] times = new long[1];
  private byte[][] entries = new byte[1][];

  /** The entries are from here to {@code end}, so that the oldest goes without moving the rest. */
  private int start;

  private int end;

  /** Adds, replaces or erases the entry at an address, and returns the one that was there. */
  byte @Nullable [] apply(TableEntry entry) {
    long time = entry.timeMicros();
    byte[] replaced = null;
    for (int at = after(time) - 1; replaced == null && hasTime(at, time); at--) {
      if (TableEntry.of(entries[at]).hasAddressOf(entry)) {
        replaced = entries[at];
        remove(at);
      }
    }
    if (entry.state() != TableEntry.State.ERASED) {
      fit();
      int at = after(time);
      while (hasTime(at - 1, time) && TableEntry.of(entries[at - 1]).isNewerThan(entry)) {
        at--;
      }
      insert(at, entry);
    } else if (end - start < times.length / 4) {
      fit();
    }
    return replaced;
  }

  /** The entry that is valid at a time, present or absent. */
  byte @Nullable [] validAt(long timeMicros, int nanos) {
    int at = after(timeMicros) - 1;
    while (hasTime(at, timeMicros) && TableEntry.of(entries[at]).beginsAfter(timeMicros, nanos)) {
      at--;
    }
    return at < start ? null : entries[at];
  }

  /** The entries that had begun by the end of a microsecond. */
  List<byte[]> upTo(long timeMicros) {
    return Arrays.asList(entries).subList(start, after(timeMicros));
  }

  /** Whether the very array of this view is one of the entries. */
  boolean holds(TableEntry entry) {
    for (int i = after(entry.timeMicros()) - 1; hasTime(i, entry.timeMicros()); i--) {
      if (entries[i] == entry.bytes()) {
        return true;
      }
    }
    return false;
  }

  /** Something read from the front of each array, for a {@link Prefetch}. */
  int touchArrays() {
    return (int) times[start] + (entries[start] == null ? 0 : 1);
  }

  /** The same from the oldest entries, which are the likeliest to be wanted. */
  int touchEntries() {
    int read = 0;
    for (int at = start; at < Math.min(end, start + LIKELY_VERSIONS); at++) {
      read += entries[at][entries[at].length - 1];
    }
    return read;
  }

  boolean isEmpty() {
    return start == end;
  }

  private boolean hasTime(int at, long timeMicros) {
    return at >= start && times[at] == timeMicros;
  }

  private void insert(int at, TableEntry entry) {
    move(at, end++, 1);
    times[at] = entry.timeMicros();
    entries[at] = entry.bytes();
  }

  private void remove(int at) {
    if (at == start) {
      Arrays.fill(entries, start, ++start, null);
    } else {
      move(at + 1, end--, -1);
      Arrays.fill(entries, end, end + 1, null);
    }
  }

  private void move(int from, int to, int by) {
    System.arraycopy(times, from, times, from + by, to - from);
    System.arraycopy(entries, from, entries, from + by, to - from);
  }

  /** Leaves room for one more entry, and not for very many. */
  private void fit() {
    int size = end - start;
    if (end == times.length || size < times.length / 4) {
      int length = Math.max(1, 2 * size);
      times = Arrays.copyOfRange(times, start, start + length);
      entries = Arrays.copyOfRange(entries, start, start + length);
      start = 0;
      end = size;
    }
  }

  /**
   * The place of the first entry after a time. It searches from the front, since the versions
   * before the one that is wanted are soon erased.
   */
  private int after(long timeMicros) {
    int reach = 1;
    while (start + reach <= end && times[start + reach - 1] <= timeMicros) {
      reach *= 2;
    }
    int low = start + reach / 2;
    int high = Math.min(start + reach - 1, end);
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
