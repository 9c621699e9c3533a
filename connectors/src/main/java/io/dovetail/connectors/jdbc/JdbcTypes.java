package io.dovetail.connectors.jdbc;

import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import java.math.BigDecimal;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/** The types that JDBC names, and their values as text. */
final class JdbcTypes {
  private JdbcTypes() {}

  static Type of(ResultSetMetaData about, int column) throws SQLException {
    int precision = about.getScale(column) > 6 ? 9 : 6;
    Type type =
        switch (named(about, column)) {
          case BOOLEAN, BIT -> Type.of(Kind.BOOLEAN);
          case TINYINT, SMALLINT -> Type.of(Kind.INTEGER);
          case INTEGER -> Type.of(about.isSigned(column) ? Kind.INTEGER : Kind.BIGINT);
          case BIGINT -> about.isSigned(column) ? Type.of(Kind.BIGINT) : Type.decimal(20, 0);
          case REAL -> Type.of(Kind.REAL);
          case FLOAT, DOUBLE -> Type.of(Kind.DOUBLE);
          case DECIMAL, NUMERIC -> decimal(about.getPrecision(column), about.getScale(column));
          case DATE -> Type.of(Kind.DATE);
          case TIME -> Type.time(6);
          case TIMESTAMP -> AvroTypes.localTimestamp(precision);
          case TIMESTAMP_WITH_TIMEZONE -> Type.timestamp(precision);
          case BINARY, VARBINARY, LONGVARBINARY, BLOB -> Type.of(Kind.BYTES);
          default -> Type.of(Kind.TEXT);
        };
    return type.withNullable(about.isNullable(column) != ResultSetMetaData.columnNoNulls);
  }

  /** Times are asked for in types that no zone of this machine changes. */
  static @Nullable Object value(ResultSet rows, int column) throws SQLException {
    Object value =
        switch (named(rows.getMetaData(), column)) {
          case DECIMAL, NUMERIC -> rows.getBigDecimal(column);
          case DATE -> rows.getObject(column, LocalDate.class);
          case TIME -> rows.getObject(column, LocalTime.class);
          case TIMESTAMP -> rows.getObject(column, LocalDateTime.class);
          case TIMESTAMP_WITH_TIMEZONE -> rows.getObject(column, OffsetDateTime.class);
          case BINARY, VARBINARY, LONGVARBINARY, BLOB -> rows.getBytes(column);
          default -> rows.getString(column);
        };
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return value == null || value instanceof byte[] ? value : value.toString();
  }

  /** For a database whose own text of a value is exact. */
  static @Nullable Object asSent(ResultSet rows, int column, Type type) throws SQLException {
    return type.kind() == Kind.BYTES ? rows.getBytes(column) : rows.getString(column);
  }

  /** Text where no decimal is wide enough, which keeps every digit. */
  static Type decimal(int precision, int scale) {
    boolean fits =
        precision > 0 && precision <= Types.MAX_DECIMAL_DIGITS && scale >= 0 && scale <= precision;
    return fits ? Type.decimal(precision, scale) : Type.of(Kind.TEXT);
  }

  private static JDBCType named(ResultSetMetaData about, int column) throws SQLException {
    try {
      return JDBCType.valueOf(about.getColumnType(column));
    } catch (IllegalArgumentException theVendorsOwn) {
      return JDBCType.OTHER;
    }
  }
}
