package io.dovetail.connectors.jdbc;

import io.dovetail.connectors.source.Size;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. */
final class Postgres extends Dialect {
  private static final String OWN_COLLATION = "own";

  Postgres() {
    super("PostgreSQL", "\"");
  }

  /** Under the default collation, only the same bytes are equal; so an index still serves. */
  @Override
  public String compare(String operator, Operand left, Operand right) {
    boolean equality = operator.equals("=") || operator.equals("<>");
    return equality && left.collation().isEmpty() && right.collation().isEmpty()
        ? left.sql() + " " + operator + " " + right.sql()
        : super.compare(operator, left, right);
  }

  @Override
  String ordered(Operand value) {
    return value.isText() && value.column() != null ? value.sql() + " COLLATE \"C\"" : value.sql();
  }

  @Override
  String nullsFirst() {
    return " NULLS FIRST";
  }

  @Override
  String string(String text) {
    return text.contains("\\")
        ? "E" + super.string(text.replace("\\", "\\\\"))
        : super.string(text);
  }

  @Override
  Optional<String> floating(BigDecimal number) {
    return Optional.of("CAST('" + number.doubleValue() + "' AS float8)");
  }

  @Override
  String timestamp(String text, Type comparedWith) {
    return AvroTypes.isLocalTimestamp(comparedWith)
        ? super.timestamp(text, comparedWith)
        : "TIMESTAMPTZ '" + text + "+00'";
  }

  /** The settings end with the transaction, so a pool hands none on to its next client. */
  @Override
  void beginReading(Session session) throws SQLException {
    super.beginReading(session);
    session.execute(
        "SET TRANSACTION READ ONLY; SET LOCAL TIME ZONE 'UTC'; SET LOCAL extra_float_digits = 3; SET LOCAL idle_in_transaction_session_timeout = 0");
  }

  @Override
  Table describe(Session session, TableName table) throws SQLException {
    String sql = table.sql(this);
    List<String> collated =
        session.rows(
            "SELECT attname FROM pg_attribute JOIN pg_collation c ON c.oid = attcollation WHERE attrelid = CAST(? AS regclass) AND collname <> 'default'",
            List.of(sql),
            row -> row.getString(1));
    // A parent's primary key says nothing of the rows that it inherits.
    List<String> primaryKey =
        session.rows(
            "SELECT attname FROM pg_index JOIN pg_class c ON c.oid = indrelid JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey)"
                + " WHERE indrelid = CAST(? AS regclass) AND indisprimary AND (relkind = 'p' OR NOT relhassubclass)",
            List.of(sql),
            row -> row.getString(1));
    boolean utf8 = session.hasRow("SELECT 1 WHERE current_setting('server_encoding') = 'UTF8'");
    return session.probe(
        sql,
        none -> {
          ResultSetMetaData about = none.getMetaData();
          List<TableColumn> columns = new ArrayList<>();
          Set<String> untyped = new HashSet<>();
          for (int i = 1; i <= about.getColumnCount(); i++) {
            String name = about.getColumnLabel(i);
            columns.add(column(about, i, utf8, collated.contains(name)));
            if (about.getColumnTypeName(i).equals("numeric") && about.getPrecision(i) == 0) {
              untyped.add(name);
            }
          }
          return new Table(sql, columns, primaryKey, untyped);
        });
  }

  /** A {@code numeric} with no scale gets the one that its values need. */
  @Override
  Type typeOfValues(Session session, Table table, TableColumn column, boolean changes)
      throws SQLException {
    String name = quote(column.name());
    long[] digits =
        session.numbers(
            "SELECT max(length(CAST(trunc(abs(%s)) AS text))), max(scale(%s)) FROM %s"
                .formatted(name, name, table.sql()));
    int whole = (int) digits[0];
    int roomForLater =
        changes ? Math.min(Types.ANY_DECIMAL.scale(), Types.MAX_DECIMAL_DIGITS - whole) : 0;
    int scale = Math.max((int) digits[1], roomForLater);
    return JdbcTypes.decimal(Math.max(Types.MAX_DECIMAL_DIGITS, whole + scale), scale);
  }

  @Override
  Optional<Size> estimate(Session session, Table table, TableName name) throws SQLException {
    return session.size(
        "SELECT CAST(reltuples AS bigint), pg_table_size(oid) FROM pg_class WHERE oid = CAST(? AS regclass) AND relkind IN ('r', 'm', 'p')",
        List.of(table.sql()));
  }

  @Override
  String sampling(double share) {
    return String.format(Locale.ROOT, " TABLESAMPLE SYSTEM (%.9f) REPEATABLE (0)", 100 * share);
  }

  @Override
  @Nullable Object value(ResultSet rows, int column, Type type) throws SQLException {
    return JdbcTypes.asSent(rows, column, type);
  }

  private static TableColumn column(ResultSetMetaData about, int i, boolean utf8, boolean collated)
      throws SQLException {
    String typeName = about.getColumnTypeName(i);
    Type type =
        typeOf(typeName, about.getPrecision(i), about.getScale(i))
            .withNullable(about.isNullable(i) != ResultSetMetaData.columnNoNulls);
    String name = about.getColumnLabel(i);
    if (type.kind() != Kind.TEXT) {
      return TableColumn.of(
          name, type, !Set.of(Kind.REAL, Kind.BYTES, Kind.TIME).contains(type.kind()));
    }
    // As text, CHAR loses its padding, and citext and enums their own ways of comparing.
    boolean plain = typeName.equals("text") || typeName.equals("varchar");
    return new TableColumn(
        name,
        type,
        plain ? TableColumn.AS_IT_IS : "CAST($ AS text)",
        utf8,
        collated ? OWN_COLLATION : "");
  }

  private static Type typeOf(String name, int precision, int scale) {
    return switch (name) {
      case "bool" -> Type.of(Kind.BOOLEAN);
      case "int2", "smallserial" -> Type.of(Kind.SMALLINT);
      case "int4", "serial" -> Type.of(Kind.INTEGER);
      case "int8", "bigserial" -> Type.of(Kind.BIGINT);
      case "float4" -> Type.of(Kind.REAL);
      case "float8" -> Type.of(Kind.DOUBLE);
      case "numeric" -> precision == 0 ? Types.ANY_DECIMAL : JdbcTypes.decimal(precision, scale);
      case "date" -> Type.of(Kind.DATE);
      case "time" -> Type.time(6);
      case "timestamp" -> AvroTypes.localTimestamp(6);
      case "timestamptz" -> Type.timestamp(6);
      case "bytea" -> Type.of(Kind.BYTES);
      default -> Type.of(Kind.TEXT);
    };
  }
}
