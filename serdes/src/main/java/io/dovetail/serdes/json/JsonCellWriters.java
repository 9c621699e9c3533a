package io.dovetail.serdes.json;

import static io.dovetail.serdes.json.JsonText.FALSE;
import static io.dovetail.serdes.json.JsonText.NULL;
import static io.dovetail.serdes.json.JsonText.TRUE;

import io.dovetail.serdes.avro.CellWriter;
import io.dovetail.serdes.row.Numbers;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.text.Digits;
import io.dovetail.serdes.text.TextPrinter;
import java.util.Base64;
import java.util.function.Predicate;

/**
 * Writes cells as JSON values: numbers with all their digits, bytes in Base64, times in ISO 8601,
 * records and maps as objects, and a union as the value of its branch. Not thread-safe.
 */
public final class JsonCellWriters {

  private JsonCellWriters() {}

  public static CellWriter of(Type type) {
    return of(type, any -> false);
  }

  /** Writes the dates and times that are {@code counted} as numbers, in their own units. */
  static CellWriter of(Type type, Predicate<Type> counted) {
    CellWriter present = present(type, counted);
    return (row, column, out) -> {
      if (row.isNull(column)) {
        out.writeBytes(NULL);
      } else {
        present.write(row, column, out);
      }
    };
  }

  private static CellWriter present(Type type, Predicate<Type> counted) {
    CellWriter whole = (row, column, out) -> Digits.write(row.getLong(column), out);
    CellWriter bare = (row, column, out) -> out.writeBytes(TextPrinter.print(row, column, type));
    CellWriter quoted =
        (row, column, out) -> JsonText.quote(TextPrinter.print(row, column, type), out);
    return switch (type.kind()) {
      case BOOLEAN -> (row, column, out) -> out.writeBytes(row.getBoolean(column) ? TRUE : FALSE);
      case TINYINT, SMALLINT, INTEGER, BIGINT -> whole;
      case DECIMAL -> bare;
      // JSON has no number for NaN or an infinity.
      case REAL, DOUBLE ->
          (row, column, out) ->
              (Double.isFinite(Numbers.getFloating(row, column, type)) ? bare : quoted)
                  .write(row, column, out);
      case TEXT ->
          (row, column, out) ->
              JsonText.quote(row.array(column), row.offset(column), row.length(column), out);
      case BYTES ->
          (row, column, out) ->
              JsonText.quote(Base64.getEncoder().encode(row.getBytes(column)), out);
      case DATE, TIME, TIMESTAMP -> counted.test(type) ? whole : quoted;
      case NESTED -> new NestedPrinters(counted).cell(type);
    };
  }
}
