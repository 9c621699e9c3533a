package io.dovetail.topology.lookup;

import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Side;
import io.dovetail.serdes.row.ByteReader;
import io.dovetail.topology.block.LongList;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.block.Prefetch;
import io.dovetail.topology.block.RowFormat;
import io.dovetail.topology.operator.Operator;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.operator.Receiver;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Senders;
import io.dovetail.topology.table.Deletions;
import io.dovetail.topology.table.Master;
import io.dovetail.topology.table.OldVersions;
import io.dovetail.topology.table.TableContents;
import io.dovetail.topology.table.TableEntry;
import org.jspecify.annotations.Nullable;

/** One partition of a shuffle-hash lookup: its share of the table, and the rows that probe it. */
public final class ShuffledLookup implements Receiver {
  private final Master master;
  private final Quota quota;
  private final Deletions deletions;
  private final Lookup lookup;
  private final Senders detailSenders;
  private final RowFormat.Cursor details;
  private final RowFormat.Cursor ahead;
  private final TableEntry entry = new TableEntry();
  private final LongList hashes = new LongList();
  private final int masterScan;

  /** Null unless the table is joined as of a time. */
  private final @Nullable OldVersions oldVersions;

  public ShuffledLookup(TaskContext context, LookupJoin join, Operator next) {
    master = Master.ofShuffle(context, join);
    quota = context.quota();
    deletions = new Deletions(context, Owner.of(join, Side.RIGHT), master.table());
    lookup = new Lookup(context, join, master, next);
    detailSenders = context.senders(join, Side.LEFT, context.layout().senders(join, Side.LEFT));
    RowFormat format = new RowFormat(context.tree(), join.detail());
    details = format.cursor();
    ahead = format.cursor();
    masterScan = join.master().scan().id();
    oldVersions = join.asOfScan() == null ? null : new OldVersions(context, join, master.table());
    context.holdings().addTable(join, Side.RIGHT, new TableContents(master));
  }

  @Override
  public void receive(Message kind, ByteReader body) {
    if (kind.isMark()) {
      kind.side().of(detailSenders, master.senders()).accept(body);
    } else if (kind == Message.ENTRIES) {
      while (body.remaining() > 0) {
        apply(body.readSized());
      }
      if (oldVersions != null) {
        oldVersions.endBlock();
      }
    } else {
      lookUp(body.array());
    }
  }

  @Override
  public void flush() {
    master.flush();
    lookup.flush();
  }

  @Override
  public boolean advance() {
    master.tidy(quota);
    Progress table = master.progress();
    if (oldVersions == null) {
      deletions.advance(table);
    } else if (!table.hasEnded()) {
      oldVersions.eraseBefore(
          Math.min(lookup.earliestLookupMicros(), table.watermarkMicros(masterScan)),
          (key, erasure) -> {});
    }
    return lookup.advance(detailSenders.progress());
  }

  private void lookUp(byte[] block) {
    details.open(block);
    ahead.open(block);
    for (int row = 0; details.next(); row++) {
      if (row % Prefetch.ROWS == 0) {
        prefetch();
      }
      lookup.accept(details.key(), details.row());
    }
  }

  private void prefetch() {
    hashes.clear();
    while (hashes.size() < Prefetch.ROWS && ahead.skipToNext()) {
      hashes.add(ahead.key().hash());
    }
    master.table().prefetch(hashes);
  }

  private void apply(byte[] bytes) {
    master.table().apply(bytes);
    entry.moveTo(bytes);
    if (oldVersions != null) {
      oldVersions.note(entry);
    } else {
      deletions.note(entry);
    }
  }
}
