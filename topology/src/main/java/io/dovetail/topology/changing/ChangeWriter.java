package io.dovetail.topology.changing;

import io.dovetail.planner.eval.Condition;
import io.dovetail.planner.eval.ExpressionException;
import io.dovetail.planner.eval.Expressions;
import io.dovetail.planner.eval.Projection;
import io.dovetail.planner.logical.Exprs;
import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.TableInput;
import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.serdes.row.Row;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.layout.Feed;
import io.dovetail.topology.operator.Conditions;
import io.dovetail.topology.operator.DeadLetters;
import io.dovetail.topology.operator.KeyEncoder;
import io.dovetail.topology.operator.Shuffle;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.source.ScanTarget;
import org.jspecify.annotations.Nullable;

/**
 * Filters and projects the rows of a table's scan or of a join of tables, and sends them as
 * changes: by identity to their {@link RowKeeper}, or by key to a join in which they cannot move.
 */
final class ChangeWriter implements ScanTarget {
  static final Key NO_KEY = Key.of(new byte[0]);

  private final Owner owner;
  private final Side side;
  private final boolean toKeeper;
  private final boolean needsRowsWithNoKey;
  private final KeyEncoder primaryKeys;
  private final @Nullable KeyEncoder joinKeys;
  private final Condition filter;
  private final Projection columns;
  private final Shuffle shuffle;
  private final DeadLetters deadLetters;
  private final Fates fates;
  private final ByteWriter cells = new ByteWriter();
  private final int[] keyColumns;

  ChangeWriter(TaskContext context, Feed feed) {
    TableInput table = feed.table();
    Join join = feed.join();
    owner = Owner.of(table.input());
    side = feed.side();
    toKeeper = feed.needsKeeper();
    needsRowsWithNoKey = !toKeeper || (join != null && join.type().keepsUnmatched(side));
    primaryKeys = KeyEncoder.ofPrimaryKey(table);
    joinKeys = join == null ? null : KeyEncoder.of(join, side);
    filter = Conditions.orAlways(table.filter());
    columns = Expressions.projection(table.columns());
    shuffle = new Shuffle(context, context.layout().stageAfter(feed), Message.rows(side));
    deadLetters = context.deadLetters();
    fates = new Fates(context, feed);
    keyColumns = Exprs.columns(table.primaryKey()).stream().mapToInt(Integer::intValue).toArray();
  }

  /** A source row that is a dead letter leaves the version before it in place. */
  @Override
  public void accept(StreamRow row, long timestamp, boolean deleted) {
    Key identity = primaryKeys.encode(row.cells);
    if (deleted) {
      sendAbsent(identity, timestamp, row, Change.State.ABSENT);
    } else if (isWholeKeyNull(row.cells)) {
      // In the result of an outer join it would look like no row at all.
      deadLetters.reject(owner, row, DeadLetters.Reason.EXPRESSION, "the row's key is null");
    } else {
      sendRow(identity, timestamp, row);
    }
  }

  /** Returns false if the row is a dead letter instead. */
  boolean sendRow(Key identity, long rank, StreamRow row) {
    try {
      if (!filter.test(row.cells)) {
        sendAbsent(identity, rank, row, Change.State.FILTERED);
        return true;
      }
      Key key = keyOf(row.cells, identity);
      if (key.isAbsent()) {
        sendAbsent(identity, rank, row, Change.State.ABSENT);
        return true;
      }
      cells.clear();
      columns.apply(row.cells).pack(cells);
      if ((long) key.size() + identity.size() + cells.size() <= Message.MAX_ROW_BYTES) {
        send(key, identity, Change.State.PRESENT, rank, row);
        return true;
      }
      deadLetters.reject(owner, row, DeadLetters.Reason.TOO_LARGE, Message.ROW_TOO_LARGE);
    } catch (ExpressionException e) {
      deadLetters.reject(owner, row, DeadLetters.Reason.EXPRESSION, e.getMessage());
    }
    return false;
  }

  /** Of the row's cells only a source's key is read. */
  void sendAbsent(Key identity, long rank, StreamRow row, Change.State state) {
    Key key;
    try {
      key = toKeeper ? NO_KEY : keyOf(row.cells, identity);
    } catch (ExpressionException noVersionHadAKey) {
      fates.count(state);
      return;
    }
    if ((long) key.size() + identity.size() > Message.MAX_ROW_BYTES) {
      // No version of it was ever sent.
      fates.count(state);
      return;
    }
    cells.clear();
    send(key, identity, state, rank, row);
  }

  @Override
  public void flush() {
    shuffle.flush();
  }

  @Override
  public boolean advance(Progress progress) {
    return shuffle.advance(progress);
  }

  private void send(Key key, Key identity, Change.State state, long rank, StreamRow origin) {
    Change.write(
        shuffle.blockFor(toKeeper ? identity : key), key, identity, state, rank, origin, cells);
  }

  private Key keyOf(Row row, Key identity) {
    Key key = joinKeys == null ? NO_KEY : joinKeys.encode(row);
    if (!key.isAbsent() || !needsRowsWithNoKey) {
      return key;
    }
    // A key that no other row has, since no packed cell starts with a length below -1.
    ByteWriter own = new ByteWriter();
    own.writeLong(side.of(-2, -3));
    identity.write(own);
    return Key.of(own.toArray());
  }

  /** Whether a key is one that {@link #keyOf} made up for a row that can match nothing. */
  static boolean isMadeUp(Key key) {
    return key.size() > 0 && new ByteReader(key.bytes()).readLong() < -1;
  }

  private boolean isWholeKeyNull(Row row) {
    for (int column : keyColumns) {
      if (!row.isNull(column)) {
        return false;
      }
    }
    return true;
  }
}
