package io.dovetail.planner.change;

import io.dovetail.planner.lineage.Lineage;
import io.dovetail.planner.lineage.Words;
import io.dovetail.planner.plan.Compute;
import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.Strategy;
import io.dovetail.planner.plan.TableInput;
import io.dovetail.planner.plan.TableJoin;
import io.dovetail.planner.plan.WindowJoin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Compares a changed job's plan with the pinned one. State holds the inputs of joins and nothing
 * that is computed after the last, so it stays valid while every join has the same inputs, columns
 * and conditions. Aliases, reasons and the master of a time-bounded join play no part in it, and
 * sort-merge and shuffle-hash store two streams alike. A result that is a table is itself state, so
 * nothing of it may change.
 */
public final class StateChanges {
  private static final String NONE = "none";

  private StateChanges() {}

  /** What has changed that the state depends on, for people; empty if it is valid under both. */
  public static List<String> between(Plan pinned, Plan now) {
    if (stateful(pinned).equals(stateful(now))) {
      return List.of();
    }
    if (!inputs(pinned).equals(inputs(now))) {
      return List.of(change("the order of its sources", inputs(pinned), inputs(now)));
    }
    List<String> changes = new ArrayList<>();
    for (int join = 0; join < pinned.joins().size(); join++) {
      Map<String, String> after = outline(now.joins().get(join));
      outline(pinned.joins().get(join))
          .forEach(
              (part, was) -> {
                String is = after.getOrDefault(part, NONE);
                if (!was.equals(is)) {
                  changes.add(change(part, was, is));
                }
              });
    }
    if (!changes.isEmpty()) {
      return changes;
    }
    return List.of(
        pinned.upserts() == null
            ? "its joins read their columns in another way"
            : "its result is a table, whose rows so far would keep their old columns and filter");
  }

  /** Whether two plans also give the same rows. */
  public static boolean giveTheSameRows(Plan pinned, Plan now) {
    return plain(pinned.root()).equals(plain(now.root())) && pinned.output().equals(now.output());
  }

  private static String change(String part, String was, String is) {
    return "%s was %s and is now %s".formatted(part, was, is);
  }

  private static String inputs(Plan plan) {
    return plan.root().scans().stream().map(Scan::source).toList().toString();
  }

  private static Map<String, String> outline(Join join) {
    Map<String, String> parts = new LinkedHashMap<>();
    String of = " of " + join.id();
    parts.put("the type" + of, Words.type(join));
    parts.put(
        "the strategy" + of, join instanceof LookupJoin ? join.strategy().label() : "a shuffle");
    parts.put("the key" + of, Words.key(join));
    parts.put("the time condition" + of, Words.time(join).orElse(NONE));
    parts.put("the rest of ON" + of, Words.condition(join).orElse(NONE));
    for (Side side : Side.values()) {
      Node input = join.input(side);
      String name = input.scans().stream().map(Scan::source).collect(Collectors.joining("+"));
      String where = " " + name + side.of(" into ", " for ") + join.id();
      parts.put("the filter of" + where, Words.filterBefore(join, side).orElse(NONE));
      parts.put("what is kept of" + where, "[" + Words.list(Lineage.kept(join, side), join) + "]");
    }
    return parts;
  }

  /** The last join with all below it, or with no join only the source whose offsets are kept. */
  private static Object stateful(Plan plan) {
    if (plan.upserts() != null) {
      return List.of(plain(plan.root()), plan.output(), plan.upserts());
    }
    List<Join> joins = plan.joins();
    return joins.isEmpty() ? inputs(plan) : plain(joins.get(joins.size() - 1));
  }

  /** A node without what the state does not depend on. */
  private static Node plain(Node node) {
    if (node instanceof Scan scan) {
      return new Scan(scan.id(), "", scan.source(), scan.fields(), scan.timeField());
    }
    if (node instanceof Compute compute) {
      return new Compute(plain(compute.input()), compute.filter(), compute.columns());
    }
    if (node instanceof WindowJoin join) {
      return new WindowJoin(
          join.id(),
          join.type(),
          Strategy.SHUFFLE_HASH,
          "",
          plain(join.left()),
          plain(join.right()),
          join.keys(),
          join.bound(),
          join.condition(),
          join.bound() == null ? join.masterSide() : Side.RIGHT,
          join.sorted());
    }
    if (node instanceof TableJoin join) {
      return new TableJoin(
          join.id(),
          join.type(),
          "",
          plain(join.left()),
          plain(join.right()),
          join.keys(),
          join.condition(),
          join.identifiedBy(),
          Side.RIGHT);
    }
    LookupJoin join = (LookupJoin) node;
    return new LookupJoin(
        join.id(),
        join.type(),
        join.strategy(),
        "",
        plain(join.detail()),
        plain(join.master()),
        join.keys(),
        join.condition(),
        join.asOfScan(),
        join.asOfNanosColumn());
  }

  private static TableInput plain(TableInput table) {
    return new TableInput(
        plain(table.input()),
        table.primaryKey(),
        table.joinedOn(),
        table.filter(),
        table.columns());
  }
}
