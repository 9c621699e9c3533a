package io.dovetail.topology.operator;

import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.topology.block.StreamRow;
import java.util.concurrent.TimeUnit;

/** Reads times of any precision as microseconds since 1970. */
public final class EventTimes {
  /** Times are held within 73,000 years of 1970, so that adding a bound cannot overflow. */
  public static final long LIMIT_MICROS = 1L << 61;

  private EventTimes() {}

  /** Reads a date or timestamp, rounded down; {@link StreamRow#NO_TIME} if it is null. */
  public static long micros(Row row, int column, Type type) {
    if (row.isNull(column)) {
      return StreamRow.NO_TIME;
    }
    long value = row.getLong(column);
    if (type.kind() == Kind.DATE) {
      return clamp(TimeUnit.DAYS.toMicros(value));
    }
    return switch (type.precision()) {
      case 9 -> Math.floorDiv(value, 1000L);
      case 6 -> clamp(value);
      default -> ofMillis(value);
    };
  }

  /** What {@link #micros} rounds away, in nanoseconds. The time must not be null. */
  public static int nanosPastMicro(Row row, int column, Type type) {
    return type.precision() == 9 ? nanosPastMicro(row, column) : 0;
  }

  /** The same, of a time that is known to be in nanoseconds. */
  public static int nanosPastMicro(Row row, int column) {
    return Math.floorMod(row.getLong(column), 1000);
  }

  public static long ofMillis(long millis) {
    return clamp(TimeUnit.MILLISECONDS.toMicros(millis));
  }

  public static long clamp(long micros) {
    return Math.max(-LIMIT_MICROS, Math.min(micros, LIMIT_MICROS));
  }
}
