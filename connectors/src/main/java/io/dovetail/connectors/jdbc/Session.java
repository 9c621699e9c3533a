package io.dovetail.connectors.jdbc;

import io.dovetail.connectors.source.Size;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An open connection, for short statements. */
record Session(Connection connection) implements AutoCloseable {
  /** Makes a value of the current row. */
  interface Mapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = statement()) {
      statement.execute(sql);
    }
  }

  /** The rows of a statement that quotes names, in which a {@code ?} must not be a parameter. */
  <T> List<T> rows(String sql, Mapper<T> mapper) throws SQLException {
    try (Statement statement = statement()) {
      return all(statement.executeQuery(sql), mapper);
    }
  }

  <T> List<T> rows(String sql, List<String> parameters, Mapper<T> mapper) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.size(); i++) {
        statement.setString(i + 1, parameters.get(i));
      }
      return all(statement.executeQuery(), mapper);
    }
  }

  boolean hasRow(String sql) throws SQLException {
    return !rows(sql, row -> true).isEmpty();
  }

  /** The one row of a statement, as numbers; null is 0. */
  long[] numbers(String sql) throws SQLException {
    return rows(
            sql,
            row -> {
              long[] numbers = new long[row.getMetaData().getColumnCount()];
              for (int i = 0; i < numbers.length; i++) {
                numbers[i] = row.getLong(i + 1);
              }
              return numbers;
            })
        .get(0);
  }

  /** The first row of a statement that gives a count of rows and one of bytes. */
  Optional<Size> size(String sql, List<String> parameters) throws SQLException {
    return rows(sql, parameters, row -> new Size(row.getLong(1), row.getLong(2))).stream()
        .findFirst();
  }

  /** What the driver says of a table's columns. */
  <T> T probe(String table, Mapper<T> mapper) throws SQLException {
    try (Statement statement = statement();
        ResultSet none = statement.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")) {
      return mapper.map(none);
    }
  }

  /** A statement whose braces are text. */
  Statement statement() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    return statement;
  }

  private static <T> List<T> all(ResultSet rows, Mapper<T> mapper) throws SQLException {
    try (rows) {
      List<T> all = new ArrayList<>();
      while (rows.next()) {
        all.add(mapper.map(rows));
      }
      return all;
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException ignored) {
      // Nothing was written, so nothing is lost with the connection.
    }
  }
}
