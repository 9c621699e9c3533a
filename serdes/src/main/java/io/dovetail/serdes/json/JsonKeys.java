package io.dovetail.serdes.json;

import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.Records;
import io.dovetail.serdes.avro.Selection;
import io.dovetail.serdes.row.Column;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Compiles the reader of a record key that is a JSON object or a bare JSON value. */
public final class JsonKeys {
  private JsonKeys() {}

  /** Reads an object that has a member for each column, into the column of its index. */
  public static JsonReader members(
      @Nullable Schema written, List<Column> columns, Dialect dialect) {
    Selection selection = new Selection();
    List<Records.Member> members = new ArrayList<>();
    for (Column column : columns) {
      selection.add(List.of(column.name()), members.size());
      // With no default, the key of other columns cannot pass for one of nulls.
      members.add(new Records.Member(column.name(), AvroTypes.schemaOf(column.type()), ""));
    }
    return JsonReaders.compile(written, Records.of("DovetailJsonKey", members), selection, dialect);
  }

  /** Reads a key of one column, which may also be a bare value or an only member of any name. */
  public static JsonReader single(@Nullable Schema written, Column column, Dialect dialect) {
    JsonReader named = members(written, List.of(column), dialect);
    Schema record = WrittenSchemas.as(Schema.Type.RECORD, written);
    Schema only =
        record != null && record.getFields().size() == 1
            ? record.getFields().get(0).schema()
            : written;
    JsonCell cell = JsonCells.of(only, column.type(), dialect);
    return (in, row) -> {
      int start = in.position();
      if (in.peek() != '{') {
        cell.read(in, row, 0);
      } else if (enterOnlyMember(in)) {
        cell.read(in, row, 0);
        in.expect('}');
      } else {
        in.seek(start);
        named.read(in, row);
      }
    };
  }

  private static boolean enterOnlyMember(JsonInput in) {
    in.expect('{');
    if (in.take('}')) {
      return false;
    }
    in.readName();
    int value = in.position();
    in.skipValue();
    boolean only = in.take('}');
    in.seek(value);
    return only;
  }
}
