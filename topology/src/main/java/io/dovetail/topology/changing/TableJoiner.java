package io.dovetail.topology.changing;

import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.TableInput;
import io.dovetail.planner.plan.TableJoin;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.LongList;
import io.dovetail.topology.holdings.TableRows;
import io.dovetail.topology.layout.Feed;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Senders;
import io.dovetail.topology.state.Shelf;
import io.dovetail.topology.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a join of two changing tables. It keeps each side's current rows by join key,
 * until they are deleted or move away. An update meets the other side's rows of its key at once,
 * and {@link JoinResults} sends what changes.
 *
 * <p>An update with more partners than fit in a step is stored with the last one that it met, and
 * goes on after the next commit. No other input is taken until it is done, so a shop with a million
 * orders is renamed a page of orders at a time, and none of them changes meanwhile.
 */
final class TableJoiner implements Inbox.Worker {
  private record Input(CurrentRows rows, Senders senders, Fates fates) {}

  private final Input left;
  private final Input right;
  private final ChangeWriter writer;
  private final JoinResults results;
  private final Quota quota;
  private final Shelf shelf;
  private byte @Nullable [] unfinishedProbe;

  TableJoiner(TaskContext context, TableJoin join, ChangeWriter writer) {
    this.writer = writer;
    left = open(context, join, Side.LEFT);
    right = open(context, join, Side.RIGHT);
    results = new JoinResults(context, join, this::store, writer);
    quota = context.quota();
    shelf = context.shelf(Owner.of(join), "unfinished");
    unfinishedProbe = shelf.find(Table.START);
    for (Side side : Side.values()) {
      TableRows rows = new ChangingContents(store(side), senders(side), context.scans(), false);
      context.holdings().addTable(join, side, rows);
    }
  }

  private static Input open(TaskContext context, TableJoin join, Side side) {
    Feed feed = Feed.into(join, side);
    boolean unique = feed.table().joinedOn() == TableInput.JoinedOn.WHOLE_KEY;
    return new Input(
        new CurrentRows(
            context,
            Owner.of(join, side),
            feed.needsKeeper() ? CurrentRows.Order.AS_SENT : CurrentRows.Order.OF_SOURCE,
            unique ? Address.KEY : Address.KEY_AND_IDENTITY),
        context.senders(join, side, context.layout().senders(join, side)),
        new Fates(context, feed));
  }

  @Override
  public boolean catchUp() {
    if (!store(Side.LEFT).restore() || !store(Side.RIGHT).restore()) {
      return false;
    }
    if (unfinishedProbe != null && run(Probe.decode(unfinishedProbe, this::store))) {
      unfinishedProbe = null;
      shelf.delete(Table.START);
    }
    return unfinishedProbe == null;
  }

  @Override
  public void prefetch(List<Change> coming) {
    LongList hashes = Address.KEY.hashesOfHeads(coming);
    store(Side.LEFT).prefetch(hashes);
    store(Side.RIGHT).prefetch(hashes);
  }

  @Override
  public void take(Side side, Change change) {
    Input input = side.of(left, right);
    CurrentRows.Update update = input.rows().apply(change);
    input.fates().count(change.state());
    if (!update.changesNothing()) {
      run(new Probe(side, change, update.before(), update.after()));
    }
  }

  @Override
  public Senders senders(Side side) {
    return side.of(left, right).senders();
  }

  @Override
  public void flush() {
    left.rows().flush();
    right.rows().flush();
    writer.flush();
  }

  /** A mark is taken only when all before it is done, so the senders' promise is this task's. */
  @Override
  public boolean advance() {
    for (Input input : List.of(left, right)) {
      input.rows().store().tidy();
      input.rows().forgetDeletes(input.senders().progress());
    }
    return writer.advance(left.senders().progress().and(right.senders().progress()));
  }

  /** Returns false if the probe has been stored, to go on in the next step. */
  private boolean run(Probe probe) {
    RowStore others = store(probe.side.other());
    Key key = probe.change.key();
    int ownCost = probe.after == null ? 0 : Inbox.cost(probe.after) - 1;
    boolean hasMetOne = false;
    while (true) {
      RowStore.Page page = others.page(key, probe.position);
      for (Change other : page.rows()) {
        if (hasMetOne && quota.isSpent()) {
          unfinishedProbe = probe.encode();
          shelf.put(Table.START, unfinishedProbe);
          return false;
        }
        quota.spend(ownCost + Inbox.cost(other));
        if (other.isPresent()) {
          results.meet(probe, other);
        }
        probe.position = others.positionOf(other);
        hasMetOne = true;
      }
      if (page.isLast()) {
        results.finish(probe);
        return true;
      }
    }
  }

  private RowStore store(Side side) {
    return side.of(left, right).rows().store();
  }
}
