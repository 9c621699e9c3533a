package io.dovetail.planner.advice;

import io.dovetail.planner.lineage.Amounts;
import io.dovetail.planner.lineage.Lineage;
import io.dovetail.planner.lineage.Words;
import io.dovetail.planner.placement.SharedShuffle;
import io.dovetail.planner.plan.Compute;
import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.Strategy;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.Optional;

/** A plan as a tree of text, with the last join at the top. */
public final class PlanDiagram {
  private final Explanation explanation;
  private final StringBuilder text = new StringBuilder();

  private PlanDiagram(Explanation explanation) {
    this.explanation = explanation;
  }

  public static String of(Plan plan, Explanation explanation) {
    PlanDiagram diagram = new PlanDiagram(explanation);
    diagram.draw(plan.root(), "", Words.filterOf(plan.root()), "", "");
    return diagram.text.toString();
  }

  /** Draws a node's first line after {@code branch}, and all others after {@code indent}. */
  private void draw(Node node, String role, Optional<String> filter, String branch, String indent) {
    Node base = node instanceof Compute compute ? compute.input() : node;
    if (!(base instanceof Join join)) {
      draw((Scan) base, role, filter, branch, indent);
      return;
    }
    Explanation.JoinFacts facts =
        explanation.joins().stream()
            .filter(it -> it.id().equals(join.id()))
            .findFirst()
            .orElseThrow();
    line(branch, "%s%s, %s join by %s".formatted(role, facts.id(), facts.type(), facts.strategy()));
    line(indent + "|  on:    ", facts.on());
    filter.ifPresent(where -> line(indent + "|  where: ", where));
    line(indent + "|  why:   ", facts.reason());
    SharedShuffle.of(join)
        .ifPresent(
            shared ->
                line(
                    indent + "|  stays: ",
                    "%s is not shuffled again, since %s has placed it by this key"
                        .formatted(Words.name(join.input(shared.side())), shared.earlier().id())));
    line(
        indent + "|  keys:  ",
        keys(facts.detailKeys(), "detail") + "; " + keys(facts.masterKeys(), "master"));
    line(
        indent + "|  size:  ",
        "about %s out, %s of state%s"
            .formatted(
                Amounts.rows(rough(facts.rows())),
                Amounts.size((double) facts.stateBytes()),
                join.strategy() == Strategy.BROADCAST ? " in each instance" : ""));
    for (Side side : Side.values()) {
      draw(
          join.input(side),
          side == join.masterSide() ? "master: " : "detail: ",
          Words.filterBefore(join, side),
          indent + side.of("+- ", "`- "),
          indent + side.of("|  ", "   "));
    }
  }

  private void draw(Scan scan, String role, Optional<String> filter, String branch, String indent) {
    Explanation.SourceFacts facts = explanation.sources().get(scan.id());
    // Records are often loaded in bulk, so only the pace of event times says anything.
    Double rate = scan.timeField() == null ? null : facts.rowsPerSecond();
    line(
        branch,
        "%s%s, %s, %s%s"
            .formatted(
                role,
                facts.name().equals(facts.alias())
                    ? facts.name()
                    : facts.name() + " " + facts.alias(),
                Amounts.rows(count(facts.rows(), facts.exact())),
                Amounts.size((double) facts.bytes()),
                rate == null ? "" : ", " + pace(rate)));
    line(indent + "   reads: ", Words.list(Lineage.columns(scan), scan));
    filter.ifPresent(
        where ->
            line(
                indent + "   where: ",
                where + ", which leaves " + count(facts.rowsAfterFilter(), facts.exact())));
  }

  private static String pace(double perSecond) {
    return perSecond >= 10
        ? Amounts.count(perSecond) + " a second"
        : Amounts.count(perSecond * 3_600) + " an hour";
  }

  private static String keys(Explanation.Keys keys, String side) {
    return String.format(
        Locale.ROOT,
        "%s in the %s (%s each%s)",
        rough(keys.distinct()),
        side,
        keys.rowsPerKey() == 1
            ? "1 row"
            : new DecimalFormat("#,##0.#", DecimalFormatSymbols.getInstance(Locale.ROOT))
                    .format(keys.rowsPerKey())
                + " rows",
        keys.hot() == 0 ? "" : ", " + keys.hot() + " hot");
  }

  private static String count(long rows, boolean exact) {
    return exact ? Amounts.count((double) rows) : "about " + rough(rows);
  }

  private static String rough(long estimate) {
    return Amounts.count(Explanation.rounded((double) estimate));
  }

  private void line(String prefix, String content) {
    text.append(prefix).append(content).append('\n');
  }
}
