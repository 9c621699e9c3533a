package io.dovetail.planner.rules;

import io.dovetail.config.Job;
import io.dovetail.planner.logical.Hint;
import io.dovetail.planner.logical.Query;
import io.dovetail.planner.logical.Rel;
import io.dovetail.planner.plan.Side;
import java.util.Optional;

/**
 * In a bounded run a table has final rows, which can enter any join as a stream's do. They are read
 * so wherever a lookup cannot serve, and always from a file or a database, where no row replaces
 * another. A query of tables alone still sends a topic its upserts, unless a hint asks for a
 * strategy that cannot follow changes.
 */
public final class ReadTablesAsRows {
  private final Query query;

  private ReadTablesAsRows(Query query) {
    this.query = query;
  }

  public static Rel apply(Rel root, Query query, Job job) {
    if (root.isTable() && job.sink().isTopic() && !hasHintForFinalRows(query)) {
      return root;
    }
    ReadTablesAsRows rule = new ReadTablesAsRows(query);
    Rel rewritten = rule.rewrite(root);
    return rewritten.isTable() ? rule.asRows(rewritten) : rewritten;
  }

  private static boolean hasHintForFinalRows(Query query) {
    return query.hints().stream()
        .anyMatch(hint -> hint.wish() == Hint.Wish.BROADCAST || hint.wish() == Hint.Wish.MERGE);
  }

  private Rel rewrite(Rel rel) {
    Rel below = rel.mapInputs(this::rewrite);
    if (!(below instanceof Rel.Combine join)) {
      return below;
    }
    boolean right = isLookedUp(join, Side.RIGHT);
    boolean left = !right && isLookedUp(join, Side.LEFT);
    return new Rel.Combine(
        join.type(),
        left ? join.left() : asRows(join.left()),
        right ? join.right() : asRows(join.right()),
        join.on(),
        join.line());
  }

  private boolean isLookedUp(Rel.Combine join, Side side) {
    Rel input = join.input(side);
    return query.asOfOf(input).isPresent()
        || (input.isTable()
            && input.uses().get(0).source().isTopic()
            && !join.type().keepsUnmatched(side)
            && (side == Side.RIGHT || join.type().yieldsPairs())
            && query.hints().stream().noneMatch(hint -> rulesOutLookup(hint, join, side)));
  }

  private static boolean rulesOutLookup(Hint hint, Rel.Combine join, Side table) {
    Optional<Side> named =
        hint.place(join).filter(place -> place.join().equals(join)).map(Hint.Place::side);
    return switch (hint.wish()) {
      case MERGE -> named.isPresent();
      case BROADCAST, MASTER -> named.equals(Optional.of(table.other()));
      case SHUFFLE_HASH, ORDERED -> false;
    };
  }

  /** The joins within {@code rel} are settled already. */
  private Rel asRows(Rel rel) {
    if (!rel.isTable() || query.asOfOf(rel).isPresent()) {
      return rel;
    }
    return rel instanceof Rel.Read read
        ? new Rel.Read(read.use().asRows())
        : rel.mapInputs(this::asRows);
  }
}
