package io.dovetail.serdes.json;

import static io.dovetail.serdes.json.JsonText.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.dovetail.serdes.avro.AvroInput;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.CellWriter;
import io.dovetail.serdes.avro.Selection;
import io.dovetail.serdes.avro.ValueReader;
import io.dovetail.serdes.avro.ValueReaders;
import io.dovetail.serdes.avro.WideDecimals;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.ValueLimits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.avro.Schema;

/** Compiles the JSON writer of a nested cell, which holds Avro that has been checked. */
final class NestedPrinters {
  @FunctionalInterface
  private interface Printer {
    void print(AvroInput in, ByteWriter out);
  }

  private record Member(byte[] opening, Printer value) {}

  private final Predicate<Type> counted;

  /** By name, so that a recursive type refers to itself. */
  private final Map<String, Printer> records = new HashMap<>();

  NestedPrinters(Predicate<Type> counted) {
    this.counted = counted;
  }

  CellWriter cell(Type type) {
    Printer printer = compile(AvroTypes.schemaOf(type.withNullable(false)));
    AvroInput in = new AvroInput();
    return (row, column, out) -> {
      in.reset(row.array(column), row.offset(column));
      printer.print(in, out);
    };
  }

  private Printer compile(Schema schema) {
    return switch (schema.getType()) {
      case NULL -> (in, out) -> out.writeBytes(NULL);
      case RECORD -> record(schema);
      case ARRAY -> items('[', compile(schema.getElementType()), ']');
      case MAP -> items('{', entry(compile(schema.getValueType())), '}');
      case UNION -> {
        Printer[] branches = schema.getTypes().stream().map(this::compile).toArray(Printer[]::new);
        yield (in, out) -> branches[in.readChoice(branches.length)].print(in, out);
      }
      default -> scalar(schema);
    };
  }

  private Printer record(Schema schema) {
    Printer known = records.get(schema.getFullName());
    if (known != null) {
      return known;
    }
    Member[] members = new Member[schema.getFields().size()];
    Printer record =
        (in, out) -> {
          out.writeByte('{');
          for (Member member : members) {
            out.writeBytes(member.opening);
            member.value.print(in, out);
          }
          out.writeByte('}');
        };
    records.put(schema.getFullName(), record);
    for (Schema.Field field : schema.getFields()) {
      members[field.pos()] =
          new Member(JsonText.opening(field.name(), field.pos() == 0), compile(field.schema()));
    }
    return record;
  }

  /** Names make JSON far longer than Avro, so it is cut off at a size that no sink takes. */
  private static Printer items(char opening, Printer item, char closing) {
    return (in, out) -> {
      out.writeByte(opening);
      boolean first = true;
      for (int count = in.readBlockCount(); count > 0; count = in.readBlockCount()) {
        for (int i = 0; i < count; i++) {
          if (!first) {
            out.writeByte(',');
          }
          first = false;
          item.print(in, out);
          ValueLimits.checkSize(out);
        }
      }
      out.writeByte(closing);
    };
  }

  private Printer entry(Printer value) {
    Printer key = scalar(Schema.create(Schema.Type.STRING));
    return (in, out) -> {
      key.print(in, out);
      out.writeByte(':');
      value.print(in, out);
    };
  }

  private Printer scalar(Schema schema) {
    Type type = AvroTypes.typeOf(schema);
    if (type.kind() == Kind.NESTED) {
      return (in, out) -> out.writeBytes(WideDecimals.read(schema, in).toString().getBytes(UTF_8));
    }
    ValueReader reader = ValueReaders.compile(schema, schema, Selection.of(List.of(), 0));
    CellWriter writer = JsonCellWriters.of(type, counted);
    Row cell = new Row(1);
    return (in, out) -> {
      cell.recycle();
      reader.read(in, cell);
      writer.write(cell, 0, out);
    };
  }
}
