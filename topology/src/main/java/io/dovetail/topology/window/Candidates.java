package io.dovetail.topology.window;

import io.dovetail.topology.block.LongList;
import io.dovetail.topology.block.Prefetch;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;

/** The stored rows whose hashes agree with those of some arriving rows. Reused. */
final class Candidates {
  /** Takes an arriving row and a stored one. */
  interface Meeting {
    void meet(int row, BufferedBlock block, BufferedBlock.Contents contents, int storedRow);
  }

  private static final int ROW_BITS = 24;

  private final Window window;
  private final Blocks blocks;
  private final LongList probes = new LongList();

  /** Pairs of an entry of the index and an arriving row. */
  private final LongList inMemory = new LongList();

  /** By block id, pairs of a stored row and an arriving one. */
  private final NavigableMap<Long, LongList> byBlock = new TreeMap<>();

  private int size;

  Candidates(Window window, Blocks blocks) {
    this.window = window;
    this.blocks = blocks;
  }

  /** Orders all stored rows, in memory or not: newer blocks come later. */
  static long position(long blockId, int row) {
    return blockId << ROW_BITS | row;
  }

  int size() {
    return size;
  }

  /**
   * Finds those of an arrival's first rows; or gives up, returning false, once past {@code most}.
   */
  boolean gather(Arrival arrival, int rows, int most) {
    start(arrival, rows);
    RowIndex index = blocks.index();
    for (int i = 0; i < probes.size() && size <= most; i++) {
      if (i % Prefetch.ROWS == 0) {
        index.prefetch(probes, i);
      }
      int row = LongList.second(probes.get(i));
      for (int entry = index.first(LongList.first(probes.get(i)));
          entry != RowIndex.END;
          entry = index.next(entry)) {
        inMemory.add(LongList.pair(entry, row));
        size++;
      }
    }
    if (size <= most) {
      blocks.runs().merge(probes, reachOf(arrival), 0, this::add, () -> size > most);
    }
    return size <= most;
  }

  /**
   * Finds at most {@code most} for an arrival of one row: the first after a position.
   *
   * @return the position of the last, if there may be more
   */
  OptionalLong gatherAfter(Arrival arrival, long position, int most) {
    start(arrival, 1);
    LongList positions = new LongList();
    SortedRun.Candidates collect =
        (blockId, storedRow, row) -> {
          if (position(blockId, storedRow) > position) {
            positions.add(position(blockId, storedRow));
          }
        };
    blocks
        .runs()
        .merge(
            probes, reachOf(arrival), position >> ROW_BITS, collect, () -> positions.size() > most);
    RowIndex index = blocks.index();
    boolean runsAreDone = positions.size() <= most;
    for (int i = 0; runsAreDone && i < probes.size(); i++) {
      for (int entry = index.first(LongList.first(probes.get(i)));
          entry != RowIndex.END;
          entry = index.next(entry)) {
        if (index.block(entry).contents != null) {
          collect.accept(index.block(entry).id, index.row(entry), 0);
        }
      }
    }
    positions.sort();
    for (int i = 0; i < Math.min(most, positions.size()); i++) {
      add(positions.get(i) >> ROW_BITS, (int) positions.get(i) & ((1 << ROW_BITS) - 1), 0);
    }
    return positions.size() > most
        ? OptionalLong.of(positions.get(most - 1))
        : OptionalLong.empty();
  }

  /** Reads each block that is not in memory once. */
  void forEach(Meeting meeting) {
    RowIndex index = blocks.index();
    for (int i = 0; i < inMemory.size(); i++) {
      if (i % Prefetch.ROWS == 0) {
        prefetchRows(index, i);
      }
      int entry = LongList.first(inMemory.get(i));
      BufferedBlock block = index.block(entry);
      if (block.contents != null) {
        meeting.meet(LongList.second(inMemory.get(i)), block, block.contents, index.row(entry));
      }
    }
    byBlock.forEach(
        (id, pairs) -> {
          BufferedBlock block = blocks.find(id);
          if (block != null) {
            BufferedBlock.Contents contents = blocks.contents(block);
            for (int i = 0; i < pairs.size(); i++) {
              long pair = pairs.get(i);
              meeting.meet(LongList.second(pair), block, contents, LongList.first(pair));
            }
          }
        });
  }

  private void prefetchRows(RowIndex index, int from) {
    int read = 0;
    for (int i = from; i < Math.min(from + Prefetch.ROWS, inMemory.size()); i++) {
      int entry = LongList.first(inMemory.get(i));
      BufferedBlock.Contents contents = index.block(entry).contents;
      if (contents != null) {
        read += contents.bytes()[contents.starts()[index.row(entry)]];
      }
    }
    Prefetch.keep(read);
  }

  private void start(Arrival arrival, int rows) {
    inMemory.clear();
    byBlock.clear();
    probes.clear();
    size = 0;
    for (int row = 0; row < rows; row++) {
      long time = arrival.time(row);
      if (time != Window.NEVER_MATCHES) {
        // A bucket is wider than the bound, so the partners are in one bucket or two.
        int first =
            window.slotHash(arrival.keyHash(row), window.firstPartner(arrival.side(), time));
        int last = window.slotHash(arrival.keyHash(row), window.lastPartner(arrival.side(), time));
        probes.add(LongList.pair(first, row));
        if (last != first) {
          probes.add(LongList.pair(last, row));
        }
      }
    }
  }

  private Span reachOf(Arrival arrival) {
    return new Span(
        window.firstPartner(arrival.side(), arrival.earliest()),
        window.lastPartner(arrival.side(), arrival.latest()));
  }

  private void add(long blockId, int storedRow, int row) {
    byBlock.computeIfAbsent(blockId, unused -> new LongList()).add(LongList.pair(storedRow, row));
    size++;
  }
}
