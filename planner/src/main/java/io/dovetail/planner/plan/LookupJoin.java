package io.dovetail.planner.plan;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stream (left) looked up in a table (right): inner, left, semi or anti; broadcast or
 * shuffle-hash. The right expressions of {@code keys} are over the table's input, and the right
 * columns of the result and of {@code condition} are {@link TableInput#columns}.
 *
 * @param asOfScan the scan within {@code detail} at whose event time the table is seen; null for
 *     the table as it stands
 * @param asOfNanosColumn the column of {@code detail} with that time, if it is finer than the
 *     microseconds that a row carries
 */
public record LookupJoin(
    String id,
    JoinType type,
    Strategy strategy,
    String reason,
    Node detail,
    TableInput master,
    List<KeyPair> keys,
    @Nullable Expr condition,
    @Nullable Integer asOfScan,
    @Nullable Integer asOfNanosColumn)
    implements Join {
  @Override
  public int width() {
    return detail.width() + (type.yieldsPairs() ? master.columns().size() : 0);
  }

  @Override
  public List<Scan> scans() {
    return Stream.concat(detail.scans().stream(), master.input().scans().stream()).toList();
  }

  @Override
  public Node input(Side side) {
    return side.of(detail, master.input());
  }

  @Override
  public Optional<TableInput> table(Side side) {
    return side.of(Optional.empty(), Optional.of(master));
  }

  @Override
  public Side masterSide() {
    return Side.RIGHT;
  }

  public LookupJoin runAs(Strategy chosen, String why) {
    return new LookupJoin(
        id, type, chosen, why, detail, master, keys, condition, asOfScan, asOfNanosColumn);
  }
}
