package io.dovetail.topology.table;

import io.dovetail.planner.lineage.SettingColumns;
import io.dovetail.planner.plan.Expr;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.TableInput;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.block.RowFormat;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.operator.DeadLetters;
import io.dovetail.topology.operator.KeyEncoder;
import io.dovetail.topology.operator.Shuffle;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.source.ScanTarget;
import java.util.List;

/** Sends every version of a table's rows, by its key, to the {@link FinalRows} that keeps them. */
public final class FinalRowsWriter implements ScanTarget {
  private static final Key NO_KEY = Key.of(new byte[0]);

  private final Owner owner;
  private final KeyEncoder keys;
  private final RowFormat format;
  private final EntryTarget target;
  private final DeadLetters deadLetters;
  private final ByteWriter entry = new ByteWriter();

  public FinalRowsWriter(TaskContext context, Scan scan) {
    List<Expr> key = SettingColumns.key(scan, context.layout().source(scan));
    owner = Owner.of(scan);
    keys =
        KeyEncoder.ofPrimaryKey(
            new TableInput(scan, key, TableInput.JoinedOn.WHOLE_KEY, null, List.of()));
    format = new RowFormat(context.tree(), scan);
    target =
        new EntryShuffler(new Shuffle(context, context.layout().stageOf(scan), Message.ENTRIES));
    deadLetters = context.deadLetters();
  }

  @Override
  public void accept(StreamRow row, long timestamp, boolean deleted) {
    Key key = keys.encode(row.cells);
    if (key.size() + row.cells.size() > Message.MAX_ROW_BYTES) {
      deadLetters.reject(owner, row, DeadLetters.Reason.TOO_LARGE, Message.ROW_TOO_LARGE);
      return;
    }
    TableEntry.Order order = new TableEntry.Order(0, 0, row.partition, timestamp);
    TableEntry.write(
        entry, key, NO_KEY, order, deleted ? TableEntry.State.ABSENT : TableEntry.State.PRESENT);
    if (!deleted) {
      format.write(NO_KEY, row, entry);
    }
    target.accept(key, entry);
  }

  @Override
  public void flush() {
    target.flush();
  }

  @Override
  public boolean advance(Progress progress) {
    return target.advance(progress);
  }
}
