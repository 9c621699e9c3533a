package io.dovetail.connectors.jdbc;

import io.dovetail.connectors.source.Size;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL, whose collations ignore letter case and trailing spaces. */
final class MariaDb extends Dialect {
  private static final Pattern TYPE =
      Pattern.compile("(\\w+)(?:\\((\\d+)(?:,(\\d+))?\\))?.*", Pattern.DOTALL);
  private static final Pattern PRINTABLE_ASCII = Pattern.compile("'[ -~]*'");

  /** The driver would make its own of times, bits and a FLOAT's last digits. */
  private static final String AS_TEXT = "CAST($ AS CHAR)";

  private static final String AS_NUMBER = "($ + 0)";

  MariaDb() {
    super("MariaDB", "`");
  }

  /** The database's own equality finds candidates by index, and the bytes decide. */
  @Override
  public String compare(String operator, Operand left, Operand right) {
    if (operator.equals("IS DISTINCT FROM")) {
      return "NOT (" + super.compare("IS NOT DISTINCT FROM", left, right) + ")";
    }
    String exact = super.compare(operator, left, right);
    return left.isText() && operator.equals("=") && shareACollation(left, right)
        ? "(" + left.sql() + " = " + right.sql() + " AND " + exact + ")"
        : exact;
  }

  @Override
  public Optional<String> keyObstacle(Operand left, Operand right) {
    return left.isText() && !shareACollation(left, right)
        ? Optional.of("its keys differ in collation, so MariaDB would compare every pair of rows")
        : Optional.empty();
  }

  @Override
  public Optional<String> fullJoinObstacle() {
    return Optional.of("MariaDB has no FULL JOIN");
  }

  @Override
  public boolean hasAntiJoin() {
    return false;
  }

  @Override
  String ordered(Operand value) {
    return value.isText()
        ? "CAST(CONVERT(" + value.sql() + " USING utf8mb4) AS BINARY)"
        : value.sql();
  }

  @Override
  String distinctness(boolean same) {
    return "<=>";
  }

