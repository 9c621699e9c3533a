package io.dovetail.topology.table;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.holdings.Page;
import io.dovetail.topology.holdings.TableRows;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.state.Shelf;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Table} in the order of its addresses, from memory or from its store. */
public record TableContents(Master master) implements TableRows {
  private static final HexFormat HEX = HexFormat.of();

  @Override
  public Progress progress() {
    return master.progress();
  }

  @Override
  public void readLatest(Key key, @Nullable Key identity, Page<Stored> page) {
    Newest newest = new Newest(page);
    scan(key, identity, page, (position, entry) -> newest.take(entry));
    newest.finishRow();
  }

  @Override
  public void readVersions(Key key, Page<Stored> page) {
    scan(
        key,
        null,
        page,
        (position, entry) -> {
          add(position, entry, page);
          return !page.hasMore();
        });
  }

  /** Visits entries with their addresses less the key. */
  private void scan(
      Key key, @Nullable Key identity, Page<Stored> page, BiPredicate<byte[], TableEntry> visitor) {
    if (page.after().equals(Page.END)) {
      return;
    }
    byte[] row = identity == null ? Table.START : identity.packed();
    boolean fromStart = page.after().equals(Page.START) || identity != null;
    byte[] from = fromStart ? row : Shelf.past(HEX.parseHex(page.after()));
    Predicate<TableEntry> visit =
        entry ->
            (identity == null || entry.identity().sameAs(identity))
                && visitor.test(entry.position(), entry);
    TableStorage storage = master.table().storage();
    TableIndex index = storage.index();
    if (index == null) {
      storage
          .byAddress()
          .scan(key.packed(), from, (address, entry) -> visit.test(TableEntry.of(entry)));
    } else {
      index.scan(key, from, visit);
    }
  }

  private static void add(byte[] position, TableEntry entry, Page<Stored> page) {
    ByteReader in = entry.cells(new ByteReader());
    byte[] cells =
        entry.state() == TableEntry.State.PRESENT
            ? Arrays.copyOfRange(in.array(), in.position(), in.array().length)
            : null;
    page.add(
        HEX.formatHex(position),
        new Stored(entry.identity().bytes(), entry.timeMicros(), cells),
        entry.bytes().length);
  }

  /** Picks the newest entry of each row. The store has a row's entries side by side. */
  private static final class Newest {
    private final Page<Stored> page;
    private @Nullable TableEntry newest;
    private int entries;

    Newest(Page<Stored> page) {
      this.page = page;
    }

    /** Returns whether the page has room for more. */
    boolean take(TableEntry entry) {
      if (newest != null && !newest.identity().sameAs(entry.identity())) {
        if (entries >= Page.MOST_ROWS_READ) {
          page.endAt(HEX.formatHex(newest.identity().packed()));
        }
        finishRow();
      }
      entries++;
      if (newest == null || entry.isNewerThan(newest)) {
        newest = entry;
      }
      return !page.hasMore();
    }

    void finishRow() {
      if (newest != null && newest.state() == TableEntry.State.PRESENT) {
        add(newest.identity().packed(), newest, page);
      }
      newest = null;
    }
  }
}
