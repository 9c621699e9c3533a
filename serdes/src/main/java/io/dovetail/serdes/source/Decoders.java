package io.dovetail.serdes.source;

import io.dovetail.config.Job;
import io.dovetail.config.KeyFormat;
import io.dovetail.config.Source;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.registry.SchemaRegistry;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Makes the decoders of one source, which share its schemas. Thread-safe. */
public final class Decoders {
  private final Source source;
  private final RowShape shape;
  private final Encoding encoding;
  private final KeyReaders keyReaders;
  private final @Nullable KeyFormat keyFormat;
  private final KeyEvidence evidence;

  /** The top-level columns of the value and of the record key. */
  private final List<Column> columns;

  private final List<Column> tableKey;

  /** The sample shows the format of a table's keys before its first delete; it may be empty. */
  public Decoders(
      SchemaRegistry registry,
      Job job,
      Source source,
      SourceSchema schema,
      List<ConsumerRecord<byte[], byte[]>> sample) {
    this.source = source;
    RowShape planned = new RowShape(AvroTypes.parse(schema.avro()));
    boolean json = source.format().isJson();
    // A key column that a JSON value leaves out is taken from the record key.
    shape = json ? planned.withNullable(name -> Names.contains(source.key(), name)) : planned;
    encoding = Encoding.of(registry, job, source);
    keyReaders = new KeyReaders(registry, job, source);
    evidence =
        new KeyEvidence(
            new SampledKeys(json && source.isTable() ? sample : List.of())
                .format()
                .map(List::of)
                .orElse(KeyEvidence.CANDIDATES));
    keyFormat = source.keyFormat() != null ? source.keyFormat() : schema.keyFormat();
    columns = new ArrayList<>(planned.columns());
    schema.fields().stream()
        .filter(field -> field.origin() == Field.Origin.KEY)
        .forEach(field -> columns.add(new Column(field.path().get(0), field.type())));
    tableKey =
        source.key().stream()
            .map(
                name ->
                    Names.find(columns, name)
                        .orElseThrow(() -> KeyColumns.unknown(job, source, name, columns)))
            .toList();
    if (source.isTable() && schema.keyFormat() == null) {
      learnFrom(sample);
    }
  }

  /** A decoder of these fields. A table's must include its key columns. */
  public RecordDecoder decoder(List<Field> fields) {
    TopicDecoder.Table table = tableKey.isEmpty() ? null : table(fields);
    Values values =
        source.format().isDebezium()
            ? new DebeziumValues(
                source, encoding, shape, fields, table == null ? new int[0] : table.keyFields())
            : Values.plain(encoding.reader(shape.schema(), shape.select(fields, List.of())));
    return new TopicDecoder(
        values, keyOnly(fields), table, new Finishing(fields, this::storedType));
  }

  private void learnFrom(List<ConsumerRecord<byte[], byte[]>> sample) {
    RecordDecoder decoder =
        decoder(tableKey.stream().map(key -> Field.of(Field.Origin.VALUE, key)).toList());
    Row row = new Row(tableKey.size());
    for (ConsumerRecord<byte[], byte[]> record : sample) {
      try {
        if (evidence.wantsMore()) {
          decoder.decode(record, row);
        }
      } catch (UndecodableException noEvidence) {
        // The job deals with the record when it comes to it.
      }
    }
  }

  private TopicDecoder.@Nullable KeyOnly keyOnly(List<Field> fields) {
    List<Column> wanted =
        fields.stream()
            .filter(field -> field.origin() == Field.Origin.KEY)
            .map(field -> Names.find(columns, field.path().get(0)).orElseThrow())
            .distinct()
            .toList();
    if (wanted.isEmpty()) {
      return null;
    }
    return new TopicDecoder.KeyOnly(
        keyReaders.of(Objects.requireNonNull(keyFormat), wanted),
        new Row(wanted.size()),
        new KeyCells(wanted, fields));
  }

  private TopicDecoder.Table table(List<Field> fields) {
    int[] keyFields = tableKey.stream().flatMapToInt(key -> plainField(key, fields)).toArray();
    return new TopicDecoder.Table(
        source.name(),
        new TableKey(keyReaders, tableKey, keyFormat, evidence),
        new KeyCells(tableKey, fields),
        keyFields.length == tableKey.size() ? keyFields : new int[0],
        source.format().isJson());
  }

  private static IntStream plainField(Column column, List<Field> fields) {
    return IntStream.range(0, fields.size())
        .filter(i -> fields.get(i).origin() == Field.Origin.VALUE)
        .filter(i -> fields.get(i).path().equals(List.of(column.name())))
        .limit(1);
  }

  private Type storedType(Field field) {
    List<Column> level = columns;
    Type type = field.type();
    for (String name : field.path()) {
      type = Names.find(level, name).orElseThrow().type();
      level = AvroTypes.fieldsOf(type);
    }
    return type;
  }
}