  /** What a backslash means depends on the server's mode, so text with one is written in hex. */
  @Override
  String string(String text) {
    return text.contains("\\")
        ? "_utf8mb4 X'" + HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8)) + "'"
        : super.string(text);
  }

  @Override
  Optional<String> floating(BigDecimal number) {
    String text = Double.toString(number.doubleValue());
    return Optional.of(text.contains("E") ? text : text + "E0");
  }

  /** The server drops a reader that pauses for longer than its write timeout. */
  @Override
  void beginReading(Session session) throws SQLException {
    session.execute(
        "SET time_zone = '+00:00', sql_mode = '', net_write_timeout = 86400, sql_auto_is_null = 0");
    // Only MariaDB runs this comment; MySQL hashes the joins that have no index by itself.
    session.execute(
        "SET sql_big_selects = 1 /*M! , join_cache_level = 4, join_buffer_size = 33554432, join_buffer_space_limit = 134217728 */");
    session.execute("START TRANSACTION READ ONLY");
  }

  @Override
  Table describe(Session session, TableName table) throws SQLException {
    List<String> primaryKey = new ArrayList<>();
    Set<String> untyped = new HashSet<>();
    List<TableColumn> columns =
        session.rows(
            "SHOW FULL COLUMNS FROM " + table.sql(this),
            row -> {
              String name = row.getString("Field");
              String type = row.getString("Type");
              if ("PRI".equals(row.getString("Key"))) {
                primaryKey.add(name);
              }
              if (type.startsWith("tinyint(1)")) {
                untyped.add(name);
              }
              String collation = Objects.requireNonNullElse(row.getString("Collation"), "");
              return column(name, type, collation)
                  .withNullable(row.getString("Null").equals("YES"));
            });
    return new Table(table.sql(this), columns, primaryKey, untyped);
  }

  /** BOOLEAN is another name for {@code tinyint(1)}, which can also hold other numbers. */
  @Override
  Type typeOfValues(Session session, Table table, TableColumn column, boolean changes)
      throws SQLException {
    boolean others =
        session.hasRow(
            "SELECT 1 FROM %s WHERE %s NOT IN (0, 1) LIMIT 1"
                .formatted(table.sql(), quote(column.name())));
    return others ? column.type() : Type.of(Kind.BOOLEAN);
  }

  @Override
  Optional<Size> estimate(Session session, Table table, TableName name) throws SQLException {
    return session.size(
        "SELECT table_rows, data_length FROM information_schema.tables WHERE table_schema = COALESCE(NULLIF(?, ''), DATABASE()) AND table_name = ?",
        List.of(name.schema().orElse(""), name.last()));
  }

  @Override
  @Nullable Object value(ResultSet rows, int column, Type type) throws SQLException {
    return JdbcTypes.asSent(rows, column, type);
  }

  /** Whether the database can compare two texts under one collation. */
  private static boolean shareACollation(Operand left, Operand right) {
    if (left.column() == null || right.column() == null) {
      return PRINTABLE_ASCII.matcher((left.column() == null ? left : right).sql()).matches();
    }
    return left.collation().equals(right.collation());
  }

  private static TableColumn column(String name, String declared, String collation) {
    Matcher parts = TYPE.matcher(declared);
    String base = parts.matches() ? parts.group(1) : "";
    boolean unsigned = declared.contains(" unsigned");
    return switch (base) {
      case "tinyint" -> TableColumn.of(name, Type.of(Kind.SMALLINT), true).readAs(AS_NUMBER);
      case "smallint", "mediumint" -> TableColumn.of(name, Type.of(Kind.INTEGER), true);
      case "int" -> TableColumn.of(name, Type.of(unsigned ? Kind.BIGINT : Kind.INTEGER), true);
      case "bigint" ->
          TableColumn.of(name, unsigned ? Type.decimal(20, 0) : Type.of(Kind.BIGINT), true);
      case "decimal" -> {
        Type type =
            JdbcTypes.decimal(Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3)));
        yield TableColumn.of(name, type, type.kind() == Kind.DECIMAL);
      }
      case "float" -> TableColumn.of(name, Type.of(Kind.REAL), false).readAs("($ + 0E0)");
      case "double" -> TableColumn.of(name, Type.of(Kind.DOUBLE), parts.group(2) == null);
      case "bit" ->
          TableColumn.of(
                  name,
                  "1".equals(parts.group(2)) ? Type.of(Kind.BOOLEAN) : Type.decimal(20, 0),
                  false)
              .readAs(AS_NUMBER);
      case "year" -> TableColumn.of(name, Type.of(Kind.SMALLINT), false).readAs(AS_NUMBER);
      case "date" -> TableColumn.of(name, Type.of(Kind.DATE), true).readAs(AS_TEXT);
      case "time" -> TableColumn.of(name, Type.time(6), false).readAs(AS_TEXT);
      case "datetime" -> TableColumn.of(name, AvroTypes.localTimestamp(6), true).readAs(AS_TEXT);
      case "timestamp" -> TableColumn.of(name, Type.timestamp(6), true).readAs(AS_TEXT);
      case "binary",
          "varbinary",
          "tinyblob",
          "blob",
          "mediumblob",
          "longblob",
          "geometry",
          "point",
          "linestring",
          "polygon",
          "multipoint",
          "multilinestring",
          "multipolygon",
          "geometrycollection" ->
          TableColumn.of(name, Type.of(Kind.BYTES), false);
      case "char", "varchar", "tinytext", "text", "mediumtext", "longtext", "enum" ->
          new TableColumn(name, Type.of(Kind.TEXT), TableColumn.AS_IT_IS, true, collation);
      default -> TableColumn.of(name, Type.of(Kind.TEXT), false).readAs(AS_TEXT);
    };
  }
}
