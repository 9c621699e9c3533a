package io.dovetail.topology.merge;

import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.WindowJoin;
import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.block.RowFormat;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.hold.BlockQueue;
import io.dovetail.topology.operator.JoinOutput;
import io.dovetail.topology.operator.Operator;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.operator.Receiver;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Senders;
import io.dovetail.topology.progress.Variables;
import io.dovetail.topology.source.ReadOrder;
import io.dovetail.topology.state.Formats;
import io.dovetail.topology.state.Shelf;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;

/**
 * A join of two inputs that come in the order of its key, for every join type. It is one task.
 *
 * <p>The key plays the part of the clock. Blocks are queued as they come, and the master's rows of
 * one key are the {@link Group} that the detail's rows of that key meet. A detail row before the
 * group's key is unmatched; one after it closes the group, whose unmatched rows then come out. A
 * block is deleted once it is passed, and a side that is some blocks ahead is not read for a while.
 *
 * <p>With master keys 1, 3, 3 and detail keys 2, 3: the 2 closes group 1 and is then unmatched, the
 * 3 meets both rows of group 3, and the detail's end closes that.
 *
 * <pre>
 * version | the group's and the detail row's offsets in their first blocks | next row of the group
 *         | whether the detail row has matched | the group's matched rows (sized)
 * </pre>
 */
public final class MergeJoiner implements Receiver {
  private static final int LEAD_BLOCKS = 8;
  private static final byte[] PLACE = {};

  private record Input(
      Side side,
      Senders senders,
      BlockQueue queue,
      Variables.Variable matched,
      Variables.Variable unmatched) {
    static Input of(TaskContext context, Join join, Side side) {
      return new Input(
          side,
          context.senders(join, side, context.layout().senders(join, side)),
          new BlockQueue(context, join, side, 0),
          context.variable(Owner.of(join, side), Measure.MATCHED),
          context.variable(Owner.of(join, side), Measure.UNMATCHED));
    }

    boolean hasEnded() {
      return senders.progress().hasEnded();
    }
  }

  /** Where the merge stands, in the layout above. */
  private record Place(
      int groupStart,
      int detailStart,
      int nextInGroup,
      boolean detailHasMatched,
      BitSet matchedInGroup) {
    static Place first() {
      return new Place(Message.HEADER_BYTES, Message.HEADER_BYTES, 0, false, new BitSet());
    }

    static Place decode(byte[] stored) {
      ByteReader in = Formats.reader(stored);
      return new Place(
          in.readInt(),
          in.readInt(),
          in.readInt(),
          in.readByte() != 0,
          BitSet.valueOf(in.readSized()));
    }

    byte[] encode() {
      ByteWriter out = Formats.writer();
      out.writeLong(groupStart);
      out.writeLong(detailStart);
      out.writeLong(nextInGroup);
      out.writeByte(detailHasMatched ? 1 : 0);
      byte[] flags = matchedInGroup.toByteArray();
      out.writeSized(flags, 0, flags.length);
      return out.toArray();
    }
  }

  private final WindowJoin join;
  private final Input master;
  private final Input detail;
  private final Group group;
  private final QueueReader details;
  private final KeyOrder order;
  private final JoinOutput output;
  private final Operator next;
  private final ReadOrder readOrder;
  private final Quota quota;
  private final int scans;
  private final Shelf shelf;
  private byte[] saved;

  private final BitSet matchedInGroup;
  private int nextInGroup;
  private boolean detailHasMatched;

