package io.dovetail.topology.table;

import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Side;
import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.operator.EventTimes;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Variables;
import io.dovetail.topology.state.Formats;
import io.dovetail.topology.state.Shelf;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Erases the versions of an as-of table that no look-up will see again. Each block of versions
 * leaves a note of its rows under its latest time. Once look-ups and the table have both passed
 * that time, each of those rows keeps only its valid version, or nothing if that is a delete.
 *
 * <p>With rates from 3 and 7, the one from 3 goes when no order before 7 is held or can come.
 */
public final class OldVersions {
  private static final int NOTES_PER_STEP = 16;

  private final TaskContext context;
  private final Table table;

  /** By time and number; each holds keys and identities. */
  private final Shelf notes;

  private final Variables.Variable nextNote;
  private final ByteWriter rows = Formats.writer();
  private long latestMicros = Progress.NOT_YET;

  /** No note is earlier, which saves scanning the store over those that were deleted. */
  private long firstNoteMicros = Progress.NOT_YET;

  public OldVersions(TaskContext context, LookupJoin join, Table table) {
    Owner owner = Owner.of(join, Side.RIGHT);
    this.context = context;
    this.table = table;
    this.notes = context.shelf(owner, "versions");
    this.nextNote = context.variable(owner, Measure.NEXT_ID);
  }

  /** Notes an entry that has been applied to the table. */
  public void note(TableEntry entry) {
    entry.key().write(rows);
    entry.identity().write(rows);
    // A version stamped far ahead must not keep those of its whole block.
    latestMicros =
        Math.max(
            latestMicros, Math.min(entry.timeMicros(), EventTimes.ofMillis(context.nowMillis())));
  }

  public void endBlock() {
    if (latestMicros != Progress.NOT_YET) {
      notes.put(Shelf.key(sortable(latestMicros), nextNote.next()), rows.toArray());
      firstNoteMicros = Math.min(firstNoteMicros, latestMicros);
      Formats.start(rows);
      latestMicros = Progress.NOT_YET;
    }
  }

  /** Erases some of what is not valid at or after a time, and tells each erasure with its key. */
  public void eraseBefore(long timeMicros, BiConsumer<Key, byte[]> erased) {
    if (timeMicros <= firstNoteMicros) {
      return;
    }
    List<byte[]> due = new ArrayList<>();
    byte[] from = Shelf.key(sortable(firstNoteMicros));
    firstNoteMicros = Progress.FOR_EVER;
    notes.scan(
        Table.START,
        from,
        (key, value) -> {
          long time = sortable(Shelf.number(key));
          if (time < timeMicros && due.size() < NOTES_PER_STEP) {
            return due.add(key);
          }
          firstNoteMicros = time;
          return false;
        });
    int budget = Table.MOST_PRUNED;
    for (byte[] note : due) {
      budget = prune(Formats.reader(notes.get(note)), timeMicros, erased, budget);
      if (budget <= 0) {
        firstNoteMicros = sortable(Shelf.number(note));
        return;
      }
      notes.delete(note);
    }
  }

  /** Returns what is left of a budget of erasures. With none left, the note may not be done. */
  private int prune(ByteReader in, long timeMicros, BiConsumer<Key, byte[]> erased, int budget) {
    Set<ByteBuffer> seen = new HashSet<>();
    Key key = new Key();
    Key identity = new Key();
    int left = budget;
    while (in.remaining() > 0 && left > 0) {
      int start = in.position();
      key.read(in);
      identity.read(in);
      if (seen.add(ByteBuffer.wrap(in.array(), start, in.position() - start))) {
        List<byte[]> erasures = table.prune(key, identity, timeMicros - 1, true);
        erasures.forEach(erasure -> erased.accept(key, erasure));
        left -= erasures.size();
      }
    }
    return left;
  }

  /** Makes signed times sort as unsigned bytes, and is its own inverse. */
  private static long sortable(long time) {
    return time ^ Long.MIN_VALUE;
  }
}
