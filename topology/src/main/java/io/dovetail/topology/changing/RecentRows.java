package io.dovetail.topology.changing;

import static io.dovetail.topology.changing.SortedPlaces.NOWHERE;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.KeySlots;
import io.dovetail.topology.block.LongList;
import io.dovetail.topology.block.Prefetch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.LongToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The place in a journal's {@link HeldBlocks} of each row's last write, by its {@link Address}. A
 * slot holds the place of a key's only row, or the complement of the number of a group.
 */
final class RecentRows {
  private static final int GROUP_BYTES = 128;

  /** A place in a chunk that is half full. */
  private static final int GROUPED_BYTES = 2 * Long.BYTES;

  private final Address address;
  private final HeldBlocks blocks;
  private final KeySlots<long[], Key> slots = new KeySlots<>(long[]::new, this::headAt);
  private final List<@Nullable SortedPlaces> groups = new ArrayList<>();
  private final Deque<Integer> freeGroups = new ArrayDeque<>();
  private final Key view = new Key();
  private final ByteReader in = new ByteReader();
  private long groupBytes;

  RecentRows(Address address, HeldBlocks blocks) {
    this.address = address;
    this.blocks = blocks;
  }

  @Nullable Change find(Key head, byte[] tail) {
    return rowAt(placeOf(head, tail));
  }

  /** Returns {@link SortedPlaces#NOWHERE} if the row is not here. */
  long placeOf(Key head, byte[] tail) {
    long found = slots.values()[slots.slotOf(head, view)];
    if (found < 0) {
      return group(found).find(seeking(tail));
    }
    return found != NOWHERE && compare(found, tail) == 0 ? found : NOWHERE;
  }

  /** As {@link Prefetch} says, for heads of these {@link Key#hash}es. */
  void prefetch(LongList hashes) {
    long[] values = slots.values();
    int read = 0;
    for (int i = 0; i < hashes.size(); i++) {
      int slot = slots.homeOf(hashes.get(i));
      read += slots.hashAt(slot) + (int) values[slot];
    }
    LongList places = new LongList(hashes.size());
    LongList grouped = new LongList();
    for (int i = 0; i < hashes.size(); i++) {
      long found = values[slots.likelySlotOf(hashes.get(i))];
      if (found != NOWHERE) {
        (found < 0 ? grouped : places).add(found);
      }
    }
    for (int i = 0; i < grouped.size(); i++) {
      read += (int) group(grouped.get(i)).first();
    }
    for (int i = 0; i < grouped.size(); i++) {
      group(grouped.get(i)).addFirstFewTo(places);
    }
    for (int i = 0; i < places.size(); i++) {
      read += blocks.touch(places.get(i));
    }
    Prefetch.keep(read);
  }

  /** The first rows of a key after the tail of an address. */
  List<Change> rowsOf(Key head, byte[] after, int most) {
    long found = slots.values()[slots.slotOf(head, view)];
    List<Change> rows = new ArrayList<>();
    if (found < 0) {
      group(found).forEachAfter(seeking(after), at -> rows.add(read(at)) && rows.size() < most);
    } else if (found != NOWHERE && compare(found, after) > 0) {
      rows.add(read(found));
    }
    return rows;
  }

  /** Notes where a row has been written, and returns what it replaces. */
  @Nullable Change put(Change row, long place) {
    Key head = address.head(row);
    byte[] tail = address.tail(row);
    int slot = slots.slotOf(head, view);
    long found = slots.values()[slot];
    if (found > 0 && compare(found, tail) != 0) {
      found = newGroup(found);
      slots.values()[slot] = found;
    }
    if (found < 0) {
      long replaced = group(found).put(seeking(tail), place);
      groupBytes += replaced == NOWHERE ? GROUPED_BYTES : 0;
      return rowAt(replaced);
    }
    slots.values()[slot] = place;
    slots.take(slot, head);
    return rowAt(found);
  }

  /** The row must be here. */
  void remove(Key head, byte[] tail) {
    int slot = slots.slotOf(head, view);
    long found = slots.values()[slot];
    if (found < 0) {
      group(found).remove(seeking(tail));
      groupBytes -= GROUPED_BYTES;
      if (!group(found).isEmpty()) {
        return;
      }
      groups.set((int) ~found, null);
      freeGroups.push((int) ~found);
      groupBytes -= GROUP_BYTES;
    }
    slots.remove(slot);
  }

  /** Without the blocks. */
  long heapBytes() {
    return groupBytes + slots.heapBytes(Long.BYTES);
  }

  private long newGroup(long first) {
    if (freeGroups.isEmpty()) {
      freeGroups.push(groups.size());
      groups.add(null);
    }
    int number = freeGroups.pop();
    groups.set(number, new SortedPlaces(first));
    groupBytes += GROUP_BYTES + GROUPED_BYTES;
    return ~number;
  }

  private SortedPlaces group(long found) {
    return Objects.requireNonNull(groups.get((int) ~found));
  }

  private @Nullable Change rowAt(long place) {
    return place == NOWHERE ? null : read(place);
  }

  private Change read(long place) {
    return new Change(blocks.open(place, in));
  }

  private LongToIntFunction seeking(byte[] tail) {
    return place -> compare(place, tail);
  }

  private int compare(long place, byte[] tail) {
    return address == Address.KEY_AND_IDENTITY
        ? Change.compareIdentity(blocks.open(place, in), tail)
        : 0;
  }

  private Key headAt(long[] values, int slot, Key into) {
    long place = values[slot] < 0 ? group(values[slot]).first() : values[slot];
    blocks.open(place, in);
    return address == Address.IDENTITY ? Change.identityAt(in, into) : Change.keyAt(in, into);
  }
}
