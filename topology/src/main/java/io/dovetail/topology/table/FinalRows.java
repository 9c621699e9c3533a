package io.dovetail.topology.table;

import io.dovetail.planner.plan.Scan;
import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.serdes.row.Row;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.block.RowFormat;
import io.dovetail.topology.operator.Operator;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.operator.Receiver;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Senders;
import io.dovetail.topology.progress.Variables;
import io.dovetail.topology.state.Formats;
import io.dovetail.topology.state.Shelf;
import java.util.ArrayList;
import java.util.List;

/**
 * One partition of a table that a bounded run reads as rows. It keeps the latest version of each
 * key until the table has ended, and then emits those that are not deletes, in steps.
 *
 * <p>A record that was replaced, and a delete, count as applied. A row that is emitted is counted
 * by the join that it enters.
 */
public final class FinalRows implements Receiver {
  private static final int ENTRIES_PER_PAGE = 1_000;
  private static final byte[] KEY = {};

  private final Shelf entries;
  private final Table table;
  private final Table.Reader reader;
  private final Senders senders;
  private final RowFormat format;
  private final ByteReader cells = new ByteReader();
  private final Quota quota;
  private final int scans;
  private final Operator next;
  private final Variables.Variable applied;
  private final Variables.Variable ended;

  /** Holds the last key that has been emitted, after a version. */
  private final Shelf emitted;

  public FinalRows(TaskContext context, Scan scan, Operator next) {
    Owner owner = Owner.of(scan);
    int partitions = context.layout().readingOf(scan).partitions();
    this.entries = context.shelf(owner, "entries");
    this.table = new Table(entries, context.lease());
    this.reader = table.reader();
    this.senders = new Senders(context.shelf(owner, "marks"), partitions, context.scans());
    this.format = new RowFormat(context.tree(), scan);
    this.quota = context.quota();
    this.scans = context.scans();
    this.next = next;
    this.applied = context.variable(owner, Measure.APPLIED);
    this.ended = context.variable(owner, Measure.ENDED);
    this.emitted = context.shelf(owner, "emitted");
  }

  @Override
  public void receive(Message kind, ByteReader body) {
    if (kind.isMark()) {
      senders.accept(body);
      return;
    }
    while (body.remaining() > 0) {
      table.apply(body.readSized());
      applied.add(1);
    }
  }

  @Override
  public void flush() {
    next.flush();
  }

  @Override
  public boolean advance() {
    while (senders.progress().hasEnded() && ended.get() == 0 && !quota.isSpent()) {
      emitPage();
    }
    return next.advance(ended.get() == 0 ? Progress.none(scans) : Progress.ended(scans));
  }

  private void emitPage() {
    byte[] last = emitted.find(KEY);
    List<Key> keys = new ArrayList<>();
    entries.scan(
        Table.START,
        last == null ? Table.START : Shelf.past(Formats.reader(last).readSized()),
        (address, entry) -> {
          Key key = TableEntry.of(entry).key();
          if (keys.isEmpty() || !keys.get(keys.size() - 1).sameAs(key)) {
            keys.add(key);
          }
          return keys.size() < Math.min(ENTRIES_PER_PAGE, quota.pairsPerStep());
        });
    if (keys.isEmpty()) {
      ended.set(1);
      return;
    }
    RowFormat.Cursor cursor = format.cursor();
    Row stored = cursor.row().cells;
    for (Key key : keys) {
      TableEntry entry = reader.first(key);
      if (entry != null) {
        // The operators that follow may have replaced the cells.
        cursor.row().cells = stored;
        cursor.moveTo(entry.bytes(), entry.cells(cells).position());
        applied.add(-1);
        next.accept(cursor.row());
      }
    }
    quota.spend(keys.size());
    byte[] packed = keys.get(keys.size() - 1).packed();
    ByteWriter out = Formats.writer();
    out.writeSized(packed, 0, packed.length);
    emitted.put(KEY, out.toArray());
  }
}
