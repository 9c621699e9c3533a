package io.dovetail.topology.window;

import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.LongList;
import io.dovetail.topology.block.RowFormat;
import io.dovetail.topology.holdings.Page;
import io.dovetail.topology.holdings.StreamRows;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/**
 * Finds the open rows of a key in a {@link Buffer}. Rows are indexed by key and time bucket, so it
 * probes each bucket that holds rows. A block that spans more buckets than it has rows is cheaper
 * to read through.
 */
record BufferContents(Buffer buffer, Window window, int partition) implements StreamRows {
  /** The rows that may have the key, by block id. */
  private static final class Suspects {
    final NavigableMap<Long, BitSet> rows = new TreeMap<>();
    int count;

    BitSet of(long blockId) {
      return rows.computeIfAbsent(blockId, unused -> new BitSet());
    }

    void add(long blockId, int row) {
      of(blockId).set(row);
      count++;
    }
  }

  @Override
  public void read(Key key, Page<Stored> page) {
    long work = 0;
    for (Map.Entry<Long, BitSet> suspects : suspects(key, page).entrySet()) {
      BufferedBlock block = buffer.blocks().find(suspects.getKey());
      if (page.endsBefore(Page.position(partition, suspects.getKey(), 0))) {
        return;
      } else if (block != null) {
        read(block, suspects.getValue(), key, page);
        work += block.rows;
      }
      if (work >= Page.MOST_ROWS_READ) {
        page.endAt(Page.endOf(partition, suspects.getKey()));
      }
    }
  }

  private void read(BufferedBlock block, BitSet rows, Key key, Page<Stored> page) {
    BufferedBlock.Contents contents = buffer.blocks().contents(block);
    RowFormat.Cursor cursor = buffer.newCursor();
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      cursor.moveTo(contents.bytes(), contents.starts()[row]);
      if (buffer.isOpen(window.timeOf(buffer.side(), cursor.key(), cursor.row()))
          && cursor.key().sameAs(key)) {
        Standing standing = block.matched.get(row) ? Standing.MATCHED : Standing.ALONE;
        Stored stored = Stored.copyOf(cursor.row(), standing, 0);
        page.add(Page.position(partition, block.id, row), stored, cursor.row().cells.size());
      }
    }
  }

  private Map<Long, BitSet> suspects(Key key, Page<Stored> page) {
    Suspects suspects = new Suspects();
    Set<Long> buckets = new HashSet<>();
    long firstId = Long.MAX_VALUE;
    long work = 0;
    for (BufferedBlock block : buffer.blocks().all()) {
      if (firstId == Long.MAX_VALUE && page.hasPassed(Page.endOf(partition, block.id))) {
        continue;
      }
      firstId = Math.min(firstId, block.id);
      long first = Math.floorDiv(block.earliest, window.bucketMicros());
      long last = Math.floorDiv(block.latest, window.bucketMicros());
      if (block.open > 0 && last - first >= block.rows) {
        suspects.of(block.id).set(0, block.rows);
      } else if (block.open > 0) {
        for (long bucket = first; bucket <= last; bucket++, work++) {
          buckets.add(bucket);
        }
      }
      if (work >= Page.MOST_ROWS_READ) {
        page.endAt(Page.endOf(partition, block.id));
        break;
      }
    }
    LongList probes = new LongList();
    for (long bucket : buckets) {
      probes.add(LongList.pair(window.slotHash(key.hash(), bucket * window.bucketMicros()), 0));
    }
    probeRuns(probes, firstId, suspects, page);
    probeIndex(probes, suspects);
    return suspects.rows.tailMap(firstId);
  }

  /** Runs are in the order of their blocks, so the page can end where reading them does. */
  private void probeRuns(LongList probes, long firstId, Suspects suspects, Page<Stored> page) {
    long[] lastId = {firstId};
    SortedRun.Candidates collect =
        (blockId, row, probe) -> {
          if (blockId >= firstId) {
            suspects.add(blockId, row);
            lastId[0] = Math.max(lastId[0], blockId);
          }
        };
    BooleanSupplier enough = () -> suspects.count >= Page.MOST_ROWS_READ;
    Span always = new Span(Long.MIN_VALUE, Long.MAX_VALUE);
    buffer.blocks().runs().merge(probes, always, firstId, collect, enough);
    if (enough.getAsBoolean()) {
      page.endAt(Page.endOf(partition, lastId[0]));
    }
  }

  private void probeIndex(LongList probes, Suspects suspects) {
    RowIndex index = buffer.blocks().index();
    for (int i = 0; i < probes.size(); i++) {
      for (int entry = index.first(LongList.first(probes.get(i)));
          entry != RowIndex.END;
          entry = index.next(entry)) {
        suspects.add(index.block(entry).id, index.row(entry));
      }
    }
  }
}
