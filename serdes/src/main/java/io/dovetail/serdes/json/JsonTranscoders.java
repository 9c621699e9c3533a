package io.dovetail.serdes.json;

import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.CellWriter;
import io.dovetail.serdes.avro.CellWriters;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Utf8;
import io.dovetail.serdes.row.ValueLimits;
import java.util.List;
import java.util.Objects;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Compiles the copying of a JSON value into Avro, under a schema that is not recursive. */
final class JsonTranscoders {
  @FunctionalInterface
  interface Transcoder {
    void copy(JsonInput in, ByteWriter out);
  }

  private final Dialect dialect;

  JsonTranscoders(Dialect dialect) {
    this.dialect = dialect;
  }

  Transcoder compile(@Nullable Schema written, Schema planned) {
    Type type = AvroTypes.typeOf(planned);
    if (type.kind() != Kind.NESTED) {
      return scalar(JsonCells.of(written, type, dialect), CellWriters.of(planned));
    }
    Schema value = AvroTypes.withoutNull(planned);
    Transcoder present = nested(written, value);
    if (!planned.isUnion()) {
      return present;
    }
    int nullBranch = Objects.requireNonNullElse(planned.getIndexNamed("null"), -1);
    return (in, out) -> {
      if (nullBranch >= 0 && in.takeNull()) {
        out.writeLong(nullBranch);
      } else {
        out.writeLong(nullBranch == 0 ? 1 : 0);
        present.copy(in, out);
      }
    };
  }

  private Transcoder nested(@Nullable Schema written, Schema planned) {
    Schema alike = WrittenSchemas.as(planned.getType(), written);
    return switch (planned.getType()) {
      case RECORD -> record(alike, planned);
      case ARRAY ->
          items(
              '[',
              compile(alike == null ? null : alike.getElementType(), planned.getElementType()),
              ']');
      case MAP ->
          items(
              '{',
              compile(alike == null ? null : alike.getValueType(), planned.getValueType()),
              '}');
      default ->
          (in, out) -> {
            throw new BadValueException("is of a type that cannot be read from JSON");
          };
    };
  }

  private Transcoder record(@Nullable Schema written, Schema planned) {
    Members members = new Members(planned);
    List<Schema.Field> fields = planned.getFields();
    Transcoder[] values =
        fields.stream()
            .map(field -> compile(WrittenSchemas.field(written, field.name()), field.schema()))
            .toArray(Transcoder[]::new);
    return (in, out) -> {
      int end = members.locate(in);
      for (int field = 0; field < values.length; field++) {
        try {
          values[field].copy(members.valueOf(field, in), out);
        } catch (BadValueException bad) {
          throw bad.inField(fields.get(field).name());
        }
      }
      in.seek(end);
    };
  }

  /** Avro wants the count first, so the items are gathered aside. */
  private static Transcoder items(char opening, Transcoder item, char closing) {
    ByteWriter items = new ByteWriter();
    return (in, out) -> {
      if (!in.take(opening)) {
        throw new BadValueException(opening == '[' ? "is not an array" : "is not a JSON object");
      }
      items.clear();
      long count = 0;
      for (boolean more = !in.take(closing); more; more = in.hasAnother(closing)) {
        if (opening == '{') {
          in.readName();
          Utf8.check(in.text(), in.textStart(), in.textLength());
          items.writeSized(in.text(), in.textStart(), in.textLength());
        }
        item.copy(in, items);
        ValueLimits.checkSize(items);
        count++;
      }
      if (count > 0) {
        out.writeLong(count);
        out.writeBytes(items.array(), 0, items.size());
        ValueLimits.checkSize(out);
      }
      out.writeLong(0);
    };
  }

  private static Transcoder scalar(JsonCell reader, CellWriter writer) {
    Row cell = new Row(1);
    return (in, out) -> {
      cell.recycle();
      reader.read(in, cell, 0);
      writer.write(cell, 0, out);
    };
  }
}
