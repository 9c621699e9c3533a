package io.dovetail.acceptance.differential;

import io.dovetail.acceptance.data.SourceSpec;
import java.util.ArrayList;
import java.util.List;

/** Makes a query of up to three joins of changing tables, which a stream may then look up. */
final class TableQueries {
  private final Dice dice;
  private final Sources sources;
  private final Conditions conditions;
  private final boolean bounded;
  private int aliases;

  TableQueries(Dice dice, Sources sources, boolean bounded) {
    this.bounded = bounded;
    this.dice = dice;
    this.sources = sources;
    conditions = new Conditions(dice, Tick.SECOND);
  }

  /** Few columns are selected, so that many updates change none. */
  String ofTables() {
    Select select = tables(dice.pick(List.of(0, 1, 1, 1, 1, 2, 2, 2, 3)));
    Relation first = select.relations.get(0);
    return select.sql(
        (relation, column) ->
            (relation.equals(first) && column.equals("v"))
                || dice.percent(relation.keyColumns().contains(column) ? 70 : 25));
  }

  String lookingUpTables() {
    Select select = single(Role.STREAM);
    Select tables = tables(dice.between(1, 2)).nested("q" + aliases++);
    if (dice.percent(50)) {
      select.hints.add("ORDERED");
    }
    join(select, tables, dice.pick("INNER", "LEFT", "LEFT", "EXISTS", "NOT EXISTS"));
    return select.sql((relation, column) -> column.equals("n") || dice.percent(25));
  }

  private Select tables(int joins) {
    Select select = single(Role.TABLE);
    int left = joins;
    while (left > 0) {
      int joinsOnTheRight = left > 1 && dice.percent(25) ? 1 : 0;
      left -= 1 + joinsOnTheRight;
      join(
          select,
          joinsOnTheRight > 0 ? tables(1).nested("q" + aliases++) : single(Role.TABLE),
          dice.percent(12)
              ? dice.pick("EXISTS", "NOT EXISTS")
              : dice.pick("INNER", "LEFT", "RIGHT", "FULL"));
      if (left > 0 && dice.percent(20)) {
        select = select.nested("q" + aliases++);
      }
    }
    if (dice.percent(20)) {
      select.where.add(conditions.other(dice.pick(select.relations), dice.pick(select.relations)));
    }
    return select;
  }

  private Select single(Role role) {
    SourceSpec source = sources.next(role);
    String alias = "t" + aliases++;
    Relation inner = new Relation(source.name(), source.name() + ".", source);
    String from =
        dice.percent(15)
            ? "(SELECT * FROM %s WHERE %s)".formatted(source.name(), conditions.other(inner, inner))
            : source.name();
    return new Select(from + " " + alias, List.of(new Relation(alias, alias + ".", source)));
  }

  private void join(Select left, Select right, String type) {
    Relation one = dice.pick(left.relations);
    Relation other = dice.pick(right.relations);
    List<String> on =
        switch (dice.between(0, 3)) {
          case 0 -> conditions.keys(left.relations, other, other.keyColumns());
          case 1 ->
              conditions.keys(
                  right.relations, one, one.source().isTable() ? one.keyColumns() : List.of("k"));
          case 2 -> primaryKeys(one, other);
          default -> conditions.keys(left.relations, other, List.of(dice.pick("k", "v", "c")));
        };
    if (dice.percent(25)) {
      on.add(conditions.other(dice.pick(left.relations), dice.pick(right.relations)));
    }
    if (bounded && other.prefix().equals(other.name() + ".") && dice.percent(40)) {
      boolean kept = type.equals("RIGHT") || type.equals("FULL");
      left.hints.add((kept ? "MERGE" : dice.pick("MERGE", "BROADCAST")) + "(" + other.name() + ")");
    }
    String condition = String.join(" AND ", on);
    if (type.endsWith("EXISTS")) {
      left.where.add("%s (SELECT 1 FROM %s WHERE %s)".formatted(type, right.from, condition));
    } else {
      left.from += "\n%s JOIN %s ON %s".formatted(type, right.from, condition);
      left.relations.addAll(right.relations);
    }
  }

  /** As many of their key columns as both have. */
  private static List<String> primaryKeys(Relation one, Relation other) {
    List<String> own = one.source().isTable() ? one.keyColumns() : List.of("k");
    List<String> on = new ArrayList<>();
    for (int part = 0; part < Math.min(own.size(), other.keyColumns().size()); part++) {
      on.add(one.column(own.get(part)) + " = " + other.column(other.keyColumns().get(part)));
    }
    return on;
  }
}
