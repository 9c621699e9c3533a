package io.dovetail.serdes.text;

import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import io.dovetail.serdes.time.IsoTime;
import io.dovetail.serdes.time.Timeline;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes timestamps of text, numbers, dates and times with no zone. */
public final class TimeConversions {
  private static final Map<String, Long> EPOCH_UNITS =
      Map.of("epoch_seconds", 1L, "epoch_millis", 1_000L);

  private TimeConversions() {}

  /**
   * The conversion, which is not thread-safe.
   *
   * @param format a pattern, {@code epoch_millis} or {@code epoch_seconds}; null for ISO 8601
   */
  public static Conversion of(Type from, Type to, @Nullable String format, ZoneId zone) {
    Timeline timeline = new Timeline(to, zone);
    if (from.kind() == Kind.DATE) {
      return (row, column) ->
          timeline.setLocal(row, column, row.getLong(column) * Timeline.SECONDS_PER_DAY, 0);
    }
    if (from.kind() == Kind.TIMESTAMP) {
      long units = Types.unitsPerSecond(from.precision());
      return count(timeline, units, AvroTypes.isLocalTimestamp(from));
    }
    Long epochUnits = format == null ? null : EPOCH_UNITS.get(format);
    if (epochUnits != null && Types.isWholeNumber(from.kind())) {
      return count(timeline, epochUnits, false);
    }
    Conversion fromText;
    if (epochUnits != null) {
      fromText = epochText(timeline, epochUnits);
    } else {
      fromText = format == null ? new IsoTime(timeline) : new PatternTime(format, timeline);
    }
    if (from.kind() == Kind.TEXT) {
      return fromText;
    }
    return (row, column) -> {
      row.setBytes(column, TextPrinter.print(row, column, from));
      fromText.apply(row, column);
    };
  }

  /** One source's columns need not all be in its {@code time_format}. */
  public static Conversion formattedOrIso(Conversion formatted, Conversion iso) {
    return (row, column) -> {
      try {
        formatted.apply(row, column);
      } catch (BadValueException mismatch) {
        try {
          iso.apply(row, column);
        } catch (BadValueException notIsoEither) {
          throw mismatch;
        }
      }
    };
  }

  private static Conversion count(Timeline timeline, long unitsPerSecond, boolean local) {
    return (row, column) ->
        timeline.setCount(row, column, row.getLong(column), unitsPerSecond, local);
  }

  private static Conversion epochText(Timeline timeline, long unitsPerSecond) {
    return (row, column) -> {
      if (Digits.isShortNumber(row, column)) {
        timeline.setCount(row, column, Digits.parse(row, column), unitsPerSecond, false);
        return;
      }
      BigDecimal seconds =
          Digits.parseDecimal(row, column).divide(BigDecimal.valueOf(unitsPerSecond));
      BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
      if (whole.unscaledValue().bitLength() >= Long.SIZE) {
        throw timeline.outOfRange();
      }
      long nano = seconds.subtract(whole).movePointRight(9).longValue();
      timeline.setInstant(row, column, whole.longValue(), nano);
    };
  }
}
