package io.dovetail.serdes.source;

import io.dovetail.config.Job;
import io.dovetail.config.Source;
import io.dovetail.serdes.registry.SchemaRegistry;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Finds the columns of a topic. */
public final class SourceSchemas {
  private static final List<Field> METADATA =
      List.of(
          new Field(Field.Origin.TIMESTAMP, List.of(), Type.timestamp(3), null),
          new Field(Field.Origin.PARTITION, List.of(), Type.of(Kind.INTEGER), null),
          new Field(Field.Origin.OFFSET, List.of(), Type.of(Kind.BIGINT), null));

  private SourceSchemas() {}

  /** Reads a source whose records are not at hand. */
  public static SourceSchema read(SchemaRegistry registry, Job job, Source source) {
    return read(registry, job, source, List.of());
  }

  /** The sample gives the type of a key column that neither the value nor a key schema has. */
  public static SourceSchema read(
      SchemaRegistry registry,
      Job job,
      Source source,
      List<ConsumerRecord<byte[], byte[]>> sample) {
    Schema value = new RowSchemas(registry, job, source, sample).find();
    List<Column> columns = new RowShape(value).columns();
    Optional<KeyColumns.Found> inKey = new KeyColumns(registry, job, source, columns).find(sample);
    List<Field> fields = new ArrayList<>(fields(Field.Origin.VALUE, columns));
    inKey.ifPresent(found -> fields.addAll(fields(Field.Origin.KEY, found.columns())));
    fields.addAll(METADATA);
    if (!source.ops().isEmpty()) {
      fields.add(new Field(Field.Origin.OP, List.of(), Type.of(Kind.TEXT), null));
    }
    return new SourceSchema(
        value.toString(), List.copyOf(fields), inKey.map(KeyColumns.Found::format).orElse(null));
  }

  private static List<Field> fields(Field.Origin origin, List<Column> columns) {
    return columns.stream().map(column -> Field.of(origin, column)).toList();
  }
}
