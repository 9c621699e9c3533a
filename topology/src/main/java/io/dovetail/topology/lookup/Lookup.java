package io.dovetail.topology.lookup;

import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Side;
import io.dovetail.serdes.row.ByteReader;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.RowFormat;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.hold.HeldRows;
import io.dovetail.topology.hold.Unfinished;
import io.dovetail.topology.operator.EventTimes;
import io.dovetail.topology.operator.JoinInput;
import io.dovetail.topology.operator.JoinOutput;
import io.dovetail.topology.operator.Operator;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Variables;
import io.dovetail.topology.state.Shelf;
import io.dovetail.topology.table.Master;
import io.dovetail.topology.table.Table;
import io.dovetail.topology.table.TableEntry;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks a stream's rows up in a table, broadcast or shuffled.
 *
 * <p>Until the table is loaded every row is held. After that, a plain lookup emits a match at once
 * and holds a miss. With a wait of 5 s, a miss that arrived at 12:00:00 is tried again as the table
 * changes, and is unmatched once the table is fresh as of 12:00:05.
 *
 * <p>An as-of lookup holds a row stamped 10 until the table's watermark has passed 10. No version
 * for that time can come after that, so the row is looked up once, and matched or not.
 *
 * <p>A row with a null key or time is unmatched at once. A row with more partners than fit in a
 * step goes on in the next, and the rows behind it are held until it is done.
 */
public final class Lookup implements JoinInput.Target {
  /** Rows that are due are settled this many at a time, so that commits come in between. */
  private static final int DUE_ROWS_PER_STEP = 200_000;

  /** Misses that are not due are tried in turn, which costs the same however many are held. */
  private static final int EARLY_ROWS_PER_STEP = 10_000;

  /** In place of a row's time of arrival: its wait is over. */
  private static final long LAST_TRY = Long.MIN_VALUE;

  /** In place of a row's time of arrival, so that the wall clock is not read for every row. */
  private static final long JUST_ARRIVED = Long.MAX_VALUE;

  private static final int NONE_LEFT_OUT = Integer.MAX_VALUE;

  private final TaskContext context;
  private final Master master;
  private final Table.Reader reader;
  private final HeldRows held;
  private final Unfinished unfinished;
  private final Quota quota;
  private final JoinOutput output;
  private final Operator next;
  private final boolean needsEveryPartner;
  private final @Nullable Integer asOfScan;
  private final @Nullable Integer nanosColumn;
  private final int masterScan;
  private final long waitMillis;
  private final long startedAtMillis;
  private final StreamRow partner;
  private final ByteReader partnerCells = new ByteReader();
  private final Variables.Variable matched;
  private final Variables.Variable unmatched;
  private final Variables.Variable looksFrom;
  private int nextEarlyBlock;

  public Lookup(TaskContext context, LookupJoin join, Master master, Operator next) {
    Owner owner = Owner.of(join, Side.LEFT);
    int masterWidth = join.master().columns().size();
    this.context = context;
    this.master = master;
    this.reader = master.table().reader();
    this.held = new HeldRows(context, join, Side.LEFT);
    this.unfinished = new Unfinished(context, join, Side.LEFT);
    this.quota = context.quota();
    this.output = new JoinOutput(context, join, masterWidth, next);
    this.next = next;
    this.needsEveryPartner = join.type().yieldsPairs();
    this.asOfScan = join.asOfScan();
    this.nanosColumn = join.asOfNanosColumn();
    this.masterScan = join.master().scan().id();
    this.waitMillis = context.layout().source(join.master().scan()).lookupWait().toMillis();
    this.startedAtMillis = context.instance().startedAtMillis();
    this.partner = new StreamRow(masterWidth, context.scans());
    this.matched = context.variable(owner, Measure.MATCHED);
    this.unmatched = context.variable(owner, Measure.UNMATCHED);
    this.looksFrom = context.variable(owner, Measure.LOOKS_FROM);
  }

  @Override
  public void accept(Key key, StreamRow row) {
    Progress table = master.progress();
    if (!isLoaded(table) || isBusy()) {
      held.hold(key, row, HeldRows.UNTRIED);
    } else if (!settle(key, row, table, table.hasEnded() ? LAST_TRY : JUST_ARRIVED)) {
      held.hold(key, row, master.table().version());
    }
  }

  @Override
  public void flush() {
    held.flush();
    next.flush();
  }

  @Override
  public boolean advance(Progress progress) {
    Progress table = master.progress();
    if (isLoaded(table)) {
      held.flush();
      resumeUnfinished();
      retryDue(table);
      retryEarly(table);
      held.dropEmptied();
    }
    held.flush();
    Progress promised = unfinished.trail(held.trail(progress));
    if (asOfScan != null) {
      looksFrom.raiseTo(promised.watermarkMicros(asOfScan));
    }
    return next.advance(promised);
  }

  /** No row, held or still to come, will see an as-of table at a time before this. */
  public long earliestLookupMicros() {
    return looksFrom.get();
  }

