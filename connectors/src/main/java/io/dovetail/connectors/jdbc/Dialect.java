package io.dovetail.connectors.jdbc;

import io.dovetail.connectors.source.Size;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One kind of database. This class alone serves any other, from what JDBC says of it: it reads
 * columns, and compares none.
 */
public class Dialect {
  private static final Pattern DAY = Pattern.compile("(?!0000)\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern MICROSECONDS =
      Pattern.compile(DAY + " \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?");

  private final String name;
  private final String quoteMark;

  Dialect(String name, String quoteMark) {
    this.name = name;
    this.quoteMark = quoteMark;
  }

  /** The product's name. */
  public String name() {
    return name;
  }

  public String quote(String identifier) {
    return quoteMark + identifier.replace(quoteMark, quoteMark + quoteMark) + quoteMark;
  }

  /**
   * A constant to be compared with a column; empty if the database would not take it exactly.
   *
   * @param text as a plan holds it
   */
  public Optional<String> literal(String text, Type type, Type comparedWith) {
    if (comparedWith.kind() == Kind.DOUBLE) {
      return Double.isFinite(Double.parseDouble(text))
          ? floating(new BigDecimal(text))
          : Optional.empty();
    }
    return switch (type.kind()) {
      case BOOLEAN -> Optional.of(Boolean.parseBoolean(text) ? "TRUE" : "FALSE");
      case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> exact(new BigDecimal(text));
      case TEXT -> text.indexOf('\0') < 0 ? Optional.of(string(text)) : Optional.empty();
      case DATE -> DAY.matcher(text).matches() ? Optional.of(day(text)) : Optional.empty();
      case TIMESTAMP ->
          MICROSECONDS.matcher(text).matches()
              ? Optional.of(timestamp(text, comparedWith))
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  /** Compares two values of one family, text by code point and with its trailing spaces. */
  public String compare(String operator, Operand left, Operand right) {
    boolean sameness = operator.endsWith("DISTINCT FROM");
    String written = sameness ? distinctness(operator.contains("NOT")) : operator;
    return ordered(left) + " " + written + " " + ordered(right);
  }

  /** Why a join on these columns is better not left to the database, if it is not. */
  public Optional<String> keyObstacle(Operand left, Operand right) {
    return Optional.empty();
  }

  /** Why a full join is not left to the database, if it is not. */
  public Optional<String> fullJoinObstacle() {
    return Optional.empty();
  }

  /** Whether it runs {@code NOT EXISTS} as a join, and not as a scan for each row. */
  public boolean hasAntiJoin() {
    return true;
  }

  /** The value as something that the database sorts and groups as Dovetail does. */
  String ordered(Operand value) {
    return value.sql();
  }

  String distinctness(boolean same) {
    return same ? "IS NOT DISTINCT FROM" : "IS DISTINCT FROM";
  }

  /** What follows a nullable value in ORDER BY to put nulls first. */
  String nullsFirst() {
    return "";
  }

  String string(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  Optional<String> exact(BigDecimal number) {
    return Optional.of(number.toPlainString());
  }

  Optional<String> floating(BigDecimal number) {
    return Optional.empty();
  }

  String day(String text) {
    return "DATE '" + text + "'";
  }

  String timestamp(String text, Type comparedWith) {
    return "TIMESTAMP '" + text + "'";
  }

  /** Readies a connection to give rows a few at a time, and sets what their text depends on. */
  void beginReading(Session session) throws SQLException {
    session.connection().setAutoCommit(false);
  }

  Table describe(Session session, TableName table) throws SQLException {
    List<TableColumn> columns =
        session.probe(
            table.sql(this),
            none -> {
              ResultSetMetaData about = none.getMetaData();
              List<TableColumn> found = new ArrayList<>();
              for (int i = 1; i <= about.getColumnCount(); i++) {
                found.add(TableColumn.of(about.getColumnLabel(i), JdbcTypes.of(about, i), false));
              }
              return found;
            });
    return new Table(table.sql(this), columns, List.of(), Set.of());
  }

  /**
   * The type of one of a table's {@link Table#untyped} columns, from its values.
   *
   * @param changes whether later values must fit it too
   */
  Type typeOfValues(Session session, Table table, TableColumn column, boolean changes)
      throws SQLException {
    return column.type();
  }

  /** A statement that gives a row if a column has a value of another type than its own. */
  Optional<String> strayValues(Table table, TableColumn column) {
    return Optional.empty();
  }

  /** The database's own estimate, if it keeps one. */
  Optional<Size> estimate(Session session, Table table, TableName name) throws SQLException {
    return Optional.empty();
  }

  /** What follows the name of a table that has an {@link #estimate}, to read a share of it. */
  String sampling(double share) {
    return "";
  }

  /** Whether it keeps times as text or numbers, to which a source's {@code time_format} applies. */
  boolean lacksTimes() {
    return false;
  }

  /** A cell as text, or as bytes; null for null. */
  @Nullable Object value(ResultSet rows, int column, Type type) throws SQLException {
    return JdbcTypes.value(rows, column);
  }
}
