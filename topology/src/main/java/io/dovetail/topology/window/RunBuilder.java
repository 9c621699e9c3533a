package io.dovetail.topology.window;

import io.dovetail.topology.block.LongList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects the rows of some blocks for a {@link SortedRun}, and passes over those of any other. */
final class RunBuilder {
  private static final int NOT_IN_RUN = -1;

  private final List<BufferedBlock> blocks;
  private final Map<Long, Integer> firstPositions = new HashMap<>();
  private final LongList rows;

  /** The blocks are in the order of their ids. */
  RunBuilder(List<BufferedBlock> blocks) {
    this.blocks = blocks;
    int position = 0;
    for (BufferedBlock block : blocks) {
      firstPositions.put(block.id, position);
      position += block.rows;
    }
    rows = new LongList(position);
  }

  /** Where a block's rows start in the run, to be given to {@link #add}. */
  int startOf(long blockId) {
    return firstPositions.getOrDefault(blockId, NOT_IN_RUN);
  }

  void add(int hash, int blockStart, int row) {
    if (blockStart != NOT_IN_RUN) {
      rows.add(LongList.pair(hash, blockStart + row));
    }
  }

  List<BufferedBlock> blocks() {
    return blocks;
  }

  /** Pairs of hash and position. */
  LongList sortedRows() {
    rows.sort();
    return rows;
  }
}
