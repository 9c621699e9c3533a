package io.dovetail.connectors.file;

import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.text.TextParsers;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Judges a text cell by itself, straight from its bytes. Only spellings that mean one thing count:
 * {@code 007}, {@code 1e5}, {@code 1,234} and {@code 01/02/2024} are text. Not thread-safe.
 */
final class Spelling {
  enum Form {
    TEXT,
    TRUTH,
    NUMBER,
    DAY,
    /** A time with an offset from UTC. */
    MOMENT,
    WALL_TIME
  }

  /** Any number of so many digits fits a long. */
  static final int SHORT_DIGITS = 18;

  private static final int MOST_NUMBER_BYTES = 100;
  private static final int DAY_BYTES = "2024-01-31".length();
  private static final int MINUTE_BYTES = "2024-01-31T09:30".length();
  private static final int FRACTION_START = "2024-01-31T09:30:00.".length();

  /** A bare 1e5 is as likely a code; programs write a point or a sign. */
  private static final Pattern WITH_EXPONENT =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+[eE][-+]?|[eE][-+])\\d{1,3}");

  /** Of a number, before its mark. */
  int wholeDigits;

  /** The digits after a number's mark, or those of a second that are needed. */
  int scale;

  /** A number without its mark, unless it is {@link #large}; a day, counted from 1970. */
  long value;

  @Nullable BigDecimal large;
  int year;

  private final char mark;
  private final Conversion timeCheck = TextParsers.to(Type.timestamp(3));
  private final Row scratch = new Row(1);

  /** The mark stands before the fraction of a number. */
  Spelling(char mark) {
    this.mark = mark;
  }

  /** The cell must not be empty. */
  Form judge(Row row, int cell) {
    if (isNumber(row, cell)) {
      return Form.NUMBER;
    }
    if (isDay(row, cell)) {
      return Form.DAY;
    }
    Form time = time(row, cell);
    if (time != Form.TEXT) {
      return isValidTime(row, cell) ? time : Form.TEXT;
    }
    return isTruth(row, cell) ? Form.TRUTH : Form.TEXT;
  }

  boolean isNumber(Row row, int cell) {
    byte[] text = row.array(cell);
    int start = row.offset(cell);
    int end = start + row.length(cell);
    int first = text[start] == '-' ? start + 1 : start;
    int markAt = end;
    long digits = 0;
    for (int at = first; at < end; at++) {
      int digit = text[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = digits * 10 + digit;
      } else if (text[at] == mark && markAt == end) {
        markAt = at;
      } else {
        return at > first && (text[at] == 'e' || text[at] == 'E') && hasExponent(row, cell);
      }
    }
    wholeDigits = markAt - first;
    scale = markAt == end ? 0 : end - markAt - 1;
    if (wholeDigits == 0 || markAt == end - 1 || end - start > MOST_NUMBER_BYTES) {
      return false;
    }
    if (text[first] == '0' && (wholeDigits > 1 || (first > start && scale == 0))) {
      return false;
    }
    value = first > start ? -digits : digits;
    large =
        wholeDigits + scale > SHORT_DIGITS
            ? new BigDecimal(row.getText(cell).replace(mark, '.'))
            : null;
    return true;
  }

  /** Takes a number that needs no judging. */
  void setNumber(BigDecimal number) {
    large = number;
    scale = Math.max(0, number.scale());
    wholeDigits =
        (int)
            Math.min(
                Integer.MAX_VALUE / 2, Math.max(0, (long) number.precision() - number.scale()));
  }

  BigDecimal number() {
    return large != null ? large : BigDecimal.valueOf(value, scale);
  }

  boolean isDay(Row row, int cell) {
    return row.length(cell) == DAY_BYTES && startsWithDay(row.array(cell), row.offset(cell));
  }

  /** Goes by the shape of a time, whose hours and minutes may yet be wrong. */
  Form time(Row row, int cell) {
    byte[] text = row.array(cell);
    int start = row.offset(cell);
    int end = start + row.length(cell);
    if (row.length(cell) < MINUTE_BYTES || text[end - 1] == ']' || !startsWithDay(text, start)) {
      return Form.TEXT;
    }
    scale = 0;
    for (int at = start + MINUTE_BYTES; at < end; at++) {
      if (text[at] == 'Z' || text[at] == 'z' || text[at] == '+' || text[at] == '-') {
        return scale > 9 ? Form.TEXT : Form.MOMENT;
      }
      if (at >= start + FRACTION_START && text[at] > '0') {
        scale = at - start - FRACTION_START + 1;
      }
    }
    return scale > 9 ? Form.TEXT : Form.WALL_TIME;
  }

  static boolean isTruth(Row row, int cell) {
    if (row.length(cell) != 4 && row.length(cell) != 5) {
      return false;
    }
    String text = row.getText(cell);
    return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
  }

  /** Drops the spaces around a cell, and says whether there were any. */
  static boolean strip(Row row, int cell) {
    byte[] text = row.array(cell);
    int start = row.offset(cell);
    int end = start + row.length(cell);
    while (start < end && text[start] == ' ') {
      start++;
    }
    while (end > start && text[end - 1] == ' ') {
      end--;
    }
    if (end - start == row.length(cell)) {
      return false;
    }
    row.setSlice(cell, text, start, end - start);
    return true;
  }

  private boolean hasExponent(Row row, int cell) {
    String text = row.getText(cell);
    if (text.length() > MOST_NUMBER_BYTES
        || !WITH_EXPONENT.matcher(text.replace(mark, '.')).matches()) {
      return false;
    }
    setNumber(new BigDecimal(text.replace(mark, '.')).stripTrailingZeros());
    return true;
  }

  private boolean startsWithDay(byte[] text, int at) {
    year = digits(text, at, 4);
    int month = digits(text, at + 5, 2);
    int day = digits(text, at + 8, 2);
    if (text[at + 4] != '-'
        || text[at + 7] != '-'
        || year < 0
        || month < 1
        || month > 12
        || day < 1
        || day > Month.of(month).length(Year.isLeap(year))) {
      return false;
    }
    value = LocalDate.of(year, month, day).toEpochDay();
    return true;
  }

  private boolean isValidTime(Row row, int cell) {
    try {
      scratch.recycle();
      scratch.setCell(0, row, cell);
      timeCheck.apply(scratch, 0);
      return true;
    } catch (BadValueException noSuchTime) {
      return false;
    }
  }

  /** Negative if they are not all digits. */
  private static int digits(byte[] text, int from, int count) {
    int number = 0;
    for (int at = from; at < from + count; at++) {
      if (text[at] < '0' || text[at] > '9') {
        return -1;
      }
      number = number * 10 + text[at] - '0';
    }
    return number;
  }
}