  public MergeJoiner(TaskContext context, WindowJoin join, ReadOrder readOrder, Operator next) {
    this.join = join;
    this.master = Input.of(context, join, join.masterSide());
    this.detail = Input.of(context, join, join.masterSide().other());
    this.order = new KeyOrder(join);
    this.output = new JoinOutput(context, join, join.right().width(), next);
    this.next = next;
    this.readOrder = readOrder;
    this.quota = context.quota();
    this.scans = context.scans();
    this.shelf = context.shelf(Owner.of(join), "place");
    this.saved = Objects.requireNonNullElse(shelf.find(PLACE), Place.first().encode());
    Place place = Place.decode(saved);
    this.group = new Group(master.queue(), formatOf(context, join, master), place.groupStart());
    this.details =
        new QueueReader(detail.queue(), formatOf(context, join, detail), place.detailStart());
    this.nextInGroup = place.nextInGroup();
    this.detailHasMatched = place.detailHasMatched();
    this.matchedInGroup = place.matchedInGroup();
  }

  @Override
  public void receive(Message kind, ByteReader body) {
    Input input = kind.side() == master.side() ? master : detail;
    if (kind.isMark()) {
      input.senders().accept(body);
    } else {
      input.queue().add(body.array());
      merge();
    }
  }

  @Override
  public void flush() {
    Place place =
        new Place(
            group.dropPassed(),
            details.dropPassed(),
            nextInGroup,
            detailHasMatched,
            matchedInGroup);
    byte[] now = place.encode();
    if (!Arrays.equals(now, saved)) {
      shelf.put(PLACE, now);
      saved = now;
    }
    readOrder.setAhead(join, master.side(), group.blocksAhead() > LEAD_BLOCKS);
    readOrder.setAhead(join, detail.side(), details.blocksAhead() > LEAD_BLOCKS);
    next.flush();
  }

  @Override
  public boolean advance() {
    return next.advance(merge() ? Progress.ended(scans) : Progress.none(scans));
  }

  /** Goes as far as the rows and the step allow, and returns whether that is the end. */
  private boolean merge() {
    while (!quota.isSpent() && group.gather(master.hasEnded())) {
      if (details.hasRow()) {
        int turn = compareDetailWithGroup();
        if (turn > 0) {
          closeGroup();
        } else if (turn < 0 || meetGroup()) {
          closeDetail();
        }
      } else if (detail.hasEnded() && group.size() > 0) {
        closeGroup();
      } else {
        return detail.hasEnded();
      }
    }
    return false;
  }

  private int compareDetailWithGroup() {
    if (group.size() == 0 || details.key().isAbsent()) {
      return -1;
    }
    return group.key().isAbsent() ? 1 : order.compare(details.key(), group.key());
  }

  /** Returns whether the detail row has met all that it must. */
  private boolean meetGroup() {
    while (nextInGroup < group.size() && !nothingToLearn()) {
      if (quota.isSpent()) {
        return false;
      }
      quota.spend(1);
      StreamRow partner = group.row(nextInGroup);
      boolean partners =
          master.side() == Side.LEFT
              ? output.offer(partner, details.row(), matchedInGroup.get(nextInGroup))
              : output.offer(details.row(), partner, detailHasMatched);
      if (partners) {
        detailHasMatched = true;
        matchedInGroup.set(nextInGroup);
      }
      nextInGroup++;
    }
    return true;
  }

  private boolean nothingToLearn() {
    return detailHasMatched
        && !join.type().yieldsPairs()
        && matchedInGroup.nextClearBit(0) == group.size();
  }

  private void closeDetail() {
    close(detail, detailHasMatched, details.row());
    details.pass();
    detailHasMatched = false;
    nextInGroup = 0;
  }

  private void closeGroup() {
    for (; nextInGroup < group.size(); nextInGroup++) {
      if (quota.isSpent()) {
        return;
      }
      close(master, matchedInGroup.get(nextInGroup), group.row(nextInGroup));
    }
    group.pass();
    matchedInGroup.clear();
    nextInGroup = 0;
  }

  private void close(Input input, boolean matched, StreamRow row) {
    quota.spend(1);
    if (matched) {
      input.matched().add(1);
    } else {
      input.unmatched().add(1);
      output.unmatched(input.side(), row);
    }
  }

  private static RowFormat formatOf(TaskContext context, Join join, Input input) {
    return new RowFormat(context.tree(), join.input(input.side()));
  }
}
