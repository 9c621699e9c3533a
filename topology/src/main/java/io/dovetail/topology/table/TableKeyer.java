package io.dovetail.topology.table;

import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Side;
import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.operator.Receiver;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Senders;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table by its own key, and passes on only what changes for the join: a row's newest
 * version under its join key, and an erasure under the join key that it had before.
 *
 * <p>With orders joined on their customer: order 1 for customer 7 sends (7, order 1); its update to
 * customer 8 erases (7, order 1) and sends (8, order 1); its delete erases that. Nothing is
 * buffered.
 */
public final class TableKeyer implements Receiver {
  private final Table table;
  private final Table.Reader reader;
  private final Deletions deletions;
  private final Senders senders;
  private final EntryTarget target;
  private final ByteWriter out = new ByteWriter();

  public TableKeyer(TaskContext context, LookupJoin join) {
    Owner owner = Owner.of(join, Side.RIGHT);
    Scan scan = join.master().scan();
    table = new Table(context.shelf(owner, "entries"), context.lease());
    reader = table.reader();
    deletions = new Deletions(context, owner, table);
    senders = context.senders(join, Side.RIGHT, context.layout().readingOf(scan).partitions());
    target = EntryTarget.toJoin(context, join);
    context.holdings().addTable(join, Side.RIGHT, new TableContents(new Master(table, senders)));
  }

  @Override
  public void receive(Message kind, ByteReader body) {
    if (kind.isMark()) {
      senders.accept(body);
      return;
    }
    while (body.remaining() > 0) {
      apply(TableEntry.of(body.readSized()));
    }
  }

  @Override
  public void flush() {
    target.flush();
  }

  @Override
  public boolean advance() {
    deletions.advance(senders.progress());
    return target.advance(senders.progress());
  }

  private void apply(TableEntry entry) {
    Current before = current(entry.key());
    table.apply(entry.bytes());
    deletions.note(entry);
    Current after = current(entry.key());
    if (before != null && (after == null || !after.joinKey().sameAs(before.joinKey()))) {
      send(entry.key(), before, TableEntry.State.ERASED);
    }
    if (after != null && (before == null || !after.row().equals(before.row()))) {
      send(entry.key(), after, TableEntry.State.PRESENT);
    }
  }

  /** A row as it stands; {@code row} spans its join key and its cells. */
  private record Current(Key joinKey, ByteBuffer row, int cellsStart) {}

  private @Nullable Current current(Key primaryKey) {
    TableEntry entry = reader.first(primaryKey);
    if (entry == null) {
      return null;
    }
    ByteReader in = entry.cells(new ByteReader());
    ByteBuffer row = ByteBuffer.wrap(in.array(), in.position(), in.remaining());
    Key joinKey = new Key();
    joinKey.read(in);
    return new Current(joinKey, row, in.position());
  }

  private void send(Key primaryKey, Current current, TableEntry.State state) {
    TableEntry.write(out, current.joinKey(), primaryKey, TableEntry.Order.AS_SENT, state);
    if (state == TableEntry.State.PRESENT) {
      byte[] bytes = current.row().array();
      out.writeBytes(bytes, current.cellsStart(), bytes.length - current.cellsStart());
    }
    target.accept(current.joinKey(), out);
  }
}
