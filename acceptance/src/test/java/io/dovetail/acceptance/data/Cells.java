package io.dovetail.acceptance.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * The one notation for rows, in inputs and in results: {@code 7, Ann, '12 Oak St', NULL, @1.5}.
 *
 * <p>Text is quoted unless it is one word. {@code @1.5} is a second and a half after {@link
 * #ORIGIN}. Numbers are written by value, so that results compare across numeric types.
 */
public final class Cells {
  public static final Instant ORIGIN = Instant.parse("2024-01-01T00:00:00Z");

  private static final Pattern WORD = Pattern.compile("(?!NULL$|true$|false$)\\p{L}[\\p{L}\\d_-]*");
  private static final Pattern FAR_TIME = Pattern.compile("[\\d-]+T[\\d:.]+Z");

  /** Engines may differ in the last bits of a logarithm. */
  private static final MathContext FLOATING_DIGITS = new MathContext(13);

  private Cells() {}

  /** Splits at the commas that are outside quotes and brackets. */
  public static List<String> split(String text) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    boolean quoted = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\'') {
        quoted = !quoted;
      } else if (!quoted && (c == '(' || c == '{')) {
        depth++;
      } else if (!quoted && (c == ')' || c == '}')) {
        depth--;
      } else if (!quoted && depth == 0 && c == ',') {
        parts.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    parts.add(text.substring(start).strip());
    return parts;
  }

  /** A cell as plain text with times in ISO 8601, or null. */
  static @Nullable String literal(String cell) {
    if (cell.equals("NULL")) {
      return null;
    }
    if (cell.startsWith("@") || FAR_TIME.matcher(cell).matches()) {
      return LocalDateTime.ofInstant(instant(cell), ZoneOffset.UTC)
          .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }
    return cell.startsWith("'") ? cell.substring(1, cell.length() - 1) : cell;
  }

  /** Reads {@code @1.5}, or a time far from the origin as {@link #row} writes it. */
  public static Instant instant(String cell) {
    return FAR_TIME.matcher(cell).matches()
        ? Instant.parse(cell)
        : ORIGIN.plusNanos(new BigDecimal(cell.substring(1)).movePointRight(9).longValueExact());
  }

  public static String row(Object... values) {
    return Arrays.stream(values).map(Cells::format).collect(joining(", "));
  }

  static String format(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    } else if (value instanceof CharSequence text) {
      return WORD.matcher(text).matches() ? text.toString() : "'" + text + "'";
    } else if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return Double.isFinite(number)
          ? format(new BigDecimal(number, FLOATING_DIGITS))
          : value.toString();
    } else if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros().toPlainString();
    } else if (value instanceof LocalDateTime time) {
      return format(time.toInstant(ZoneOffset.UTC));
    } else if (value instanceof Instant time) {
      return Math.abs(ChronoUnit.DAYS.between(ORIGIN, time)) < 10
          ? "@" + format(BigDecimal.valueOf(ChronoUnit.NANOS.between(ORIGIN, time), 9))
          : time.toString();
    } else if (value instanceof ByteBuffer bytes) {
      return format(UTF_8.decode(bytes.duplicate()));
    } else if (value instanceof GenericRecord record) {
      return record.getSchema().getFields().stream()
          .map(field -> field.name() + ": " + format(record.get(field.pos())))
          .collect(joining(", ", "{", "}"));
    }
    return value.toString();
  }
}
