package io.dovetail.topology.changing;

import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.state.Formats;
import io.dovetail.topology.state.Shelf;
import io.dovetail.topology.table.Table;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link RowStore} that memory has no room for, each stored under its address. */
final class SpilledRows {
  private static final int PAGE_BYTES = 1 << 20;

  private final Address address;
  private final Shelf shelf;
  private final Quota quota;
  private boolean isUnused = true;

  SpilledRows(TaskContext context, Owner owner, Address address) {
    this.address = address;
    shelf = context.shelf(owner, "spilled");
    quota = context.quota();
    shelf.scan(
        Table.START,
        Table.START,
        (key, value) -> {
          isUnused = false;
          return false;
        });
  }

  /** Whether the task found none at its start, and has put none here since. */
  boolean isUnused() {
    return isUnused;
  }

  @Nullable Change find(Key head, byte[] tail) {
    if (isUnused) {
      return null;
    }
    quota.spend(Quota.STORE_ACCESS);
    byte[] stored = shelf.find(Shelf.concat(head.packed(), tail));
    return stored == null ? null : new Change(Formats.reader(stored));
  }

  /** Stores a row, or deletes one that is forgotten. */
  void put(Key head, byte[] tail, Change row) {
    quota.spend(Quota.STORE_ACCESS);
    byte[] key = Shelf.concat(head.packed(), tail);
    if (row.state() != Change.State.FORGOTTEN) {
      ByteWriter out = Formats.writer();
      row.write(out);
      shelf.put(key, out.toArray());
      isUnused = false;
    } else if (!isUnused) {
      shelf.delete(key);
    }
  }

  /** Adds the next rows of a key by their tails, and returns whether it stopped at a full page. */
  boolean readPage(Key key, byte[] after, Map<byte[], Change> rows) {
    quota.spend(Quota.STORE_ACCESS);
    long[] room = {PAGE_BYTES};
    shelf.scan(
        key.packed(),
        after.length == 0 ? Table.START : Shelf.past(after),
        (unused, stored) -> {
          Change row = new Change(Formats.reader(stored));
          rows.put(address.tail(row), row);
          room[0] -= Math.max(stored.length, PAGE_BYTES / RowStore.ROWS_PER_PAGE);
          return room[0] > 0;
        });
    return room[0] <= 0;
  }
}
