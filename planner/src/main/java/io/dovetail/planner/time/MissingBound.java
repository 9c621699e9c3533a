package io.dovetail.planner.time;

import io.dovetail.planner.logical.Rel;
import io.dovetail.planner.logical.SourceUse;
import io.dovetail.planner.logical.Variable;
import io.dovetail.planner.logical.Variables;
import io.dovetail.planner.plan.Expr;
import io.dovetail.planner.sql.QueryException;
import io.dovetail.serdes.row.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Words the refusal of a live join of two streams whose rows could never be forgotten. */
final class MissingBound {
  private MissingBound() {}

  static QueryException refusal(Rel.Combine join, List<Gap> gaps, Variables variables) {
    String left = example(join.left());
    String right = example(join.right());
    String cause = "with no time bound, so both would be kept for ever.";
    if (!gaps.isEmpty()) {
      Gap gap = gaps.get(0);
      left = variables.getStored(gap.left()).label();
      right = variables.getStored(gap.right()).label();
      Rel kept = gap.span().hasMost() ? join.right() : join.left();
      cause = "with a time bound one way only, so " + kept.describe() + " would be kept for ever.";
    }
    String clause = join.type().yieldsPairs() ? "ON" : "the sub-query's WHERE";
    return new QueryException(
        join.line(),
        join.right().describe() + " is joined to " + join.left().describe() + " " + cause,
        "Add %s to %s, such as: %s BETWEEN %s AND %s + INTERVAL '1' HOUR\nor run with --bounded.%s"
            .formatted(
                gaps.isEmpty() ? "one" : "the other way",
                clause,
                right,
                left,
                left,
                adviceOnNumbers(join, variables) + adviceOnKeys(join)));
  }

  /** The likeliest time column of a side's first stream. */
  private static String example(Rel side) {
    SourceUse use = side.uses().stream().filter(each -> !each.isTable()).findFirst().orElseThrow();
    return Optional.ofNullable(use.source().time())
        .or(
            () ->
                use.schema().fields().stream()
                    .filter(field -> field.type().kind() == Kind.TIMESTAMP)
                    .map(Variable.Stored::nameOf)
                    .findFirst())
        .map(name -> use.alias() + "." + name)
        .orElse(use.alias() + "._timestamp");
  }

  /** For a bound such as {@code p.millis <= o.millis + 60000}. */
  private static String adviceOnNumbers(Rel.Combine join, Variables variables) {
    boolean comparesNumbers =
        join.on().stream()
            .filter(each -> !variables.isWithin(each.expr(), join.left()))
            .anyMatch(
                each ->
                    each.expr() instanceof Expr.Call call
                        && (call.function().startsWith("<") || call.function().startsWith(">"))
                        && !call.function().equals("<>")
                        && call.operands().get(0).type().kind() == Kind.BIGINT);
    return comparesNumbers
        ? "\nFor a time held as a number, give its source a time_format and use INTERVAL."
        : "";
  }

  /**
   * A file or a database table was probably meant as a table, and so was a topic joined by
   * equality.
   */
  private static String adviceOnKeys(Rel.Combine join) {
    boolean onlyEqualities =
        join.on().stream()
            .allMatch(each -> each.expr() instanceof Expr.Call call && call.function().equals("="));
    return Stream.concat(
            join.uses().stream().filter(use -> !use.source().isTopic()),
            join.right().uses().stream().filter(use -> onlyEqualities))
        .filter(use -> !use.isTable())
        .findFirst()
        .map(use -> "\nTo look rows up in " + use.name() + ", give it a key.")
        .orElse("");
  }
}
