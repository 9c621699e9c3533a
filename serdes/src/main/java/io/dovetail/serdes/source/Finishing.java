package io.dovetail.serdes.source;

import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The last work on a decoded row: the record's metadata, and times made of other values. */
final class Finishing {
  private record Metadata(int column, Field.Origin origin) {}

  private record Time(int column, String field, Conversion conversion) {}

  private final Metadata[] metadata;
  private final Time[] times;

  /** {@code storedType} gives the type that a field has in the record. */
  Finishing(List<Field> fields, Function<Field, Type> storedType) {
    List<Metadata> foundMetadata = new ArrayList<>();
    List<Time> foundTimes = new ArrayList<>();
    for (int column = 0; column < fields.size(); column++) {
      Field field = fields.get(column);
      Field.TimeText time = field.time();
      if (field.path().isEmpty() && field.origin() != Field.Origin.OP) {
        foundMetadata.add(new Metadata(column, field.origin()));
      } else if (time != null) {
        Conversion conversion = time.conversion(storedType.apply(field), field.type());
        foundTimes.add(new Time(column, field.dottedName(), conversion));
      }
    }
    metadata = foundMetadata.toArray(Metadata[]::new);
    times = foundTimes.toArray(Time[]::new);
  }

  void apply(ConsumerRecord<byte[], byte[]> record, Row row) {
    for (Metadata each : metadata) {
      long value =
          switch (each.origin) {
            case TIMESTAMP -> record.timestamp();
            case PARTITION -> record.partition();
            case OFFSET -> record.offset();
            case VALUE, KEY, OP -> throw new IllegalStateException("not the record's metadata");
          };
      row.setLong(each.column, value);
    }
    for (Time time : times) {
      try {
        if (!row.isNull(time.column)) {
          time.conversion.apply(row, time.column);
        }
      } catch (BadValueException bad) {
        throw new UndecodableException(bad.inField(time.field).describe("the record"));
      }
    }
  }
}
