package io.dovetail.topology.layout;

import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Scan;
import java.util.List;

/**
 * A part of the plan that runs between two topics, as one task for each partition of its input.
 * Each task has one store, named after the stage.
 */
public sealed interface Stage {
  String name();

  /** The topic that it reads. */
  String topic();

  int partitions();

  /**
   * Decodes a source's topic for every scan of it, and runs what follows up to the first shuffle.
   */
  record Reading(String name, String topic, int partitions, List<Scan> scans) implements Stage {
    public Scan firstScan() {
      return scans.get(0);
    }
  }

  /** Keeps a table until it has ended, and runs its final rows up to the first shuffle. */
  record Settling(String name, String topic, int partitions, Scan scan) implements Stage {}

  /** Keeps a table by its own key, to tell the join which row an update or delete replaces. */
  record Keying(String name, String topic, int partitions, LookupJoin join) implements Stage {}

  /** Keeps a changing table by the identity of its rows, and passes on their updates in order. */
  record Keeping(String name, String topic, int partitions, Feed feed) implements Stage {}

  /**
   * Runs a shuffled join, and what follows up to the next shuffle. That includes later joins on the
   * same key. All their inputs share its topic, and the record keys of a later join's are its id.
   */
  record Joining(String name, String topic, int partitions, Join join) implements Stage {}
}
