package io.dovetail.serdes.source;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.KeyFormat;
import io.dovetail.config.Source;
import io.dovetail.config.Suggestions;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.ConnectTypes;
import io.dovetail.serdes.registry.Framing;
import io.dovetail.serdes.registry.SchemaRegistry;
import io.dovetail.serdes.registry.UnusableSchemaException;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.row.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Finds the columns that a source has only in its record keys, and their types. */
final class KeyColumns {
  record Found(KeyFormat format, List<Column> columns) {}

  private final SchemaRegistry registry;
  private final Job job;
  private final Source source;
  private final List<Column> inValue;

  KeyColumns(SchemaRegistry registry, Job job, Source source, List<Column> inValue) {
    this.registry = registry;
    this.job = job;
    this.source = source;
    this.inValue = inValue;
  }

  static String subject(Source source) {
    return source.topic() + "-key";
  }

  static JobException unknown(Job job, Source source, String name, List<Column> columns) {
    return new JobException(
        job.places().of("sources", source.name(), "key"),
        "the source " + source.name() + " has no column " + name + " for its key.",
        Suggestions.nearest(name, Names.of(columns))
                .map(near -> "Did you mean " + near + "? ")
                .orElse("")
            + "Its columns are "
            + String.join(", ", Names.of(columns))
            + ".\nIf the column is only in the record key, set key_format, or register the subject "
            + subject(source)
            + ".");
  }

  Optional<Found> find(List<ConsumerRecord<byte[], byte[]>> sample) {
    return (source.isTable() ? ofTable(sample) : ofStream())
        .filter(found -> !found.columns.isEmpty());
  }

  /** A stream's record may have no key, so these columns can be null. */
  private Optional<Found> ofStream() {
    return keySchema()
        .map(AvroTypes::typeOf)
        .map(
            type ->
                new Found(
                    KeyFormat.AVRO,
                    AvroTypes.fieldsOf(type).stream()
                        .filter(column -> valueLacks(column.name()))
                        .map(column -> new Column(column.name(), column.type().withNullable(true)))
                        .toList()));
  }

  private Optional<Found> ofTable(List<ConsumerRecord<byte[], byte[]>> sample) {
    KeyFormat given = source.keyFormat();
    if (source.key().size() > 1 && (given == KeyFormat.STRING || given == KeyFormat.KAFKA)) {
      throw new JobException(
          job.places().of("sources", source.name(), "key_format"),
          "this key_format holds one column, and the key of " + source.name() + " has several.",
          "Use avro or json.");
    }
    List<String> lacking = source.key().stream().filter(this::valueLacks).toList();
    if (lacking.isEmpty()) {
      return Optional.empty();
    }
    Optional<Schema> schema =
        keySchema().or(() -> given == KeyFormat.AVRO ? namedBy(sample) : Optional.empty());
    SampledKeys keys = new SampledKeys(sample);
    KeyFormat format =
        Optional.ofNullable(given)
            .or(() -> schema.map(registered -> KeyFormat.AVRO))
            .or(keys::format)
            .orElseThrow(() -> unknown(job, source, lacking.get(0), inValue));
    List<Column> columns = new ArrayList<>();
    for (String name : lacking) {
      Optional<Column> column =
          format == KeyFormat.AVRO
              ? schema.flatMap(registered -> inSchema(registered, name))
              : keys.typeOf(format, name, mayBeWholeKey(name)).map(type -> new Column(name, type));
      columns.add(column.orElseThrow(() -> unknown(job, source, name, inValue)));
    }
    return Optional.of(new Found(format, columns));
  }

  /** The schema of the last readable key. Under another naming strategy no subject has it. */
  private Optional<Schema> namedBy(List<ConsumerRecord<byte[], byte[]>> sample) {
    Frames<Schema> frames =
        new Frames<>(
            Framing.KEY_HEADER,
            WriterSchemas.avro(registry, subject(source)),
            ConnectTypes::withLogicalTypes);
    Schema last = null;
    for (ConsumerRecord<byte[], byte[]> record : sample) {
      try {
        Schema named = record.key() == null ? null : frames.open(record.key(), record.headers());
        last = named == null ? last : named;
      } catch (BadValueException unknownSchema) {
        // The job deals with the record when it comes to it.
      }
    }
    return Optional.ofNullable(last);
  }

  private Optional<Column> inSchema(Schema schema, String name) {
    Type type = AvroTypes.typeOf(schema);
    if (type.kind() == Kind.NESTED) {
      return Names.find(AvroTypes.fieldsOf(type), name);
    }
    return mayBeWholeKey(name) ? Optional.of(new Column(name, type)) : Optional.empty();
  }

  /**
   * A key that is a bare value would answer to any name, a misspelt one too. So the job must show
   * that it means the name, by giving the key's format or by using the name in its query.
   */
  private boolean mayBeWholeKey(String name) {
    Pattern word = Pattern.compile("(?i)\\b" + Pattern.quote(name) + "\\b");
    return source.key().size() == 1
        && (source.keyFormat() != null || word.matcher(job.query()).find());
  }

  private boolean valueLacks(String name) {
    return inValue.stream().noneMatch(column -> column.name().equalsIgnoreCase(name));
  }

  private Optional<Schema> keySchema() {
    if (source.keyFormat() != null && source.keyFormat() != KeyFormat.AVRO) {
      return Optional.empty();
    }
    try {
      return registry
          .latest(subject(source))
          .map(SchemaRegistry.Registered::schema)
          .map(ConnectTypes::withLogicalTypes);
    } catch (UnusableSchemaException notAvro) {
      return Optional.empty();
    }
  }
}
