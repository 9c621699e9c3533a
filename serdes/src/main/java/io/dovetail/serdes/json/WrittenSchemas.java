package io.dovetail.serdes.json;

import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.row.Names;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds the parts of a record's own schema. JSON names its members, so that schema matters only for
 * the scales of decimals and the units of times. Null stands for a part that it does not describe.
 */
final class WrittenSchemas {
  private WrittenSchemas() {}

  static @Nullable Schema as(Schema.Type type, @Nullable Schema written) {
    Schema value = written == null ? null : AvroTypes.withoutNull(written);
    return value != null && value.getType() == type ? value : null;
  }

  static @Nullable Schema field(@Nullable Schema written, String name) {
    Schema record = as(Schema.Type.RECORD, written);
    if (record == null) {
      return null;
    }
    int index = Names.indexOf(record.getFields().stream().map(Schema.Field::name).toList(), name);
    return index < 0 ? null : record.getFields().get(index).schema();
  }
}
