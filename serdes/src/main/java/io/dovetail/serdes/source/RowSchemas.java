package io.dovetail.serdes.source;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.Source;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.ConnectTypes;
import io.dovetail.serdes.registry.SchemaRegistry;
import io.dovetail.serdes.registry.UnusableSchemaException;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Names;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Finds the schema of a topic's rows: in the job file, in its records, or in the registry. */
final class RowSchemas {
  private final SchemaRegistry registry;
  private final Job job;
  private final Source source;
  private final List<byte[]> values;
  private final List<Column> declared;

  RowSchemas(
      SchemaRegistry registry,
      Job job,
      Source source,
      List<ConsumerRecord<byte[], byte[]>> sample) {
    this.registry = registry;
    this.job = job;
    this.source = source;
    values =
        sample.stream()
            .sorted(Comparator.comparingLong(ConsumerRecord::timestamp))
            .map(ConsumerRecord::value)
            .filter(Objects::nonNull)
            .toList();
    declared = DeclaredColumns.of(job, source);
  }

  Schema find() {
    Schema row;
    try {
      row = source.format().isJson() ? json() : avro();
    } catch (UnusableSchemaException unusable) {
      throw wrong(
          "subject",
          "the subject " + source.subject() + " cannot be used: " + unusable.reason() + ".",
          "Set the format of "
              + source.name()
              + " to what the topic holds, or give it another subject.");
    }
    // The database may log only the key of a deleted row.
    return source.ops().contains("d") ? new RowShape(row).withNullable(any -> true).schema() : row;
  }

  private Schema avro() {

    Schema value = registry.latest(source.subject()).orElseThrow(this::noSubject).schema();
    Schema row = rowOf(ConnectTypes.withLogicalTypes(value));
    return declared.isEmpty()
        ? row
        : new DeclaredSchema(job, source, declared).ofAvro(AvroTypes.withoutNull(row));
  }

  private Schema json() {
    if (!declared.isEmpty()) {
      return new DeclaredSchema(job, source, declared).ofJson(values);
    }
    return newestEnvelope()
        .or(this::registeredJson)
        .map(this::rowOf)
        .orElseThrow(this::noJsonSchema);
  }

  private Optional<Schema> newestEnvelope() {
    return IntStream.iterate(values.size() - 1, i -> i >= 0, i -> i - 1)
        .mapToObj(i -> SampledJson.envelopedSchema(values.get(i)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private Optional<Schema> registeredJson() {
    return registry
        .json()
        .latest(source.subject())
        .map(version -> WriterSchemas.shapeOf(version.document()));
  }

  private Schema rowOf(Schema value) {
    if (!source.format().isDebezium()) {
      return value;
    }
    List<Column> envelope = new RowShape(value).columns();
    return Names.find(envelope, DebeziumValues.OP)
        .flatMap(op -> Names.find(envelope, DebeziumValues.AFTER))
        .map(after -> AvroTypes.schemaOf(after.type().withNullable(false)))
        .filter(row -> row.getType() == Schema.Type.RECORD)
        .orElseThrow(this::notDebezium);
  }

  private JobException noSubject() {
    return wrong(
        "subject",
        "the registry has no subject %s, for the source %s."
            .formatted(source.subject(), source.name()),
        "Check the topic's name, register its schema, or set the source's subject.\n"
            + "If the topic holds JSON, set its format.");
  }

  private JobException noJsonSchema() {
    return wrong(
        "columns",
        "the JSON of %s has no schema: none of its records is in Connect's envelope, and there is no subject %s."
            .formatted(source.name(), source.subject()),
        "Give its columns, such as: columns: {id: BIGINT, name: TEXT, placed_at: TIMESTAMP}");
  }

  private JobException notDebezium() {
    return wrong(
        "format",
        "the values of " + source.name() + " are not Debezium's, with an op and a record after.",
        "If a transformation has flattened them, set the format to avro or json.");
  }

  private JobException wrong(String setting, String cause, String remedy) {
    return new JobException(job.places().of("sources", source.name(), setting), cause, remedy);
  }
}
