package io.dovetail.serdes.json;

import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.Selection;
import io.dovetail.serdes.row.BadValueException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Compiles the reader of a {@link Selection} of a JSON value. The rest is only checked. */
public final class JsonReaders {
  private record Step(String name, int field, JsonReader reader) {}

  private JsonReaders() {}

  /**
   * The cells that it fills have the types of the planned schema, which has the selection's fields,
   * is not recursive, and has no union but of null and one type.
   *
   * @param written the value's schema according to its record, if that has one
   */
  public static JsonReader compile(
      @Nullable Schema written, Schema planned, Selection selection, Dialect dialect) {
    List<JsonReader> readers = new ArrayList<>();
    for (int column : selection.columns()) {
      JsonCell cell = JsonCells.of(written, AvroTypes.typeOf(planned), dialect);
      readers.add((in, row) -> cell.read(in, row, column));
    }
    if (AvroTypes.withoutNull(planned).getType() == Schema.Type.RECORD
        && (!selection.fields().isEmpty() || readers.isEmpty())) {
      readers.add(orNull(planned, selection, fields(written, planned, selection, dialect)));
    }
    return readers.isEmpty() ? (in, row) -> in.skipValue() : eachFromTheStart(readers);
  }

  private static JsonReader fields(
      @Nullable Schema written, Schema planned, Selection selection, Dialect dialect) {
    Schema record = AvroTypes.withoutNull(planned);
    List<Step> found = new ArrayList<>();
    selection
        .fields()
        .forEach(
            (name, wanted) -> {
              Schema.Field field = record.getField(name);
              JsonReader reader =
                  compile(WrittenSchemas.field(written, name), field.schema(), wanted, dialect);
              found.add(new Step(name, field.pos(), reader));
            });
    Step[] steps = found.toArray(Step[]::new);
    Members members = new Members(record);
    return (in, row) -> {
      int end = members.locate(in);
      for (Step step : steps) {
        try {
          step.reader.read(members.valueOf(step.field, in), row);
        } catch (BadValueException bad) {
          throw bad.inField(step.name);
        }
      }
      in.seek(end);
    };
  }

  private static JsonReader orNull(Schema planned, Selection selection, JsonReader present) {
    int[] columns = selection.columnsOfFields().toArray();
    boolean nullable = planned.isNullable();
    return (in, row) -> {
      if (!in.takeNull()) {
        present.read(in, row);
        return;
      }
      if (!nullable) {
        throw JsonCells.isNull();
      }
      for (int column : columns) {
        row.setNull(column);
      }
    };
  }

  private static JsonReader eachFromTheStart(List<JsonReader> readers) {
    if (readers.size() == 1) {
      return readers.get(0);
    }
    JsonReader[] all = readers.toArray(JsonReader[]::new);
    return (in, row) -> {
      int start = in.position();
      for (JsonReader reader : all) {
        in.seek(start);
        reader.read(in, row);
      }
    };
  }
}
