package io.dovetail.topology.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.state.Shelf;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TableIndexTest {
  private static final int KEYS = 300;

  @Test
  void holdsWhatAMapWouldThroughGrowthAndErasures() {
    Random random = new Random(7);
    TableIndex index = new TableIndex();
    Map<Integer, Map<Integer, byte[]>> expected = new HashMap<>();
    for (int step = 0; step < 20_000; step++) {
      int key = random.nextInt(KEYS);
      int identity = random.nextInt(1 + key % 3);
      boolean erase = random.nextBoolean();
      byte[] entry = entry(key, identity, erase, step);
      index.apply(TableEntry.of(entry));
      expected
          .computeIfAbsent(key, unused -> new HashMap<>())
          .compute(identity, (unused, old) -> erase ? null : entry);

      int probe = random.nextInt(KEYS);
      assertThat(entriesOf(index, probe))
          .containsExactlyInAnyOrderElementsOf(expected.getOrDefault(probe, Map.of()).values());
    }
  }

  @Test
  void weighsOnlyItsSlotsOnceEverythingIsErased() {
    TableIndex index = new TableIndex();
    long empty = index.heapBytes();
    for (boolean erase : List.of(false, false, true)) {
      for (int identity = 0; identity < 3; identity++) {
        index.apply(TableEntry.of(entry(identity / 2, identity, erase, 0)));
      }
      assertThat(index.heapBytes() == empty).isEqualTo(erase);
    }
  }

  private static List<byte[]> entriesOf(TableIndex index, int key) {
    Object found = index.find(Key.of(Shelf.key(key)), new TableEntry());
    if (found instanceof Group group) {
      return group.rows().values().stream()
          .map(versions -> versions.validAt(Table.NOW, 0))
          .toList();
    }
    return found == null ? List.of() : List.of(((TableEntry) found).bytes());
  }

  static byte[] entry(int key, int identity, boolean erase, int value) {
    ByteWriter out = new ByteWriter();
    TableEntry.write(
        out,
        Key.of(Shelf.key(key)),
        Key.of(Shelf.key(identity)),
        TableEntry.Order.AS_SENT,
        erase ? TableEntry.State.ERASED : TableEntry.State.PRESENT);
    out.writeLong(value);
    return out.toArray();
  }
}