  private boolean isLoaded(Progress table) {
    return table.freshAsOfMillis() >= startedAtMillis;
  }

  private boolean isBusy() {
    return quota.isSpent() || unfinished.isPresent();
  }

  private void resumeUnfinished() {
    Unfinished.Paused paused = unfinished.take();
    if (paused == null) {
      return;
    }
    RowFormat.Cursor row = unfinished.open(paused);
    long arrivedAt = Shelf.number(paused.position());
    byte[] after = Arrays.copyOfRange(paused.position(), Long.BYTES, paused.position().length);
    if (!lookUp(row.key(), row.row(), arrivedAt, after, paused.matched())) {
      held.holdAgain(row.key(), row.row(), master.table().version(), arrivedAt);
    }
  }

  private void retryDue(Progress table) {
    int budget = DUE_ROWS_PER_STEP;
    for (HeldRows.Block block : held.blocks()) {
      if (budget <= 0 || isBusy()) {
        return;
      }
      boolean waitIsOver = table.freshAsOfMillis() >= block.arrivedAtMillis + waitMillis;
      boolean due =
          asOfScan == null
              ? waitIsOver
              : block.earliestMicros[asOfScan] < table.watermarkMicros(masterScan);
      if (due || block.triedAtVersion == HeldRows.UNTRIED) {
        budget -= block.rows;
        retry(block, table, waitIsOver);
      }
    }
  }

  private void retryEarly(Progress table) {
    List<HeldRows.Block> blocks = held.blocks();
    int budget = asOfScan == null ? EARLY_ROWS_PER_STEP : 0;
    for (int seen = 0; seen < blocks.size() && budget > 0 && !isBusy(); seen++) {
      nextEarlyBlock = (nextEarlyBlock + 1) % blocks.size();
      HeldRows.Block block = blocks.get(nextEarlyBlock);
      if (block.rows > 0 && block.triedAtVersion != master.table().version()) {
        budget -= block.rows;
        retry(block, table, false);
      }
    }
  }

  private void retry(HeldRows.Block block, Progress table, boolean waitIsOver) {
    long arrivedAt = waitIsOver ? LAST_TRY : block.arrivedAtMillis;
    // Rows that are tried and stay held must not use up step after step before the rest get one.
    int passOver = waitIsOver || asOfScan != null ? 0 : block.triedRows;
    block.triedRows = NONE_LEFT_OUT;
    held.retry(
        block,
        (key, row, keptBefore) -> {
          if (isBusy()) {
            block.triedRows = Math.min(block.triedRows, keptBefore);
            return false;
          }
          return keptBefore >= passOver && settle(key, row, table, arrivedAt);
        });
    boolean whole = block.triedRows == NONE_LEFT_OUT;
    block.triedAtVersion = whole ? master.table().version() : HeldRows.UNTRIED;
    block.triedRows = whole ? 0 : block.triedRows;
  }

  /** Deals with a row and returns true, unless it has to wait. */
  private boolean settle(Key key, StreamRow row, Progress table, long arrivedAt) {
    if (key.isAbsent() || (asOfScan != null && timeOf(row) == StreamRow.NO_TIME)) {
      giveUp(row);
      return true;
    }
    return asOfScan == null
        ? lookUp(key, row, arrivedAt, Table.START, false)
        : timeOf(row) < table.watermarkMicros(masterScan)
            && lookUp(key, row, LAST_TRY, Table.START, false);
  }

  /** Returns true if the row has matched, been given up on, or become the unfinished one. */
  private boolean lookUp(
      Key key, StreamRow row, long arrivedAt, byte[] after, boolean matchedBefore) {
    boolean found = matchedBefore;
    int nanos = nanosColumn == null ? 0 : EventTimes.nanosPastMicro(row.cells, nanosColumn);
    TableEntry entry = reader.first(key, timeOf(row), nanos, after);
    while (entry != null) {
      partner.cells.unpack(entry.cells(partnerCells), 0, partner.cells.width());
      found |= output.offer(row, partner, found, arrivedAt != LAST_TRY);
      quota.spend(1);
      byte[] last = entry.bytes();
      entry = found && !needsEveryPartner ? null : reader.next();
      if (entry != null && quota.isSpent()) {
        byte[] since = Shelf.key(Math.min(arrivedAt, context.nowMillis()));
        unfinished.put(
            key, row, Shelf.concat(since, Table.Reader.position(TableEntry.of(last))), found);
        return true;
      }
    }
    if (found) {
      matched.add(1);
    } else if (arrivedAt == LAST_TRY) {
      giveUp(row);
    }
    return found || arrivedAt == LAST_TRY;
  }

  private void giveUp(StreamRow row) {
    unmatched.add(1);
    output.unmatched(Side.LEFT, row);
  }

  private long timeOf(StreamRow row) {
    return asOfScan == null ? Table.NOW : row.timeMicros[asOfScan];
  }
}
