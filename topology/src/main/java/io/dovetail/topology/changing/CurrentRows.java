package io.dovetail.topology.changing;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.hold.BlockQueue;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.state.Formats;
import io.dovetail.topology.table.Deletions;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The newest version of each row of a changing table, in whatever order its changes arrive.
 *
 * <p>A row is kept until it is deleted. Where an older version may still be on its way, the delete
 * is kept in its place, and is forgotten once the table has been read to an hour after it.
 */
final class CurrentRows {
  /** How the versions of a row are ordered. */
  enum Order {
    /**
     * From a topic: by arrival within a partition, and by rank, the record's timestamp, between the
     * last ones of each partition.
     */
    OF_SOURCE,
    /** From a join: by rank, and then by arrival, since one rank comes from one task. */
    BY_RANK,
    /** From the row's {@link RowKeeper}: by arrival. */
    AS_SENT
  }

  /**
   * The effect of a change.
   *
   * @param before null if the row was not present
   * @param wasKnown whether it was present, or is remembered as deleted
   */
  record Update(@Nullable Change before, @Nullable Change after, boolean wasKnown) {
    boolean changesNothing() {
      if (before == null || after == null) {
        return before == null && after == null;
      }
      return before.hasCellsOf(after) && before.key().sameAs(after.key());
    }
  }

  private static final Comparator<Change> NEWEST_FIRST =
      Comparator.comparingLong(Change::rank).thenComparingInt(Change::partition).reversed();

  private final TaskContext context;
  private final Order order;
  private final RowStore store;

  /** Each block: version | wall time | the deletes of that time. */
  private final BlockQueue deletes;

  private @Nullable ByteWriter newDeletes;
  private long oldestDeleteMillis = Progress.NOT_YET;

  CurrentRows(TaskContext context, Owner owner, Order order, Address address) {
    this.context = context;
    this.order = order;
    store = new RowStore(context, owner, address);
    deletes = new BlockQueue(context.shelf(owner, "deletes"));
  }

  RowStore store() {
    return store;
  }

  /** A row that stays present keeps its count of partners. */
  Update apply(Change change) {
    Change stored = store.find(change);
    Change before = stored != null && stored.isPresent() ? stored : null;
    if (order == Order.BY_RANK && stored != null && change.rank() < stored.rank()) {
      return new Update(before, before, true);
    }
    Change newest = order == Order.OF_SOURCE && stored != null ? newest(stored, change) : change;
    if (newest.isPresent()) {
      newest = newest.withPartners(before == null ? 0 : before.partners());
      store.put(newest);
    } else if (order == Order.AS_SENT) {
      store.put(newest.as(Change.State.FORGOTTEN));
    } else {
      store.put(newest);
      noteDelete(newest);
    }
    return new Update(before, newest.isPresent() ? newest : null, stored != null);
  }

  void flush() {
    store.flush();
    closeDeletes();
  }

  /** Uses what is left of a step to forget old deletes, given how far the table has arrived. */
  void forgetDeletes(Progress table) {
    while (store.isRestored()
        && !table.hasEnded()
        && !deletes.isEmpty()
        && !context.quota().isSpent()
        && isOld(oldestDeleteMillis, table)) {
      byte[] block = deletes.get(deletes.first());
      ByteReader in = Formats.reader(block);
      oldestDeleteMillis = in.readLong();
      if (isOld(oldestDeleteMillis, table)) {
        while (in.remaining() > 0) {
          forget(new Change(in));
        }
        deletes.removeFirst(block);
      }
    }
  }

  private static boolean isOld(long deletedAtMillis, Progress table) {
    return deletedAtMillis + Deletions.KEPT_MILLIS < table.freshAsOfMillis();
  }

  private void forget(Change delete) {
    context.quota().spend(1);
    Change stored = store.find(delete);
    if (stored != null && !stored.isPresent() && stored.rank() == delete.rank()) {
      store.put(delete.as(Change.State.FORGOTTEN));
    }
  }

  /**
   * The other partitions' last versions are kept as rivals, as far as there is room, since a
   * timestamp that goes back within a partition can make one of them the newest.
   */
  private static Change newest(Change stored, Change change) {
    if (!stored.hasRivals() && stored.partition() == change.partition()) {
      return change;
    }
    List<Change> versions = stored.versions();
    versions.removeIf(version -> version.partition() == change.partition());
    versions.add(change);
    versions.sort(NEWEST_FIRST);
    while (versions.size() > 1
        && versions.stream().mapToLong(Change::size).sum() > Message.MAX_ROW_BYTES) {
      versions.remove(versions.size() - 1);
    }
    return versions.get(0).withRivals(versions.subList(1, versions.size()));
  }

  private void noteDelete(Change delete) {
    if (newDeletes == null) {
      newDeletes = Formats.writer();
      newDeletes.writeLong(context.nowMillis());
    }
    delete.writeAs(Change.State.ABSENT, delete.rank(), newDeletes);
    if (newDeletes.size() >= Message.BLOCK_BYTES) {
      closeDeletes();
    }
  }

  private void closeDeletes() {
    if (newDeletes != null) {
      deletes.add(newDeletes.toArray());
      newDeletes = null;
    }
  }
}
