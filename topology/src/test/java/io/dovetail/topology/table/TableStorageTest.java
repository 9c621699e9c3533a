package io.dovetail.topology.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.hold.BlockQueue;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.state.MapStore;
import io.dovetail.topology.state.MemoryBudget;
import io.dovetail.topology.state.Shelf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableStorageTest {
  private static final long ROOMY = 1L << 30;
  private static final int KEYS = 400;

  private final MapStore store = new MapStore();
  private final Map<Integer, Map<Integer, byte[]>> expected = new HashMap<>();
  private final Quota quota = new Quota(2_000);
  private TableStorage storage = open(ROOMY);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void holdsWhatAMapWouldThroughRestartsWithAnyMemory(int seed) {
    Random random = new Random(seed);
    for (int batch = 0; batch < 120; batch++) {
      for (int left = random.nextInt(600); left > 0; left--) {
        int key = random.nextInt(KEYS);
        write(key, random.nextInt(1 + key % 3), random.nextInt(4) == 0, random.nextInt(3));
      }
      storage.flush();
      if (random.nextInt(8) == 0) {
        storage = open(batch < 60 ? ROOMY : List.of(0L, 200_000L, ROOMY).get(random.nextInt(3)));
      }
      if (random.nextBoolean()) {
        tick();
      }
      if (storage.isReadable()) {
        assertHoldsWhatIsExpected();
      }
    }
    settle();
    assertHoldsWhatIsExpected();
  }

  @Test
  void storesALoadInBlocks() {
    load(50_000);

    assertThat(store.writes()).isLessThan(50);
  }

  @Test
  void dropsOldVersionsEvenIfTheyEqualTheCurrentOne() {
    for (int n = 0; n < 100_000; n++) {
      write(1, 0, false, n % 2);
      if (n % 100 == 0) {
        storage.flush();
      }
    }
    settle();
    long writes = store.writes();
    tick();

    assertThat(store.bytes()).isLessThan(Message.BLOCK_BYTES);
    assertThat(store.writes()).as("writes of an idle table").isEqualTo(writes);
    storage = open(ROOMY);
    assertHoldsWhatIsExpected();
  }

  @Test
  void keepsUpWithBulkUpdatesOfATableThatCameRowByRow() {
    for (int key = 0; key < 10_000; key++) {
      write(key, 0, false, 0);
      storage.flush();
    }
    long loaded = store.bytes();
    for (int round = 0; round < 20; round++) {
      load(10_000);
    }

    assertThat(store.bytes()).isLessThan(4 * loaded);
  }

  @Test
  void staysReadableWhileItOutgrowsItsMemory() {
    storage = open(4 << 20);
    for (int key = 0; key < 100_000; key++) {
      write(key, 0, false, key);
      if (key % 1_000 == 0) {
        tick();
        assertThat(storage.isReadable()).isTrue();
      }
    }
    settle();

    assertThat(storage.index()).isNull();
    assertHoldsWhatIsExpected();
  }

  @Test
  void movesAJournalThatNoLongerFitsInBoundedSteps() {
    load(50_000);
    storage = open(0);
    long before = store.writes();
    tick();

    assertThat(storage.isReadable()).isFalse();
    assertThat(store.writes() - before).isBetween(1L, 5_000L);
    settle();
    assertHoldsWhatIsExpected();
  }

  private TableStorage open(long memoryBytes) {
    return new TableStorage(
        new Shelf(store, "entries"),
        new TableJournal(new BlockQueue(new Shelf(store, "written"))),
        new MemoryBudget(memoryBytes).lease());
  }

  private void load(int keys) {
    for (int key = 0; key < keys; key++) {
      write(key, 0, false, key);
    }
    storage.flush();
  }

  private void write(int key, int identity, boolean erase, int value) {
    byte[] entry = TableIndexTest.entry(key, identity, erase, value);
    storage.apply(entry);
    expected
        .computeIfAbsent(key, unused -> new HashMap<>())
        .compute(identity, (unused, old) -> erase ? null : entry);
  }

  private void tick() {
    quota.renew();
    storage.tidy(quota);
  }

  private void settle() {
    long before;
    do {
      before = store.writes();
      tick();
    } while (store.writes() != before);
    assertThat(storage.isReadable()).isTrue();
  }

  private void assertHoldsWhatIsExpected() {
    Table.Reader reader = new Table(storage).reader();
    expected.forEach(
        (key, rows) -> {
          List<byte[]> found = new ArrayList<>();
          for (TableEntry entry = reader.first(Key.of(Shelf.key(key)));
              entry != null;
              entry = reader.next()) {
            found.add(entry.bytes());
          }
          assertThat(found).containsExactlyElementsOf(new TreeMap<>(rows).values());
        });
  }
}
