package io.dovetail.topology.table;

import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.topology.operator.Instance;
import io.dovetail.topology.state.Store;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * An instance's copies of the broadcast tables. One thread writes them and all read them, so each
 * holds its side of the lock for a batch at a time.
 */
public final class Broadcasts {
  private final ReadWriteLock lock = new ReentrantReadWriteLock(true);
  private final Map<String, Master> masters = new ConcurrentHashMap<>();

  /** Opens a table's copy, unless it is open. */
  public Master open(Instance instance, LookupJoin join, Store store) {
    return masters.computeIfAbsent(
        join.id(),
        id -> Master.ofBroadcast(instance.layout(), join, store, instance.memory().lease()));
  }

  public Master master(LookupJoin join) {
    return Objects.requireNonNull(masters.get(join.id()), join.id());
  }

  /** Whether every copy has what its table held at a wall time. */
  public boolean freshAsOf(long millis) {
    return masters.values().stream()
        .allMatch(master -> master.senders().progress().freshAsOfMillis() >= millis);
  }

  public void reading(Runnable work) {
    holding(lock.readLock(), work);
  }

  public void writing(Runnable work) {
    holding(lock.writeLock(), work);
  }

  private void holding(Lock side, Runnable work) {
    side.lock();
    try {
      work.run();
    } finally {
      side.unlock();
    }
  }
}
