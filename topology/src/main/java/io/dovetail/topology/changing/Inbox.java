package io.dovetail.topology.changing;

import io.dovetail.planner.plan.Side;
import io.dovetail.serdes.row.ByteReader;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.block.Prefetch;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.operator.Receiver;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Senders;
import java.util.ArrayList;
import java.util.List;

/**
 * Hands a task's changes and marks to its worker in order, a step's worth at a time. What comes
 * while the worker is busy, or once the step's {@link Quota} is spent, waits in the store, and is
 * taken out in later steps. Little comes, since a task that spends its quota is paused.
 */
final class Inbox implements Receiver {
  /** A change or a pair spends 1 of the quota, and 1 more for so many of its bytes. */
  private static final int BYTES_PER_PAIR = 256;

  /** What a stage does with changes. Its last two methods are those of a {@link Receiver}. */
  interface Worker {
    /** Goes on with work that was put off, and says whether none is left. */
    boolean catchUp();

    /** Readies memory for changes that it is about to take. */
    void prefetch(List<Change> coming);

    void take(Side side, Change change);

    Senders senders(Side side);

    void flush();

    boolean advance();
  }

  private final Worker worker;
  private final Quota quota;
  private final MessageQueue waiting;

  Inbox(TaskContext context, Owner owner, Worker worker) {
    this.worker = worker;
    quota = context.quota();
    waiting = new MessageQueue(context.shelf(owner, "inbox"));
  }

  /** What it spends of the quota to handle a row once. */
  static int cost(Change row) {
    return 1 + row.size() / BYTES_PER_PAIR;
  }

  @Override
  public void receive(Message kind, ByteReader body) {
    if (catchUp()) {
      read(kind, body);
    }
    if (body.remaining() > 0) {
      waiting.addRest(kind, body);
    }
  }

  @Override
  public void flush() {
    worker.flush();
  }

  @Override
  public boolean advance() {
    catchUp();
    return worker.advance();
  }

  private boolean catchUp() {
    return isReady() && waiting.drain(this::read);
  }

  private boolean isReady() {
    return !quota.isSpent() && worker.catchUp() && !quota.isSpent();
  }

  private void read(Message kind, ByteReader body) {
    while (body.remaining() > 0 && isReady()) {
      if (kind.isMark()) {
        worker.senders(kind.side()).accept(body);
      } else {
        takeSome(kind.side(), body);
      }
    }
  }

  private void takeSome(Side side, ByteReader body) {
    List<Change> changes = new ArrayList<>(Prefetch.ROWS);
    for (ByteReader ahead = body.copy();
        ahead.remaining() > 0 && changes.size() < Prefetch.ROWS; ) {
      changes.add(new Change(ahead));
    }
    worker.prefetch(changes);
    for (int i = 0; i < changes.size() && isReady(); i++) {
      Change change = changes.get(i);
      body.skip(change.size());
      quota.spend(cost(change));
      worker.take(side, change);
    }
  }
}
