package io.dovetail.app;

import io.dovetail.config.Job;
import io.dovetail.connectors.sink.Written;
import io.dovetail.planner.plan.Join;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.progress.Status;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job at work in this process, with a broker or without, as the run command drives it. */
interface Run extends AutoCloseable {
  Job job();

  Deployment deployment();

  /** The query's joins that are left to a database, and so are not in the deployment's plan. */
  default List<Join> joinsInDatabase() {
    return List.of();
  }

  /** When an earlier run pinned the plan; null if none has. */
  @Nullable String pinnedAt();

  Status status();

  /** About how many records have yet to be restored into this process's stores. */
  default long restoreRemaining() {
    return 0;
  }

  /**
   * True once a bounded run has done all its joining.
   *
   * @throws RunException if the job has failed
   */
  boolean awaitFinish(Duration patience) throws InterruptedException;

  /** Puts the file of a run that has finished in its place. Only if the sink is not a topic. */
  Written writeFile();

  @Override
  void close();
}
