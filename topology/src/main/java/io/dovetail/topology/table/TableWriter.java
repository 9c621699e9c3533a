package io.dovetail.topology.table;

import io.dovetail.planner.eval.Condition;
import io.dovetail.planner.eval.ExpressionException;
import io.dovetail.planner.eval.Expressions;
import io.dovetail.planner.eval.Projection;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.TableInput;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.serdes.row.Row;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.operator.Conditions;
import io.dovetail.topology.operator.DeadLetters;
import io.dovetail.topology.operator.EventTimes;
import io.dovetail.topology.operator.KeyEncoder;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Variables;
import io.dovetail.topology.source.ScanTarget;
import java.util.Objects;

/**
 * Turns a table's source rows and deletes into entries. An entry is keyed for the stage that it
 * goes to: by the join key, or by the table's own key with the join key ahead of its cells.
 */
public final class TableWriter implements ScanTarget {
  private static final Key NO_KEY = Key.of(new byte[0]);

  private final Owner owner;
  private final boolean viaKeying;
  private final boolean keysAreShared;
  private final KeyEncoder primaryKeys;
  private final KeyEncoder joinKeys;
  private final Condition filter;
  private final Projection columns;
  private final EntryTarget target;
  private final DeadLetters deadLetters;
  private final Variables.Variable applied;
  private final Variables.Variable filtered;
  private final ByteWriter entry = new ByteWriter();
  private final Scan scan;
  private final boolean versioned;

  public TableWriter(TaskContext context, LookupJoin join) {
    TableInput table = join.master();
    owner = Owner.of(table.scan());
    viaKeying = context.layout().keyingOf(join).isPresent() && join.asOfScan() == null;
    keysAreShared = table.joinedOn() != TableInput.JoinedOn.WHOLE_KEY;
    primaryKeys = KeyEncoder.ofPrimaryKey(table);
    joinKeys = KeyEncoder.of(join, Side.RIGHT);
    filter = Conditions.orAlways(table.filter());
    columns = Expressions.projection(table.columns());
    target = EntryTarget.fromSource(context, join);
    deadLetters = context.deadLetters();
    applied = context.variable(owner, Measure.APPLIED);
    filtered = context.variable(owner, Measure.FILTERED);
    scan = table.scan();
    versioned = join.asOfScan() != null;
  }

  @Override
  public void accept(StreamRow row, long timestamp, boolean deleted) {
    long time = versioned ? row.timeMicros[scan.id()] : 0;
    if (time == StreamRow.NO_TIME) {
      filtered.add(1);
      return;
    }
    int nanos = versioned && !deleted ? nanosOf(row) : 0;
    TableEntry.Order order = new TableEntry.Order(time, nanos, row.partition, timestamp);
    try {
      if (deleted || !filter.test(row.cells)) {
        sendAbsent(row.cells, order);
        (deleted ? applied : filtered).add(1);
      } else if (sendPresent(row, order)) {
        applied.add(1);
      }
    } catch (ExpressionException e) {
      deadLetters.reject(owner, row, DeadLetters.Reason.EXPRESSION, e.getMessage());
    }
  }

  @Override
  public void flush() {
    target.flush();
  }

  @Override
  public boolean advance(Progress progress) {
    return target.advance(progress);
  }

  private int nanosOf(StreamRow row) {
    int field = Objects.requireNonNull(scan.timeField());
    return EventTimes.nanosPastMicro(row.cells, field, scan.fields().get(field).type());
  }

  /** Returns false if the row is a dead letter instead. */
  private boolean sendPresent(StreamRow row, TableEntry.Order order) {
    Key joinKey = joinKeys.encode(row.cells);
    if (joinKey.isAbsent()) {
      sendAbsent(row.cells, order);
      return true;
    }
    Key key = start(row.cells, joinKey, order, TableEntry.State.PRESENT);
    if (viaKeying) {
      joinKey.write(entry);
    }
    columns.apply(row.cells).pack(entry);
    if (entry.size() > Message.MAX_ROW_BYTES) {
      deadLetters.reject(owner, row, DeadLetters.Reason.TOO_LARGE, Message.ROW_TOO_LARGE);
      return false;
    }
    target.accept(key, entry);
    return true;
  }

  /** Hides the row's earlier versions. Where its key gives no join key, none was ever stored. */
  private void sendAbsent(Row cells, TableEntry.Order order) {
    Key joinKey;
    try {
      joinKey = viaKeying ? NO_KEY : joinKeys.encode(cells);
    } catch (ExpressionException noJoinKey) {
      return;
    }
    if (!joinKey.isAbsent()) {
      target.accept(start(cells, joinKey, order, TableEntry.State.ABSENT), entry);
    }
  }

  /** Starts the entry and returns its key. */
  private Key start(Row cells, Key joinKey, TableEntry.Order order, TableEntry.State state) {
    Key key = viaKeying ? primaryKeys.encode(cells) : joinKey;
    Key identity = keysAreShared && !viaKeying ? primaryKeys.encode(cells) : NO_KEY;
    TableEntry.write(entry, key, identity, order, state);
    return key;
  }
}
