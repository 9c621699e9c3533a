package io.dovetail.topology.changing;

import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Side;
import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.LongList;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.block.Prefetch;
import io.dovetail.topology.holdings.TableRows;
import io.dovetail.topology.layout.Feed;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Senders;
import io.dovetail.topology.progress.Variables;
import io.dovetail.topology.table.Table;
import java.util.List;
import java.util.Objects;

/**
 * Keeps the newest version of each row of a changing table by its identity, and passes on each
 * update that changes a stored cell or the row's next join key. So a row's versions leave in order
 * from one task, however they came: order 1's result for customer 7, of rank 3, is dropped if its
 * result for customer 8, of rank 5, came first from another partition.
 *
 * <p>In a job's first run it passes nothing on until its table is loaded, and only notes each new
 * identity. Then it sends each row that is present once, in bounded steps, before it takes more.
 * Rows are purged as {@link CurrentRows} says.
 */
final class RowKeeper implements Inbox.Worker {
  private final TaskContext context;
  private final CurrentRows rows;
  private final Senders senders;
  private final RowTarget target;
  private final Fates fates;
  private final Variables.Variable loaded;

  /** Messages of the identities that came while the table was loading. */
  private final MessageQueue unsent;

  private final ByteWriter newUnsent = new ByteWriter();

  RowKeeper(TaskContext context, Owner owner, Feed feed, RowTarget target) {
    Node input = feed.table().input();
    this.context = context;
    this.target = target;
    rows =
        new CurrentRows(
            context,
            owner,
            input instanceof Scan ? CurrentRows.Order.OF_SOURCE : CurrentRows.Order.BY_RANK,
            Address.IDENTITY);
    senders =
        new Senders(
            context.shelf(owner, "marks"),
            context.layout().stageOf(input).partitions(),
            context.scans());
    fates = new Fates(context, feed);
    loaded = context.variable(owner, Measure.LOADED);
    unsent = new MessageQueue(context.shelf(owner, "unsent"));
    Message.ENTRIES.start(newUnsent);
    TableRows stored = new ChangingContents(rows.store(), senders, context.scans(), true);
    context.holdings().addTable(feed.join(), feed.side(), stored);
  }

  @Override
  public boolean catchUp() {
    return rows.store().restore() && (isLoading() || unsent.drain(this::sendLoaded));
  }

  @Override
  public void prefetch(List<Change> coming) {
    rows.store().prefetch(Address.IDENTITY.hashesOfHeads(coming));
  }

  @Override
  public void take(Side side, Change change) {
    CurrentRows.Update update = rows.apply(change);
    if (isLoading()) {
      hold(change, update);
    } else if (update.changesNothing()) {
      fates.count(change.state());
    } else {
      target.replace(update.before(), update.after());
    }
  }

  @Override
  public Senders senders(Side side) {
    return senders;
  }

  @Override
  public void flush() {
    closeUnsent();
    rows.flush();
    target.flush();
  }

  @Override
  public boolean advance() {
    long startedAt = context.instance().startedAtMillis();
    // Waiting for the other tables too spares a join the rows that it would pad and then replace.
    if (isLoading()
        && senders.progress().freshAsOfMillis() >= startedAt
        && context.instance().board().tablesReadAsOf(startedAt)) {
      closeUnsent();
      loaded.set(1);
      catchUp();
    }
    rows.store().tidy();
    if (isLoading() || !unsent.isEmpty()) {
      return false;
    }
    rows.forgetDeletes(senders.progress());
    return target.advance(senders.progress());
  }

  private boolean isLoading() {
    return loaded.get() == 0;
  }

  /** A row that is present stands for one change, which is counted once it has been sent. */
  private void hold(Change change, CurrentRows.Update update) {
    fates.count(change.state());
    fates.countApplied((update.before() == null ? 0 : 1) - (update.after() == null ? 0 : 1));
    if (!update.wasKnown()) {
      change.identity().write(newUnsent);
      if (newUnsent.size() >= Message.BLOCK_BYTES) {
        closeUnsent();
      }
    }
  }

  private void closeUnsent() {
    if (newUnsent.size() > Message.HEADER_BYTES) {
      unsent.add(newUnsent.toArray());
      Message.ENTRIES.start(newUnsent);
    }
  }

  private void prefetchLoaded(ByteReader identities) {
    Key identity = new Key();
    LongList hashes = new LongList(Prefetch.ROWS);
    while (identities.remaining() > 0 && hashes.size() < Prefetch.ROWS) {
      identity.read(identities);
      hashes.add(identity.hash());
    }
    rows.store().prefetch(hashes);
  }

  private void sendLoaded(Message unused, ByteReader identities) {
    Key identity = new Key();
    for (int sent = 0; identities.remaining() > 0 && !context.quota().isSpent(); sent++) {
      if (sent % Prefetch.ROWS == 0) {
        prefetchLoaded(identities.copy());
      }
      identity.read(identities);
      Change row = Objects.requireNonNull(rows.store().find(identity, Table.START));
      context.quota().spend(Inbox.cost(row));
      if (row.isPresent()) {
        target.replace(null, row);
      }
    }
  }
}
