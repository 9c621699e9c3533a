package io.dovetail.serdes.json;

import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.text.TextParsers;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads a JSON value into a cell of the type that the job was planned with. */
final class JsonCells {
  private JsonCells() {}

  /** {@code written} is the value's schema according to its record, if that has one. */
  static JsonCell of(@Nullable Schema written, Type type, Dialect dialect) {
    JsonCell present = present(written, type, dialect);
    return (in, row, column) -> {
      if (!in.takeNull()) {
        present.read(in, row, column);
      } else if (type.nullable()) {
        row.setNull(column);
      } else {
        throw isNull();
      }
    };
  }

  static BadValueException isNull() {
    return new BadValueException("is null");
  }

  private static JsonCell present(@Nullable Schema written, Type type, Dialect dialect) {
    Type writtenType = written == null ? null : AvroTypes.typeOf(written);
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DECIMAL ->
          new JsonNumbers(writtenType, type, dialect);
      case DATE, TIME, TIMESTAMP -> JsonTimes.of(writtenType, type, dialect);
      case TEXT, BOOLEAN -> JsonCell.ofText(TextParsers.to(type));
      case BYTES -> bytes(TextParsers.to(type));
      case NESTED ->
          nested(
              new JsonTranscoders(dialect)
                  .compile(written, AvroTypes.schemaOf(type.withNullable(false))));
    };
  }

  private static JsonCell bytes(Conversion restriction) {
    return (in, row, column) -> {
      if (in.peek() != '"') {
        throw new BadValueException("is not Base64");
      }
      in.readAsText(row, column);
      TextParsers.fromBase64(row, column);
      restriction.apply(row, column);
    };
  }

  private static JsonCell nested(JsonTranscoders.Transcoder transcoder) {
    ByteWriter value = new ByteWriter();
    return (in, row, column) -> {
      value.clear();
      transcoder.copy(in, value);
      row.setSlice(column, value.array(), 0, value.size());
    };
  }
}
