package io.dovetail.acceptance.engine;

import io.dovetail.config.Job;
import io.dovetail.config.RuntimeSettings;
import io.dovetail.planner.plan.Compute;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Strategy;
import io.dovetail.planner.plan.WindowJoin;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A way to run a plan in the simulator that must not change its rows.
 *
 * @param lookups the strategy of every lookup; null to keep the planner's
 * @param windows the same for joins of two streams
 * @param memoryBytes less than a job file may ask for, so that a few rows spill; null for the job's
 */
public record Variant(
    String name,
    @Nullable Strategy lookups,
    @Nullable Strategy windows,
    @Nullable Long memoryBytes) {

  public static final Variant AS_PLANNED = new Variant("as planned", null, null, null);
  public static final Variant CRAMPED = new Variant("cramped", null, null, 1L);

  public static List<Variant> everyStrategy() {
    return List.of(
        new Variant("broadcast and sort-merge", Strategy.BROADCAST, Strategy.SORT_MERGE, null),
        new Variant("shuffle-hash", Strategy.SHUFFLE_HASH, Strategy.SHUFFLE_HASH, null),
        new Variant("spilled sort-merge", Strategy.SHUFFLE_HASH, Strategy.SORT_MERGE, 1L));
  }

  Job applyTo(Job job) {
    return memoryBytes == null
        ? job
        : job.withRuntime(new RuntimeSettings(memoryBytes, job.runtime().partitions()));
  }

  Plan applyTo(Plan plan) {
    return plan.withRoot(rewrite(plan.root()));
  }

  private Node rewrite(Node node) {
    if (node instanceof Compute compute) {
      return new Compute(rewrite(compute.input()), compute.filter(), compute.columns());
    } else if (node instanceof LookupJoin join) {
      return new LookupJoin(
          join.id(),
          join.type(),
          Objects.requireNonNullElse(lookups, join.strategy()),
          join.reason(),
          rewrite(join.detail()),
          join.master(),
          join.keys(),
          join.condition(),
          join.asOfScan(),
          join.asOfNanosColumn());
    } else if (node instanceof WindowJoin join) {
      return new WindowJoin(
          join.id(),
          join.type(),
          Objects.requireNonNullElse(windows, join.strategy()),
          join.reason(),
          rewrite(join.left()),
          rewrite(join.right()),
          join.keys(),
          join.bound(),
          join.condition(),
          join.masterSide(),
          join.sorted());
    }
    return node;
  }

  @Override
  public String toString() {
    return name;
  }
}
