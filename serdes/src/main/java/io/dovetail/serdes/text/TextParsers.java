package io.dovetail.serdes.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dovetail.serdes.avro.Conversions;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Numbers;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import io.dovetail.serdes.time.IsoTime;
import io.dovetail.serdes.time.Timeline;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Base64;

/** Turns a text cell into a value of another type. */
public final class TextParsers {
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  private TextParsers() {}

  /** Not thread-safe. A date or time is in ISO 8601, or is the number that Avro would store. */
  public static Conversion to(Type type) {
    Conversion parser = spelledOut(type);
    if (!Types.isWholeNumber(type.kind()) && !Types.isTemporal(type.kind())) {
      return parser;
    }
    return (row, column) -> {
      if (Digits.isShortNumber(row, column)) {
        Numbers.setWhole(row, column, type, Digits.parse(row, column));
      } else {
        parser.apply(row, column);
      }
    };
  }

  /** The same, except that a number is no date or time. */
  public static Conversion spelledOut(Type type) {
    Conversion parser = parser(type);
    return (row, column) -> {
      try {
        parser.apply(row, column);
      } catch (NumberFormatException | DateTimeException malformed) {
        throw Numbers.doesNotFit(type);
      }
    };
  }

  /** Turns a cell of Base64 into its bytes. */
  public static void fromBase64(Row row, int column) {
    try {
      row.setBytes(column, Base64.getDecoder().decode(row.getBytes(column)));
    } catch (IllegalArgumentException notBase64) {
      throw new BadValueException("is not Base64");
    }
  }

  private static Conversion parser(Type type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL ->
          (row, column) -> Numbers.setExact(row, column, type, Digits.parseDecimal(row, column));
      case REAL -> (row, column) -> row.setFloat(column, Float.parseFloat(row.getText(column)));
      case DOUBLE ->
          (row, column) -> row.setDouble(column, Double.parseDouble(row.getText(column)));
      case BOOLEAN -> TextParsers::parseBoolean;
      case TEXT, BYTES -> Conversions.between(Type.of(Kind.BYTES), type).orElseThrow();
      case DATE ->
          (row, column) ->
              Numbers.setWhole(
                  row, column, type, LocalDate.parse(row.getText(column)).toEpochDay());
      case TIME -> timeOfDay(new Timeline(type, ZoneOffset.UTC));
      case TIMESTAMP -> new IsoTime(new Timeline(type, ZoneOffset.UTC));
      case NESTED ->
          (row, column) -> {
            throw Numbers.doesNotFit(type);
          };
    };
  }

  private static Conversion timeOfDay(Timeline timeline) {
    return (row, column) -> {
      LocalTime time = LocalTime.parse(row.getText(column));
      timeline.setCount(row, column, time.toNanoOfDay(), Timeline.NANOS_PER_SECOND, false);
    };
  }

  private static void parseBoolean(Row row, int column) {
    if (row.holds(column, TRUE) || row.holds(column, FALSE)) {
      row.setBoolean(column, row.holds(column, TRUE));
      return;
    }
    String text = row.getText(column);
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new BadValueException("is neither true nor false");
    }
    row.setBoolean(column, Boolean.parseBoolean(text));
  }
}
