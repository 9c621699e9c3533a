package io.dovetail.connectors.jdbc;

import io.dovetail.connectors.source.Size;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Names;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a database says of a source's table.
 *
 * @param estimate the database's own, if it keeps one
 */
record Description(Dialect dialect, Table table, Optional<Size> estimate) {
  /**
   * Asks the database.
   *
   * @param given the columns whose types need not be found from their values
   * @param changes whether later values must fit the types too
   */
  static Description of(Database database, String name, List<Column> given, boolean changes) {
    return database.ask(
        session -> {
          Dialect dialect = database.dialect(session);
          TableName spelling = find(name, database, session, dialect);
          Table declared = dialect.describe(session, spelling);
          List<TableColumn> typed = new ArrayList<>();
          for (TableColumn column : declared.columns()) {
            boolean untyped =
                declared.untyped().contains(column.name())
                    && Names.find(given, column.name()).isEmpty();
            typed.add(
                untyped
                    ? column.withType(dialect.typeOfValues(session, declared, column, changes))
                    : column);
          }
          Table table = new Table(declared.sql(), typed, declared.primaryKey(), declared.untyped());
          return new Description(dialect, table, dialect.estimate(session, table, spelling));
        });
  }

  private static TableName find(String name, Database database, Session session, Dialect dialect)
      throws SQLException {
    List<SQLException> refusals = new ArrayList<>();
    for (TableName spelling : TableName.parse(name).spellings()) {
      try {
        return session.probe(spelling.sql(dialect), none -> spelling);
      } catch (SQLException e) {
        if (Database.isOutage(e)) {
          throw e;
        }
        refusals.add(e);
      }
    }
    throw database.refused(
        "the table " + name + " cannot be read",
        refusals.get(0),
        "Give jdbc.table the name of a table or view, with its schema if it needs one, that the user may select from.");
  }
}
