package io.dovetail.topology.table;

import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.LongList;
import io.dovetail.topology.state.MemoryBudget;
import io.dovetail.topology.state.Shelf;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's entries, found in memory for as long as they fit, and after that in the store.
 *
 * <p>Any number of threads may read, each through its own {@link Reader}, while none writes.
 */
public final class Table {
  /** The time at which a plain lookup sees the table. */
  public static final long NOW = Long.MAX_VALUE;

  /** The {@link Reader#position} before every row. */
  public static final byte[] START = {};

  /** The most entries that one {@link #prune} erases. */
  static final int MOST_PRUNED = 20_000;

  private static final int ROWS_PER_PAGE = 1_000;

  private final TableStorage storage;

  /** A table that stores each entry as it comes, and can always be read. */
  public Table(Shelf shelf, MemoryBudget.Lease lease) {
    this(new TableStorage(shelf, null, lease));
  }

  Table(TableStorage storage) {
    this.storage = storage;
  }

  /** Adds, replaces or erases an entry. */
  public void apply(byte[] entry) {
    storage.apply(entry);
  }

  /** Readies memory for look-ups of keys with these {@link Key#hash}es. */
  public void prefetch(LongList hashes) {
    TableIndex index = storage.index();
    if (index != null) {
      index.prefetch(hashes);
    }
  }

  /** Changes with every write. */
  public long version() {
    return storage.version();
  }

  TableStorage storage() {
    return storage;
  }

  public Reader reader() {
    return new Reader();
  }

  /**
   * Erases the entries of one row that no look-up after a microsecond can see, oldest first.
   *
   * @param absentToo also erase a valid entry that is absent, as it then has nothing left to hide
   * @return the erasures that it applied
   */
  public List<byte[]> prune(Key key, Key identity, long timeMicros, boolean absentToo) {
    List<byte[]> begun = versionsOf(key, identity).upTo(timeMicros);
    if (begun.isEmpty()) {
      return List.of();
    }
    TableEntry valid = TableEntry.of(begun.get(begun.size() - 1));
    boolean validToo = absentToo && valid.state() == TableEntry.State.ABSENT;
    List<byte[]> erasures =
        begun.stream()
            .limit(Math.min(MOST_PRUNED, begun.size() - (validToo ? 0 : 1)))
            .map(entry -> TableEntry.erasure(TableEntry.of(entry).address()))
            .toList();
    erasures.forEach(this::apply);
    return erasures;
  }

  private Versions versionsOf(Key key, Key identity) {
    Versions versions = new Versions();
    TableIndex index = storage.index();
    if (index == null) {
      storage
          .byAddress()
          .scan(
              Shelf.concat(key.packed(), identity.packed()),
              START,
              (address, entry) -> versions.apply(TableEntry.of(entry)) == null);
      return versions;
    }
    Object found = index.find(key, new TableEntry());
    if (found instanceof TableEntry only && only.identity().sameAs(identity)) {
      versions.apply(only);
    }
    return found instanceof Group group
        ? group.rows().getOrDefault(identity.packed(), versions)
        : versions;
  }

  /** One thread's cursor over the rows of a key, in an order that holds across restarts. */
  public final class Reader {
    private final TableEntry view = new TableEntry();
    private Iterator<Versions> rows = Collections.emptyIterator();
    private long timeMicros;
    private int nanos;

    /** The page that was read from the store, if there may be another. */
    private @Nullable Group fullPage;

    private Reader() {}

    /** The place of a row among those of its key. */
    public static byte[] position(TableEntry entry) {
      return entry.identity().packed();
    }

    /** The first row of a key as it stands. */
    public @Nullable TableEntry first(Key key) {
      return first(key, NOW, 0, START);
    }

    /** The first row after a position that has a key at a time. It is valid until the next call. */
    public @Nullable TableEntry first(Key key, long atMicros, int nanosPast, byte[] after) {
      timeMicros = atMicros;
      nanos = nanosPast;
      fullPage = null;
      rows = Collections.emptyIterator();
      TableIndex index = storage.index();
      if (index == null) {
        readPage(key, after);
        return next();
      }
      Object found = index.find(key, view);
      if (found instanceof Group group) {
        Versions onlyRow = group.onlyRow();
        if (onlyRow != null && after.length == 0) {
          return validOf(onlyRow);
        }
        rows = group.rowsAfter(after);
        return next();
      }
      boolean visible =
          found != null
              && isPresent(view)
              && (after.length == 0 || Arrays.compareUnsigned(position(view), after) > 0);
      return visible ? view : null;
    }

    public @Nullable TableEntry next() {
      while (true) {
        while (rows.hasNext()) {
          if (validOf(rows.next()) != null) {
            return view;
          }
        }
        if (fullPage == null) {
          return null;
        }
        readPage(fullPage.key(), fullPage.rows().lastKey());
      }
    }

    private @Nullable TableEntry validOf(Versions row) {
      byte[] valid = row.validAt(timeMicros, nanos);
      return valid != null && isPresent(view.moveTo(valid)) ? view : null;
    }

    private void readPage(Key key, byte[] after) {
      Group page = new Group(key);
      storage
          .byAddress()
          .scan(
              key.packed(),
              after.length == 0 ? START : Shelf.past(after),
              (address, bytes) -> {
                page.apply(TableEntry.of(bytes));
                return page.rows().size() <= ROWS_PER_PAGE;
              });
      // The row that overfilled the page may lack some of its versions, so it opens the next.
      fullPage = page.rows().size() > ROWS_PER_PAGE ? page : null;
      if (fullPage != null) {
        page.rows().pollLastEntry();
      }
      rows = page.rows().values().iterator();
    }

    private boolean isPresent(TableEntry entry) {
      return entry.state() == TableEntry.State.PRESENT && !entry.beginsAfter(timeMicros, nanos);
    }
  }
}
