package io.dovetail.serdes.source;

import io.dovetail.serdes.avro.AvroInput;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.Selection;
import io.dovetail.serdes.avro.ValueReader;
import io.dovetail.serdes.avro.ValueReaders;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Fills the fields of a row that lie in some top-level columns, read from the record key. */
final class KeyCells {
  private record Copy(int from, int to, @Nullable ValueReader nested) {}

  private final Copy[] copies;
  private final AvroInput in = new AvroInput();

  KeyCells(List<Column> keyColumns, List<Field> fields) {
    List<String> names = Names.of(keyColumns);
    List<Copy> found = new ArrayList<>();
    for (int to = 0; to < fields.size(); to++) {
      List<String> path = fields.get(to).path();
      int from = path.isEmpty() ? -1 : names.indexOf(path.get(0));
      if (from >= 0) {
        found.add(new Copy(from, to, nested(keyColumns.get(from).type(), path, to)));
      }
    }
    copies = found.toArray(Copy[]::new);
  }

  void fill(Row key, Row row) {
    for (Copy copy : copies) {
      if (copy.nested == null || key.isNull(copy.from)) {
        row.setCell(copy.to, key, copy.from);
      } else {
        in.reset(key.array(copy.from), key.offset(copy.from));
        copy.nested.read(in, row);
      }
    }
  }

  private static @Nullable ValueReader nested(Type type, List<String> path, int column) {
    if (path.size() == 1) {
      return null;
    }
    Schema record = AvroTypes.schemaOf(type.withNullable(false));
    return ValueReaders.compile(record, record, Selection.of(path.subList(1, path.size()), column));
  }
}
