package io.dovetail.topology.table;

import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Side;
import io.dovetail.serdes.row.ByteReader;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.hold.BlockQueue;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Senders;
import io.dovetail.topology.state.Formats;
import io.dovetail.topology.state.MemoryBudget;
import io.dovetail.topology.state.Shelf;
import io.dovetail.topology.state.Store;
import java.util.Arrays;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The stored side of a lookup, as far as it has arrived. */
public record Master(Table table, Senders senders) {
  /** Opens an instance's copy of a broadcast table. */
  static Master ofBroadcast(Layout layout, LookupJoin join, Store store, MemoryBudget.Lease lease) {
    return open(layout, join, store, null, lease);
  }

  /** Opens a task's share of a table. The task must {@link #flush} and {@link #tidy} it. */
  public static Master ofShuffle(TaskContext context, LookupJoin join) {
    BlockQueue blocks = new BlockQueue(context.shelf(Owner.of(join, Side.RIGHT), "written"));
    return open(context.layout(), join, context.store(), new TableJournal(blocks), context.lease());
  }

  /** Nothing is promised of a table while it cannot be read. */
  public Progress progress() {
    return table.storage().isReadable() ? senders.progress() : senders.nothing();
  }

  /** As {@link TableStorage#flush}. */
  public void flush() {
    table.storage().flush();
  }

  /** As {@link TableStorage#tidy}. */
  public void tidy(Quota quota) {
    table.storage().tidy(quota);
  }

  /** Takes a record of the broadcast topic. */
  public void applyBroadcast(ConsumerRecord<byte[], byte[]> record) {
    byte[] key = record.key();
    int kind = key == null || key.length == 0 ? -1 : key[0];
    if (kind == EntryBroadcaster.ENTRY && record.value() == null) {
      table.apply(TableEntry.erasure(Arrays.copyOfRange(key, 1, key.length)));
    } else if (kind == EntryBroadcaster.ENTRY) {
      Formats.reading(record, table::apply);
    } else if (kind == EntryBroadcaster.MARK) {
      Formats.reading(record, this::applyMark);
    } else {
      throw Formats.unreadable(record);
    }
  }

  private static Master open(
      Layout layout,
      LookupJoin join,
      Store store,
      @Nullable TableJournal journal,
      MemoryBudget.Lease lease) {
    String name = Owner.of(join, Side.RIGHT).name();
    return new Master(
        new Table(new TableStorage(new Shelf(store, name + "/entries"), journal, lease)),
        new Senders(
            new Shelf(store, name + "/marks"),
            layout.senders(join, Side.RIGHT),
            layout.tree().scans().size()));
  }

  private void applyMark(byte[] mark) {
    ByteReader in = new ByteReader();
    Message.open(mark, in);
    senders.accept(in);
  }
}
