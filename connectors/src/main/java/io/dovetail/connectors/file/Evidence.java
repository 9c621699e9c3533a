package io.dovetail.connectors.file;

import io.dovetail.connectors.file.Spelling.Form;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values seen in one column, and the narrowest type that holds them all unchanged. */
final class Evidence {
  /** After so many, more text changes neither the type nor what is said of it. */
  private static final int ENOUGH_TEXT = 100;

  private static final int FIRST_NANOSECOND_YEAR = 1678;
  private static final int LAST_NANOSECOND_YEAR = 2261;
  private static final Pattern NAME_OF_A_TIME =
      Pattern.compile("(?i:date.*|.*(date|day|time|timestamp|[_ ]on|[_ ]at))|.*\\p{Ll}(On|At)");

  private static final String ODD_ONE_OUT =
      "this value is of another kind than most. Remove any row of units or totals and leave missing values empty, or give the source columns: {%s: TYPE}, which rejects the rows that do not fit.";

  /** A spreadsheet's count of days has so many from 1927 to 2173. */
  private static final int SERIAL_DAY_DIGITS = 5;

  private final Map<Form, Long> firstLines = new EnumMap<>(Form.class);
  private final TextValues texts = new TextValues();
  private @Nullable Form last;
  private long typed;
  private boolean missing;
  private int wholeDigits;
  private int scale;
  private boolean allWhole = true;
  private boolean allSerialDays = true;
  private boolean fitsLong = true;
  private boolean fitsDouble = true;
  private boolean fitsNanos = true;

  /** Whether judging more values could change anything. */
  boolean isOpen() {
    return texts.count() < ENOUGH_TEXT;
  }

  boolean isEmpty() {
    return last == null;
  }

  void addNull() {
    missing = true;
  }

  void addText(String text, long line) {
    note(Form.TEXT, line);
    texts.add(text);
  }

  /** A JSON string such as "12.50", which {@code spelling} has just judged. */
  void addQuotedNumber(Spelling spelling, long line) {
    note(Form.TEXT, line);
    texts.addQuotedNumber(spelling.scale > 0);
  }

  /** Adds the value that {@code spelling} has just judged, which is not text. */
  void add(Form form, Spelling spelling, long line) {
    note(form, line);
    typed++;
    if (form == Form.NUMBER) {
      addNumber(spelling);
    } else if (form == Form.MOMENT || form == Form.WALL_TIME) {
      scale = Math.max(scale, spelling.scale);
      fitsNanos &= spelling.year >= FIRST_NANOSECOND_YEAR && spelling.year <= LAST_NANOSECOND_YEAR;
    }
  }

  Type type() {
    Form form = firstLines.size() == 1 ? Objects.requireNonNull(last) : Form.TEXT;
    Type type =
        switch (form) {
          case TEXT -> Type.of(Kind.TEXT);
          case TRUTH -> Type.of(Kind.BOOLEAN);
          case NUMBER -> numberType();
          case DAY -> Type.of(Kind.DATE);
          case MOMENT, WALL_TIME -> timeType(form == Form.WALL_TIME);
        };
    return type.withNullable(missing || isEmpty());
  }

  /** Why the column has its type, where its author may have meant another. */
  Optional<String> warning(SourceFile file, String column) {
    if (isEmpty()) {
      return Optional.of(
          "%s: %s is read as text, because it has no values. For another type, name it in the source's columns."
              .formatted(file.path(), column));
    }
    long line = firstLines.getOrDefault(Form.TEXT, Collections.max(firstLines.values()));
    return (firstLines.keySet().equals(Set.of(Form.NUMBER))
            ? doubtOfNumbers(column)
            : doubtOfText())
        .map(
            doubt ->
                file.line(line) + ": " + column + " is read as " + doubt.replace("%s", column));
  }

  private Optional<String> doubtOfNumbers(String column) {
    if (allSerialDays && NAME_OF_A_TIME.matcher(column).matches()) {
      return Optional.of(
          "numbers, which may be a spreadsheet's counts of days. If so, format those cells as dates such as 2024-01-31 and save the file again; if not, name it in the source's columns.");
    }
    // Amounts such as 12.00 are meant so. A 12.0 is what a program makes of 12 beside a null.
    return allWhole && scale == 1
        ? Optional.of(
            "a decimal, because its whole numbers are written like 12.0. To read them as integers, give the source columns: {%s: BIGINT}.")
        : Optional.empty();
  }

  private Optional<String> doubtOfText() {
    boolean mostlyTyped = firstLines.size() > 1 && typed >= texts.count() && !texts.areCodes();
    return texts
        .doubt()
        .or(() -> mostlyTyped ? Optional.of(ODD_ONE_OUT) : Optional.empty())
        .map(why -> "text, because " + why);
  }

  private void note(Form form, long line) {
    if (form != last) {
      firstLines.putIfAbsent(form, line);
      last = form;
    }
  }

  private void addNumber(Spelling spelling) {
    wholeDigits = Math.max(wholeDigits, spelling.wholeDigits);
    scale = Math.max(scale, spelling.scale);
    allSerialDays &= spelling.wholeDigits == SERIAL_DAY_DIGITS;
    if (allWhole && spelling.scale > 0) {
      allWhole = spelling.number().stripTrailingZeros().scale() <= 0;
    }
    // A double holds any number of 15 digits.
    if (spelling.large != null || spelling.wholeDigits + spelling.scale > 15) {
      BigDecimal number = spelling.number();
      fitsLong &= scale == 0 && wholeDigits < 20 && number.toBigInteger().bitLength() < Long.SIZE;
      if (fitsDouble) {
        double nearest = number.doubleValue();
        fitsDouble = Double.isFinite(nearest) && nearestKeeps(number, nearest);
      }
    }
  }

  /** Whether the double is the number, to as many digits as were written. */
  static boolean nearestKeeps(BigDecimal number, double nearest) {
    return new BigDecimal(nearest).round(new MathContext(number.precision())).compareTo(number)
        == 0;
  }

  private Type numberType() {
    if (fitsLong && scale == 0) {
      return Type.of(Kind.BIGINT);
    }
    long digits = (long) wholeDigits + scale;
    if (digits > Types.MAX_DECIMAL_DIGITS) {
      return Type.of(fitsDouble ? Kind.DOUBLE : Kind.TEXT);
    }
    // Wider than the file needs, for rows that come later, yet narrow enough to multiply.
    return Type.decimal(
        digits <= Spelling.SHORT_DIGITS ? Spelling.SHORT_DIGITS : Types.MAX_DECIMAL_DIGITS, scale);
  }

  private Type timeType(boolean local) {
    int precision = Types.precisionFor(scale);
    if (precision == 9 && !fitsNanos) {
      return Type.of(Kind.TEXT);
    }
    return local ? AvroTypes.localTimestamp(precision) : Type.timestamp(precision);
  }
}
