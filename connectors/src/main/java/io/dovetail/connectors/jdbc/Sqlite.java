package io.dovetail.connectors.jdbc;

import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQLite, in which any column can hold any value, and decimals are floating-point numbers. */
final class Sqlite extends Dialect {
  /** So many digits survive being stored as a double. */
  private static final MathContext STORED_DIGITS = new MathContext(15);

  private static final Pattern DECIMAL =
      Pattern.compile("(?:DEC|NUM)\\w*\\s*\\(\\s*(\\d{1,3})\\s*(?:,\\s*(\\d{1,3})\\s*)?\\)");

  Sqlite() {
    super("SQLite", "\"");
  }

  /** It makes no automatic index for one. */
  @Override
  public Optional<String> fullJoinObstacle() {
    return Optional.of("SQLite may compare every pair of rows in a FULL JOIN");
  }

  @Override
  public boolean hasAntiJoin() {
    return false;
  }

  @Override
  String ordered(Operand value) {
    return value.isText() && value.column() != null ? value.sql() + " COLLATE BINARY" : value.sql();
  }

  @Override
  Optional<String> exact(BigDecimal number) {
    boolean whole = number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE - 1;
    return whole ? super.exact(number) : floating(number);
  }

  /** SQLite does not promise to read a fraction as the nearest double, but a quotient is that. */
  @Override
  Optional<String> floating(BigDecimal number) {
    BigDecimal shortest = number.stripTrailingZeros();
    BigDecimal plain = shortest.setScale(Math.max(0, shortest.scale()));
    if (Math.max(plain.precision(), plain.scale()) > STORED_DIGITS.getPrecision()) {
      return Optional.empty();
    }
    return Optional.of(
        plain.scale() == 0
            ? plain.toPlainString()
            : "(%s / %s.0)".formatted(plain.unscaledValue(), BigInteger.TEN.pow(plain.scale())));
  }

  @Override
  String day(String text) {
    return string(text);
  }

  @Override
  void beginReading(Session session) {}

  @Override
  Table describe(Session session, TableName table) throws SQLException {
    boolean utf8 = session.rows("PRAGMA encoding", row -> row.getString(1)).contains("UTF-8");
    List<String> name = List.of(table.last(), table.schema().orElse("main"));
    List<String> primaryKey =
        session.rows(
            "SELECT name FROM pragma_table_xinfo(?, ?) WHERE pk > 0",
            name,
            row -> row.getString(1));
    Set<String> untyped = new HashSet<>();
    List<TableColumn> columns =
        session.rows(
            "SELECT name, upper(type), \"notnull\" FROM pragma_table_xinfo(?, ?) WHERE hidden <> 1",
            name,
            row -> {
              String column = row.getString(1);
              String declared = row.getString(2);
              Optional<Type> type = typeOf(declared);
              if (type.isEmpty()) {
                untyped.add(column);
              }
              boolean rowId = declared.equals("INTEGER") && primaryKey.equals(List.of(column));
              // A name that SQLite does not know makes it compare text as a number where it can.
              boolean comparable = utf8 && (type.isPresent() || declared.isEmpty());
              return TableColumn.of(
                  column,
                  type.orElse(Type.of(Kind.TEXT)).withNullable(!row.getBoolean(3) && !rowId),
                  comparable);
            });
    return new Table(table.sql(this), columns, primaryKey, untyped);
  }

  @Override
  Type typeOfValues(Session session, Table table, TableColumn column, boolean changes)
      throws SQLException {
    String name = quote(column.name());
    List<String> classes =
        session.rows(
            "SELECT DISTINCT CASE WHEN typeof($) = 'integer' AND $ NOT BETWEEN -9007199254740992 AND 9007199254740992 THEN 'wide' ELSE typeof($) END FROM "
                    .replace("$", name)
                + table.sql()
                + " WHERE "
                + name
                + " IS NOT NULL",
            row -> row.getString(1));
    if (classes.contains("blob")) {
      return Type.of(Kind.BYTES);
    } else if (classes.isEmpty()
        || classes.contains("text")
        || classes.containsAll(List.of("wide", "real"))) {
      return Type.of(Kind.TEXT);
    }
    return Type.of(classes.contains("real") ? Kind.DOUBLE : Kind.BIGINT);
  }

  @Override
  Optional<String> strayValues(Table table, TableColumn column) {
    Type type = column.type();
    String fits =
        switch (type.kind()) {
          case BIGINT -> "typeof($) = 'integer'";
          case DOUBLE -> "typeof($) IN ('integer', 'real')";
          case TEXT -> "typeof($) = 'text'";
          case BOOLEAN -> "typeof($) = 'integer' AND $ IN (0, 1)";
          case DATE -> "typeof($) = 'text' AND $ IS date($, '+0 days')";
          case DECIMAL ->
              "typeof($) IN ('integer', 'real') AND abs($ * 1e%d) < 1e15 AND round($ * 1e%d) / 1e%d = $"
                  .formatted(type.scale(), type.scale(), type.scale());
          default -> "FALSE";
        };
    return Optional.of(
        "SELECT 1 FROM "
            + table.sql()
            + (" WHERE $ IS NOT NULL AND NOT (" + fits + ") LIMIT 1")
                .replace("$", quote(column.name())));
  }

  @Override
  boolean lacksTimes() {
    return true;
  }

  @Override
  @Nullable Object value(ResultSet rows, int column, Type type) throws SQLException {
    Object value = rows.getObject(column);
    if (value instanceof Double number && Double.isFinite(number) && type.kind() == Kind.DECIMAL) {
      return new BigDecimal(number).round(STORED_DIGITS).stripTrailingZeros().toPlainString();
    }
    return value == null || value instanceof byte[] ? value : value.toString();
  }

  /**
   * By SQLite's rules of affinity, and then by the common names; empty if the name says nothing.
   */
  private static Optional<Type> typeOf(String declared) {
    Matcher decimal = DECIMAL.matcher(declared);
    if (declared.contains("INT")) {
      return Optional.of(Type.of(Kind.BIGINT));
    } else if (declared.matches(".*(CHAR|CLOB|TEXT).*")) {
      return Optional.of(Type.of(Kind.TEXT));
    } else if (declared.contains("BLOB")) {
      return Optional.of(Type.of(Kind.BYTES));
    } else if (declared.matches(".*(REAL|FLOA|DOUB).*")) {
      return Optional.of(Type.of(Kind.DOUBLE));
    } else if (decimal.matches()) {
      int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
      return Optional.of(JdbcTypes.decimal(Integer.parseInt(decimal.group(1)), scale))
          .filter(type -> type.kind() == Kind.DECIMAL);
    } else if (declared.matches("(DATETIME|TIMESTAMP).*")) {
      return Optional.of(Type.timestamp(6));
    }
    return Optional.ofNullable(
            Map.of("DATE", Kind.DATE, "BOOLEAN", Kind.BOOLEAN, "BOOL", Kind.BOOLEAN).get(declared))
        .map(Type::of);
  }
}
