package io.dovetail.topology.window;

import io.dovetail.topology.block.LongList;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Variables;
import io.dovetail.topology.state.Shelf;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * The part of a buffer that has left memory, oldest run first. Runs of like size are merged, so
 * that a probe has few filters to pass. A run is deleted with the last of its blocks.
 */
final class SortedRuns {
  private static final int RUNS_PER_MERGE = 4;

  /** A run, with the span of its rows' times. */
  private record Spanned(SortedRun run, Span span) {}

  private final Shelf headers;
  private final Shelf pages;
  private final Map<Long, BufferedBlock> blocks;
  private final List<SortedRun> unspanned = new ArrayList<>();
  private final List<Spanned> runs = new ArrayList<>();
  private final LongList filterBits = new LongList();
  private final Variables.Variable written;

  /** Opens the stored runs over the buffer's live {@code blocks}, which it goes on to read. */
  SortedRuns(TaskContext context, Owner owner, Map<Long, BufferedBlock> blocks) {
    this.headers = context.shelf(owner, "runs");
    this.pages = context.shelf(owner, "pages");
    this.written = context.variable(owner, Measure.SORTED_RUNS);
    this.blocks = blocks;
    headers.forEach((key, header) -> unspanned.add(new SortedRun(Shelf.number(key), header)));
    unspanned.sort(Comparator.comparingLong(SortedRun::lastBlockId));
  }

  /** Blocks leave memory oldest first, so every block up to this id is in a run. */
  long lastBlockId() {
    return unspanned.isEmpty() ? -1 : unspanned.get(unspanned.size() - 1).lastBlockId();
  }

  /** Finishes opening, once the buffer has its blocks. */
  void blocksRestored() {
    unspanned.forEach(run -> runs.add(spanned(run)));
    unspanned.clear();
  }

  /** Makes a run of blocks that are in {@code index}, given in the order of their ids. */
  void write(List<BufferedBlock> leaving, RowIndex index) {
    RunBuilder builder = new RunBuilder(leaving);
    long blockId = -1;
    int start = 0;
    for (int entry = 0; entry < index.size(); entry++) {
      if (index.block(entry).id != blockId) {
        blockId = index.block(entry).id;
        start = builder.startOf(blockId);
      }
      builder.add(index.hash(entry), start, index.row(entry));
    }
    runs.add(store(builder));
    mergeNewest();
  }

  /**
   * Merges a batch of probes with each run in turn, until told that it is {@code enough}.
   *
   * @param probes pairs of hash and probe, which it sorts
   * @param reach the times that partners can have
   * @param firstBlockId runs that end before this block are passed over
   */
  void merge(
      LongList probes,
      Span reach,
      long firstBlockId,
      SortedRun.Candidates candidates,
      BooleanSupplier enough) {
    filterBits.clear();
    for (int i = 0; i < runs.size() && !enough.getAsBoolean(); i++) {
      SortedRun run = runs.get(i).run();
      if (runs.get(i).span().overlaps(reach) && run.lastBlockId() >= firstBlockId) {
        prepare(probes);
        run.merge(probes, filterBits, pages, candidates);
      }
    }
  }

  void deleteEmptied() {
    for (Iterator<Spanned> each = runs.iterator(); each.hasNext(); ) {
      SortedRun run = each.next().run();
      if (!blocks.containsKey(run.lastBlockId()) && liveBlocks(run).findAny().isEmpty()) {
        delete(run);
        each.remove();
      }
    }
  }

  /** Halves the finest filter, trading reads for memory. Returns false if none can be. */
  boolean coarsenFilter() {
    Optional<BloomFilter> finest =
        runs.stream()
            .map(spanned -> spanned.run().filter())
            .filter(BloomFilter::canHalve)
            .min(Comparator.comparingInt(BloomFilter::halvings));
    finest.ifPresent(BloomFilter::halve);
    return finest.isPresent();
  }

  long heapBytes() {
    return runs.stream().mapToLong(spanned -> spanned.run().heapBytes()).sum();
  }

  /** Merges the newest runs while the last few are alike in size, as far as a run may grow. */
  private void mergeNewest() {
    while (runs.size() >= RUNS_PER_MERGE) {
      int first = runs.size() - RUNS_PER_MERGE;
      if (runs.get(first).run().rows() > 2L * runs.get(runs.size() - 1).run().rows()) {
        return;
      }
      int end = first;
      for (long weight = 0; end < runs.size(); end++) {
        weight += runs.get(end).run().weight();
        if (weight > SortedRun.MAX_WEIGHT) {
          break;
        }
      }
      if (end - first < 2) {
        return;
      }
      List<Spanned> merging = runs.subList(first, end);
      RunBuilder builder =
          new RunBuilder(merging.stream().flatMap(each -> liveBlocks(each.run())).toList());
      for (Spanned each : merging) {
        each.run().copyTo(builder, pages);
        delete(each.run());
      }
      merging.clear();
      runs.add(first, store(builder));
    }
  }

  private Spanned store(RunBuilder builder) {
    long id = written.next();
    byte[] header = SortedRun.write(id, builder.blocks(), builder.sortedRows(), pages);
    headers.put(Shelf.key(id), header);
    return spanned(new SortedRun(id, header));
  }

  private void delete(SortedRun run) {
    run.delete(pages);
    headers.delete(Shelf.key(run.id));
  }

  private void prepare(LongList probes) {
    if (filterBits.size() == 0) {
      probes.sort();
      for (int i = 0; i < probes.size(); i++) {
        filterBits.add(BloomFilter.bitsOf(LongList.first(probes.get(i))));
      }
    }
  }

  private Stream<BufferedBlock> liveBlocks(SortedRun run) {
    return Arrays.stream(run.blockIds).mapToObj(blocks::get).filter(Objects::nonNull);
  }

  private Spanned spanned(SortedRun run) {
    return new Spanned(
        run,
        new Span(
            liveBlocks(run).mapToLong(block -> block.earliest).min().orElse(Long.MAX_VALUE),
            liveBlocks(run).mapToLong(block -> block.latest).max().orElse(Long.MIN_VALUE)));
  }
}
