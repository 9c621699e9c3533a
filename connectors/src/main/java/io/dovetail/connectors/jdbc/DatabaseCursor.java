package io.dovetail.connectors.jdbc;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.dovetail.config.RunException;
import io.dovetail.connectors.file.DeclaredParser;
import io.dovetail.connectors.source.Binding;
import io.dovetail.connectors.source.BoundCursor;
import io.dovetail.connectors.source.Read;
import io.dovetail.connectors.source.Read.Selected;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Utf8;
import io.dovetail.serdes.source.Field;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one statement, fetched a few at a time on a connection of its own. */
final class DatabaseCursor extends BoundCursor {
  private final Database database;
  private final Dialect dialect;
  private final Session session;
  private final ResultSet rows;
  private final List<Selected> columns;
  private final Conversion[] parsers;
  private final @Nullable Object[] values;
  private long number;

  /** {@code mostRows} is 0 for all. */
  DatabaseCursor(
      Database database,
      Dialect dialect,
      Read.Select select,
      List<Field> fields,
      int fetchRows,
      int mostRows) {
    super(
        new Binding(
            fields, select.columns().stream().map(Selected::column).toList(), database.place()));
    this.database = database;
    this.dialect = dialect;
    columns = select.columns();
    parsers = columns.stream().map(DatabaseCursor::parser).toArray(Conversion[]::new);
    values = new Object[columns.size()];
    session = database.connect();
    try {
      dialect.beginReading(session);
      refuseRepeatedKeys(select.keyChecks());
      Statement statement = session.statement();
      statement.setFetchSize(mostRows == 0 ? fetchRows : Math.min(fetchRows, mostRows));
      statement.setMaxRows(mostRows);
      rows = statement.executeQuery(select.sql());
    } catch (SQLException e) {
      session.close();
      throw database.failed(e);
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  private void refuseRepeatedKeys(List<Read.KeyCheck> checks) throws SQLException {
    for (Read.KeyCheck check : checks) {
      if (session.hasRow(check.sql())) {
        throw new RunException(
            "%s: %s has two rows with the same key.".formatted(database.place(), check.source()),
            "Remove one, or give the source a key that tells its rows apart. This finds such keys:\n"
                + check.sql());
      }
    }
  }

  @Override
  protected boolean fill(Row row) {
    try {
      if (!rows.next()) {
        return false;
      }
      for (int cell = 0; cell < values.length; cell++) {
        values[cell] = dialect.value(rows, cell + 1, columns.get(cell).column().type());
      }
    } catch (SQLException e) {
      throw database.failed(e);
    }
    number++;
    for (int cell = 0; cell < values.length; cell++) {
      try {
        put(values[cell], row, cell);
      } catch (BadValueException bad) {
        throw bad.inField(columns.get(cell).column().name());
      }
    }
    return true;
  }

  private void put(@Nullable Object value, Row row, int cell) {
    if (value == null) {
      row.setNull(cell);
    } else if (value instanceof byte[] bytes) {
      row.setBytes(cell, bytes);
      if (columns.get(cell).column().type().kind() != Kind.BYTES) {
        Utf8.check(row, cell);
      }
    } else {
      row.setText(cell, (String) value);
    }
    if (value != null) {
      parsers[cell].apply(row, cell);
    }
    if (row.isNull(cell) && !columns.get(cell).column().type().nullable()) {
      throw Binding.missing();
    }
  }

  private static Conversion parser(Selected selected) {
    Type type = selected.column().type();
    return type.kind() == Kind.TEXT || type.kind() == Kind.BYTES
        ? Conversion.NONE
        : new DeclaredParser(type, selected.timeFormat(), selected.zone());
  }

  @Override
  public long line() {
    return number;
  }

  /** The columns that were read, as a JSON object. */
  @Override
  protected String original() {
    ObjectNode row = JsonNodeFactory.instance.objectNode();
    for (int cell = 0; cell < values.length; cell++) {
      row.putPOJO(columns.get(cell).column().name(), values[cell]);
    }
    return row.toString();
  }

  @Override
  public void close() {
    session.close();
  }
}
