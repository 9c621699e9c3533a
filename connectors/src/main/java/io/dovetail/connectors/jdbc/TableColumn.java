package io.dovetail.connectors.jdbc;

import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;

/**
 * A column as its database has it.
 *
 * @param reading the SQL that gives its value in a form that is read exactly, with {@code $} for
 *     the column
 * @param comparable whether its type is one that the database can compare as Dovetail does
 * @param collation of text; empty where the database's own equality is exact
 */
public record TableColumn(
    String name, Type type, String reading, boolean comparable, String collation) {
  static final String AS_IT_IS = "$";

  static TableColumn of(String name, Type type, boolean comparable) {
    return new TableColumn(name, type, AS_IT_IS, comparable, "");
  }

  TableColumn readAs(String sql) {
    return new TableColumn(name, type, sql, comparable, collation);
  }

  TableColumn withNullable(boolean nullable) {
    return new TableColumn(name, type.withNullable(nullable), reading, comparable, collation);
  }

  TableColumn withType(Type other) {
    // A number that is too wide for anything but text is still a number to its database.
    boolean alike = other.kind() != Kind.TEXT || type.kind() == Kind.TEXT;
    return new TableColumn(
        name, other.withNullable(type.nullable()), reading, comparable && alike, collation);
  }

  String read(String reference) {
    return reading.replace(AS_IT_IS, reference);
  }
}
