package io.dovetail.topology.changing;

import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.holdings.Page;
import io.dovetail.topology.holdings.TableRows;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Senders;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link RowStore} for a look-up from outside.
 *
 * @param byIdentity true for a {@link RowKeeper}'s, whose rows get their join key ahead of the
 *     cells
 */
record ChangingContents(RowStore store, Senders senders, int scans, boolean byIdentity)
    implements TableRows {
  private static final HexFormat HEX = HexFormat.of();

  /** The position of a key's only row, whose address has no tail. */
  private static final String ONLY = "00";

  @Override
  public Progress progress() {
    return store.isRestored() ? senders.progress() : Progress.none(scans);
  }

  @Override
  public void readLatest(Key key, @Nullable Key identity, Page<Stored> page) {
    if (page.after().equals(Page.END)) {
      return;
    } else if (identity != null) {
      Stream.ofNullable(store.find(key, identity.packed())).forEach(row -> add(row, page));
      return;
    }
    byte[] after = HEX.parseHex(page.after());
    for (int read = 0; !page.hasMore(); ) {
      RowStore.Page rows = store.page(key, after);
      rows.rows().forEach(row -> add(row, page));
      if (rows.isLast()) {
        return;
      }
      after = store.positionOf(rows.rows().get(rows.rows().size() - 1));
      read += rows.rows().size();
      if (read >= Page.MOST_ROWS_READ) {
        page.endAt(HEX.formatHex(after));
      }
    }
  }

  /** Only the newest version of a row is kept. */
  @Override
  public void readVersions(Key key, Page<Stored> page) {
    readLatest(key, null, page);
  }

  private void add(Change row, Page<Stored> page) {
    if (!row.isPresent()) {
      return;
    }
    ByteWriter cells = new ByteWriter();
    if (byIdentity) {
      (ChangeWriter.isMadeUp(row.key()) ? ChangeWriter.NO_KEY : row.key()).write(cells);
    }
    row.writeCells(cells);
    byte[] tail = store.positionOf(row);
    page.add(
        tail.length == 0 ? ONLY : HEX.formatHex(tail),
        new Stored(row.identity().bytes(), 0, cells.toArray()),
        row.size());
  }
}
