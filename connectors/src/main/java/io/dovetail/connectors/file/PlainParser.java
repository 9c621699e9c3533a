package io.dovetail.connectors.file;

import io.dovetail.connectors.file.Spelling.Form;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Numbers;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.text.TextParsers;
import java.math.BigDecimal;

/**
 * Reads a text cell as one type, if it is spelt so that inference would allow that type. It makes
 * no object for the common values. Not thread-safe.
 */
final class PlainParser {
  private final Type type;
  private final NumberStyle style;
  private final Spelling spelling;
  private final Conversion general;
  private final Form timeForm;

  PlainParser(Type type, NumberStyle style) {
    this.type = type;
    this.style = style;
    this.spelling = new Spelling(style.mark());
    this.general = TextParsers.to(type);
    this.timeForm = AvroTypes.isLocalTimestamp(type) ? Form.WALL_TIME : Form.MOMENT;
  }

  /** Replaces a cell that is not empty, and says whether it could. */
  boolean parse(Row row, int cell) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> isNumber(row, cell) && exact(row, cell);
      case DOUBLE -> isNumber(row, cell) && floating(row, cell);
      case DATE -> day(row, cell);
      case TIMESTAMP ->
          spelling.time(row, cell) == timeForm
              && spelling.scale <= type.precision()
              && converts(row, cell);
      case BOOLEAN -> converts(row, cell);
      default -> false;
    };
  }

  private boolean isNumber(Row row, int cell) {
    if (spelling.isNumber(row, cell)) {
      return true;
    }
    style.ungroup(row, cell);
    return spelling.isNumber(row, cell);
  }

  private boolean exact(Row row, int cell) {
    if (spelling.scale > type.scale()) {
      return false;
    }
    if (spelling.large == null && type.kind() == Kind.BIGINT) {
      row.setLong(cell, spelling.value);
      return true;
    }
    int digits = spelling.wholeDigits + type.scale();
    if (spelling.large == null && digits <= Math.min(type.precision(), Spelling.SHORT_DIGITS)) {
      setShortDecimal(row, cell);
      return true;
    }
    try {
      if (spelling.large == null && type.kind() != Kind.DECIMAL) {
        Numbers.setWhole(row, cell, type, spelling.value);
      } else {
        Numbers.setExact(row, cell, type, spelling.number());
      }
      return true;
    } catch (BadValueException tooLarge) {
      return false;
    }
  }

  private void setShortDecimal(Row row, int cell) {
    long value = spelling.value;
    for (int scale = spelling.scale; scale < type.scale(); scale++) {
      value *= 10;
    }
    row.setUnscaled(cell, value);
  }

  private boolean floating(Row row, int cell) {
    BigDecimal number = spelling.number();
    double nearest = number.doubleValue();
    if (!Double.isFinite(nearest)
        || (number.precision() > 15 && !Evidence.nearestKeeps(number, nearest))) {
      return false;
    }
    row.setDouble(cell, nearest);
    return true;
  }

  private boolean day(Row row, int cell) {
    if (!spelling.isDay(row, cell)) {
      return false;
    }
    row.setLong(cell, spelling.value);
    return true;
  }

  private boolean converts(Row row, int cell) {
    try {
      general.apply(row, cell);
      return true;
    } catch (BadValueException bad) {
      return false;
    }
  }
}
