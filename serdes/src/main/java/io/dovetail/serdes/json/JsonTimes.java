package io.dovetail.serdes.json;

import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.ConnectTypes;
import io.dovetail.serdes.avro.Conversions;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Numbers;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import io.dovetail.serdes.text.TextParsers;
import io.dovetail.serdes.text.TimeConversions;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads dates, times and timestamps. A number whose unit nobody has stated is refused. */
final class JsonTimes {
  private JsonTimes() {}

  /** {@code written} is the type in the record's own schema, if it has one. */
  static JsonCell of(@Nullable Type written, Type type, Dialect dialect) {
    ZoneId zone = AvroTypes.isLocalTimestamp(type) ? ZoneOffset.UTC : dialect.zone();
    boolean timestamp = type.kind() == Kind.TIMESTAMP;
    Conversion iso =
        timestamp ? ConnectTypes.timestampText(type, zone) : TextParsers.spelledOut(type);
    if (written != null && Types.isTemporal(written.kind())) {
      return either(count(written, type, zone), iso);
    }
    if (timestamp && dialect.timeFormat() != null) {
      Conversion formatted =
          TimeConversions.of(Type.of(Kind.TEXT), type, dialect.timeFormat(), zone);
      return either(JsonCell.ofText(formatted), TimeConversions.formattedOrIso(formatted, iso));
    }
    if (dialect.counts()) {
      Type counted = timestamp ? AvroTypes.localTimestamp(type.precision()) : type;
      return either(count(counted, type, zone), iso);
    }
    String remedy = timestamp ? "give the source a time_format" : "declare it as one";
    return either(
        (in, row, column) -> {
          throw new BadValueException("is a number; " + remedy);
        },
        iso);
  }

  private static JsonCell either(JsonCell number, Conversion text) {
    JsonCell string = JsonCell.ofText(text);
    return (in, row, column) -> (in.atNumber() ? number : string).read(in, row, column);
  }

  private static JsonCell count(Type from, Type to, ZoneId zone) {
    JsonCell whole = new JsonNumbers(null, Type.of(Kind.BIGINT), Dialect.PLAIN);
    Conversion conversion = between(from, to, zone);
    return (in, row, column) -> {
      whole.read(in, row, column);
      Numbers.setWhole(row, column, from, row.getLong(column));
      conversion.apply(row, column);
    };
  }

  private static Conversion between(Type from, Type to, ZoneId zone) {
    // In UTC, a clock's reading and an instant are the same number.
    boolean inUtc = from.kind() == Kind.TIMESTAMP && zone.normalized().equals(ZoneOffset.UTC);
    Type like = new Type(from.kind(), false, from.precision(), 0, inUtc ? to.avro() : from.avro());
    Optional<Conversion> exact = Conversions.between(like, to);
    if (exact.isEmpty() && to.kind() == Kind.TIMESTAMP && from.kind() != Kind.TIME) {
      return TimeConversions.of(from, to, null, zone);
    }
    return exact.orElse(
        (row, column) -> {
          throw Numbers.doesNotFit(to);
        });
  }
}
