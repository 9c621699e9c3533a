package io.dovetail.connectors.file;

import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Numbers;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import io.dovetail.serdes.text.TextParsers;
import io.dovetail.serdes.text.TimeConversions;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a text cell as the type that its source declares. With the type known, more spellings mean
 * one thing: {@code 007} is 7, and {@code NULL} is null. Not thread-safe.
 */
public final class DeclaredParser implements Conversion {
  private static final Set<String> NULLS = Set.of("NULL", "null", "\\N");
  private static final Set<String> TRUTHS = Set.of("t", "y", "yes", "1");
  private static final Set<String> FALSEHOODS = Set.of("f", "n", "no", "0");
  private static final Pattern FLOATING =
      Pattern.compile("[-+]?(NaN|Infinity|(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?)");
  private static final Type MILLIS = Type.timestamp(3);
  private static final long MILLIS_PER_DAY = 86_400_000;

  private final Type type;
  private final NumberStyle style;
  private final PlainParser plain;
  private final Conversion general;
  private final Conversion timestamp;

  /** For numbers as programs write them. The type is not text. */
  public DeclaredParser(Type type, @Nullable String timeFormat, ZoneId zone) {
    this(type, new NumberStyle('.', false), timeFormat, zone);
  }

  DeclaredParser(Type type, NumberStyle style, @Nullable String timeFormat, ZoneId zone) {
    this.type = type;
    this.style = style;
    this.plain = new PlainParser(type, style);
    this.general = TextParsers.to(type);
    this.timestamp = timestamp(type, timeFormat, zone);
  }

  /** A date is read as a timestamp too, so that a time_format applies to it. */
  private static Conversion timestamp(Type type, @Nullable String timeFormat, ZoneId zone) {
    boolean instant = type.kind() == Kind.TIMESTAMP && !AvroTypes.isLocalTimestamp(type);
    Type text = Type.of(Kind.TEXT);
    Type time = type.kind() == Kind.TIMESTAMP ? type : MILLIS;
    ZoneId assumed = instant ? zone : ZoneOffset.UTC;
    Conversion iso = TimeConversions.of(text, time, null, assumed);
    if (timeFormat != null) {
      return TimeConversions.formattedOrIso(
          TimeConversions.of(text, time, timeFormat, assumed), iso);
    }
    return (row, cell) -> {
      try {
        iso.apply(row, cell);
      } catch (BadValueException notIso) {
        throw new BadValueException("is not a time in ISO 8601, and the source has no time_format");
      }
    };
  }

  @Override
  public void apply(Row row, int cell) {
    if (row.length(cell) > 0 && plain.parse(row, cell)) {
      return;
    }
    String text = row.getText(cell);
    if (NULLS.contains(text)) {
      row.setNull(cell);
      return;
    }
    switch (type.kind()) {
      case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL, REAL, DOUBLE -> number(row, cell);
      case BOOLEAN -> truth(row, cell, text.toLowerCase(Locale.ROOT));
      case TIMESTAMP -> timestamp.apply(row, cell);
      case DATE -> day(row, cell);
      case BYTES -> TextParsers.fromBase64(row, cell);
      case TIME -> timeOfDay(row, cell, text);
      default -> general.apply(row, cell);
    }
  }

  private void number(Row row, int cell) {
    style.ungroup(row, cell);
    String text = row.getText(cell);
    if (text.indexOf(style.mark() == '.' ? ',' : '.') >= 0) {
      throw new BadValueException(
          "is not a number with the decimal mark \""
              + style.mark()
              + "\"; the source's decimal sets that mark, and allows others between thousands");
    }
    text = text.replace(style.mark(), '.');
    if (Types.isFloating(type.kind()) && !FLOATING.matcher(text).matches()) {
      throw new BadValueException("is not a number");
    }
    row.setText(cell, text);
    general.apply(row, cell);
  }

  private static void truth(Row row, int cell, String text) {
    if (!TRUTHS.contains(text) && !FALSEHOODS.contains(text)) {
      throw new BadValueException("is neither true nor false");
    }
    row.setBoolean(cell, TRUTHS.contains(text));
  }

  private void day(Row row, int cell) {
    timestamp.apply(row, cell);
    if (row.getLong(cell) % MILLIS_PER_DAY != 0) {
      throw new BadValueException("has a time of day, which the type DATE cannot hold");
    }
    Numbers.setWhole(row, cell, type, row.getLong(cell) / MILLIS_PER_DAY);
  }

  private void timeOfDay(Row row, int cell, String text) {
    if (text.indexOf(':') < 0) {
      throw new BadValueException("is not a time of day such as 09:30:00");
    }
    general.apply(row, cell);
  }
}
