package io.dovetail.topology.changing;

import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.operator.Instance;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.state.MapStore;
import io.dovetail.topology.state.MemoryBudget;
import io.dovetail.topology.state.Shelf;
import io.dovetail.topology.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RowStoreTest {
  private static final int KEYS = 40;
  private static final Owner OWNER = new Owner("rows");

  private final MapStore kept = new MapStore();
  private TaskContext context;

  @ParameterizedTest
  @EnumSource(Address.class)
  void holdsWhatAMapWouldThroughRestartsWithOtherMemory(Address address) {
    Random random = new Random(7);
    Map<Integer, Map<Integer, Long>> expected = new HashMap<>();
    RowStore store = restart(address, 1 << 20);
    for (long step = 0; step < 40_000; step++) {
      // The first key has several pages of rows.
      int key = random.nextBoolean() ? 0 : random.nextInt(KEYS);
      int identity =
          address == Address.KEY_AND_IDENTITY ? random.nextInt(key == 0 ? 3_000 : 3) : key;
      boolean forget = random.nextInt(4) == 0;
      Change row = row(key, identity, forget ? Change.State.FORGOTTEN : Change.State.PRESENT, step);
      Map<Integer, Long> group = expected.computeIfAbsent(key, unused -> new HashMap<>());
      Change found = store.find(row);
      assertThat(found == null ? null : found.rank())
          .isEqualTo(forget ? group.remove(identity) : group.put(identity, step));
      store.put(row);
      if (random.nextInt(200) == 0) {
        store.flush();
      }
      if (random.nextInt(1_500) == 0) {
        store.flush();
        store = restart(address, List.of(1, 100_000, 1 << 20).get(random.nextInt(3)));
        assertThat(ranksOf(store, key)).isEqualTo(group.values().stream().sorted().toList());
      }
    }
  }

  @Test
  void writesBlocksAndNotRowsAndStaysNearTheSizeOfItsRows() {
    RowStore store = restart(Address.IDENTITY, 1 << 20);
    for (int step = 0; step < 200_000; step++) {
      store.put(row(0, step % 1_000, Change.State.PRESENT, step));
    }
    store.flush();

    assertThat(kept.puts).isLessThan(1_000);
    assertThat(kept.entries.values().stream().mapToInt(value -> value.length).sum())
        .isLessThan(4 * Message.BLOCK_BYTES);
  }

  private static List<Long> ranksOf(RowStore store, int key) {
    List<Long> ranks = new ArrayList<>();
    byte[] after = Table.START;
    while (true) {
      RowStore.Page page = store.page(Key.of(Shelf.key(key)), after);
      for (Change row : page.rows()) {
        after = store.positionOf(row);
        if (row.isPresent()) {
          ranks.add(row.rank());
        }
      }
      if (page.isLast()) {
        return ranks.stream().sorted().toList();
      }
    }
  }

  private static Change row(int key, int identity, Change.State state, long rank) {
    ByteWriter out = new ByteWriter();
    Change.write(
        out,
        Key.of(Shelf.key(key)),
        Key.of(Shelf.key(identity)),
        state,
        rank,
        new StreamRow(0, 0),
        new ByteWriter());
    return Change.of(out.array());
  }

  /** A row store asks nothing of the job. */
  private RowStore restart(Address address, long memoryBytes) {
    if (context != null) {
      context.variables().save();
    }
    Instance instance =
        new Instance(null, null, null, null, new MemoryBudget(memoryBytes), null, 0, 500);
    context = new TaskContext(instance, 0, kept, record -> {});
    RowStore store = new RowStore(context, OWNER, address);
    do {
      context.quota().renew();
    } while (!store.restore());
    return store;
  }
}
