package io.dovetail.topology.window;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.LongList;
import io.dovetail.topology.state.Formats;
import io.dovetail.topology.state.Shelf;
import java.util.Arrays;
import java.util.List;

/**
 * The rows of some blocks that have left memory, sorted by {@link Window#slotHash}. The blocks stay
 * in the store as they are, and the run lists their rows in pages; in memory are only a filter and
 * the last hash of each page.
 *
 * <pre>
 * header: version | blocks | each block's id and rows | pages | each page's last hash | filter
 * page:   version | 8 bytes a row: its hash, and its position counted through the run's blocks
 * </pre>
 */
final class SortedRun {
  /** Keeps a merge short, and a header with its filter below the limit of a changelog's records. */
  static final int MAX_WEIGHT = 1 << 21;

  /** A block takes as much of a header as this many rows. */
  static final int BLOCK_WEIGHT = 8;

  private static final int ROWS_PER_PAGE = 512;

  /** Takes a row that has the hash of a probe. */
  interface Candidates {
    void accept(long blockId, int row, int probe);
  }

  final long id;
  final long[] blockIds;
  private final int[] firstPositions;
  private final int rows;
  private final int[] lastHashes;
  private final BloomFilter filter;

  SortedRun(long id, byte[] header) {
    ByteReader in = Formats.reader(header);
    this.id = id;
    blockIds = new long[in.readInt()];
    firstPositions = new int[blockIds.length];
    int position = 0;
    for (int block = 0; block < blockIds.length; block++) {
      blockIds[block] = in.readLong();
      firstPositions[block] = position;
      position += in.readInt();
    }
    rows = position;
    lastHashes = new int[in.readInt()];
    Arrays.setAll(lastHashes, page -> in.readInt());
    filter = new BloomFilter(in);
  }

  /**
   * Stores a run's pages and returns its header.
   *
   * @param rows pairs of hash and position, sorted
   */
  static byte[] write(long id, List<BufferedBlock> blocks, LongList rows, Shelf pages) {
    ByteWriter header = Formats.writer();
    header.writeLong(blocks.size());
    for (BufferedBlock block : blocks) {
      header.writeLong(block.id);
      header.writeLong(block.rows);
    }
    header.writeLong((rows.size() + ROWS_PER_PAGE - 1) / ROWS_PER_PAGE);
    BloomFilter filter = new BloomFilter(rows.size());
    ByteWriter page = new ByteWriter();
    for (int first = 0; first < rows.size(); first += ROWS_PER_PAGE) {
      int end = Math.min(rows.size(), first + ROWS_PER_PAGE);
      Formats.start(page);
      for (int row = first; row < end; row++) {
        page.writeFixedLong(rows.get(row));
        filter.add(LongList.first(rows.get(row)));
      }
      pages.put(Shelf.key(id, first / ROWS_PER_PAGE), page.toArray());
      header.writeLong(LongList.first(rows.get(end - 1)));
    }
    filter.write(header);
    return header.toArray();
  }

  /**
   * Merges sorted probes with the run, reading each page at most once.
   *
   * @param probes pairs of hash and probe, sorted
   * @param filterBits {@link BloomFilter#bitsOf} each
   */
  void merge(LongList probes, LongList filterBits, Shelf pages, Candidates candidates) {
    LongList passed = new LongList();
    for (int i = 0; i < probes.size(); i++) {
      if (filter.mayHold(LongList.first(probes.get(i)), filterBits.get(i))) {
        passed.add(probes.get(i));
      }
    }
    int probe = 0;
    for (int page = 0; page < lastHashes.length && probe < passed.size(); page++) {
      if (LongList.first(passed.get(probe)) <= lastHashes[page]) {
        probe = mergePage(pages.get(Shelf.key(id, page)), passed, probe, candidates);
      }
    }
  }

  void copyTo(RunBuilder builder, Shelf pages) {
    int[] starts = Arrays.stream(blockIds).mapToInt(builder::startOf).toArray();
    for (int page = 0; page < lastHashes.length; page++) {
      for (ByteReader in = Formats.reader(pages.get(Shelf.key(id, page))); in.remaining() > 0; ) {
        long row = in.readFixedLong();
        int block = blockAt(LongList.second(row));
        builder.add(
            LongList.first(row), starts[block], LongList.second(row) - firstPositions[block]);
      }
    }
  }

  int rows() {
    return rows;
  }

  long weight() {
    return rows + (long) BLOCK_WEIGHT * blockIds.length;
  }

  long lastBlockId() {
    return blockIds[blockIds.length - 1];
  }

  BloomFilter filter() {
    return filter;
  }

  void delete(Shelf pages) {
    for (int page = 0; page < lastHashes.length; page++) {
      pages.delete(Shelf.key(id, page));
    }
  }

  long heapBytes() {
    return filter.heapBytes() + 4L * lastHashes.length + 12L * blockIds.length;
  }

  private int blockAt(int position) {
    int found = Arrays.binarySearch(firstPositions, position);
    return found >= 0 ? found : -found - 2;
  }

  /** Returns the first probe that the next page may still have rows for. */
  private int mergePage(byte[] page, LongList probes, int from, Candidates candidates) {
    int probe = from;
    for (ByteReader in = Formats.reader(page); in.remaining() > 0 && probe < probes.size(); ) {
      long row = in.readFixedLong();
      int hash = LongList.first(row);
      while (probe < probes.size() && LongList.first(probes.get(probe)) < hash) {
        probe++;
      }
      for (int same = probe;
          same < probes.size() && LongList.first(probes.get(same)) == hash;
          same++) {
        int position = LongList.second(row);
        int block = blockAt(position);
        candidates.accept(
            blockIds[block], position - firstPositions[block], LongList.second(probes.get(same)));
      }
    }
    return probe;
  }
}
