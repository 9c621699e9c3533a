package io.dovetail.serdes.source;

import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.text.TimeConversions;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One value that a scan reads from each record.
 *
 * @param path the column's name, then the names of nested fields; empty for metadata
 * @param type the type that the row's cell has, after any {@code time} conversion
 * @param time how text, a number or a time with no zone becomes the timestamp that {@code type} is
 */
public record Field(Origin origin, List<String> path, Type type, @Nullable TimeText time) {
  /** The part of a record that holds a field. */
  public enum Origin {
    VALUE,
    KEY,
    TIMESTAMP,
    PARTITION,
    OFFSET,

    /** The letter of a Debezium change. */
    OP
  }

  /**
   * The way that a time is written.
   *
   * @param format a pattern, {@code epoch_millis} or {@code epoch_seconds}; null for ISO 8601
   * @param zone the zone of times that name none
   */
  public record TimeText(@Nullable String format, String zone) {
    /** Makes a timestamp of a value that is written this way. Not thread-safe. */
    public Conversion conversion(Type from, Type to) {
      return TimeConversions.of(from, to, format, ZoneId.of(zone));
    }
  }

  /** The whole of a top-level column. */
  public static Field of(Origin origin, Column column) {
    return new Field(origin, List.of(column.name()), column.type(), null);
  }

  /** Its path as SQL writes it, such as {@code address.city}. */
  public String dottedName() {
    return String.join(".", path);
  }
}
