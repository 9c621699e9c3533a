package io.dovetail.topology.layout;

import io.dovetail.planner.plan.Compute;
import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.WindowJoin;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers what lies above a node of a plan. */
public final class PlanTree {
  private final IdentityHashMap<Node, Node> parents = new IdentityHashMap<>();
  private final List<Scan> scans;

  PlanTree(Plan plan) {
    link(plan.root());
    scans = plan.root().scans().stream().sorted(Comparator.comparingInt(Scan::id)).toList();
  }

  /** Every scan, at the index of its id. */
  public List<Scan> scans() {
    return scans;
  }

  /** Null for the root. The parent of a table's scan is its lookup. */
  public @Nullable Node parent(Node node) {
    return parents.get(node);
  }

  /** The first join that a node's rows enter. */
  public @Nullable Join nextJoin(Node node) {
    Node above = parent(node);
    while (above != null && !(above instanceof Join)) {
      above = parent(above);
    }
    return (Join) above;
  }

  /** The lookup that a scan is the master of; null for a stream. */
  public @Nullable LookupJoin lookupOf(Scan scan) {
    return parent(scan) instanceof LookupJoin lookup && lookup.master().scan().id() == scan.id()
        ? lookup
        : null;
  }

  /** The scans whose event times a node's rows must carry, because a later join depends on them. */
  public int[] clocks(Node node) {
    Set<Integer> needed = new HashSet<>();
    for (Join join = nextJoin(node); join != null; join = nextJoin(join)) {
      if (join instanceof WindowJoin window && window.bound() != null) {
        needed.add(window.bound().leftScan());
        needed.add(window.bound().rightScan());
      } else if (join instanceof LookupJoin lookup && lookup.asOfScan() != null) {
        needed.add(lookup.asOfScan());
      }
    }
    return node.scans().stream().mapToInt(Scan::id).filter(needed::contains).toArray();
  }

  /** The side of a join that a node below it is on. */
  public static Side sideOf(Join join, Node node) {
    return join.input(Side.LEFT).scans().contains(node.scans().get(0)) ? Side.LEFT : Side.RIGHT;
  }

  private void link(Node node) {
    List<Node> inputs = List.of();
    if (node instanceof Compute compute) {
      inputs = List.of(compute.input());
    } else if (node instanceof Join join) {
      inputs = List.of(join.input(Side.LEFT), join.input(Side.RIGHT));
    }
    for (Node input : inputs) {
      parents.put(input, node);
      link(input);
    }
  }
}
