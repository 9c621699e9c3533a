package io.dovetail.serdes.source;

import com.fasterxml.jackson.databind.JsonNode;
import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.Source;
import io.dovetail.config.Suggestions;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.Conversions;
import io.dovetail.serdes.avro.Records;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;

/** The schema that a source's {@code columns} give its topic's rows, checked against the topic. */
record DeclaredSchema(Job job, Source source, List<Column> declared) {
  /** For JSON, given some of the topic's values. */
  Schema ofJson(List<byte[]> values) {
    requireSomeColumnIn(values);
    return Records.of(
        "Row", declared.stream().map(column -> member(column.name(), column.type())).toList());
  }

  /** For Avro. A key column that the value lacks has the type that the record key gives it. */
  Schema ofAvro(Schema registered) {
    if (registered.getType() != Schema.Type.RECORD) {
      throw wrong("the values of " + source.name() + " are not records.", "Remove columns.");
    }
    List<Column> known = new RowShape(registered).columns();
    List<Records.Member> members = new ArrayList<>();
    for (Column column : declared) {
      Column field = Names.find(known, column.name()).orElse(null);
      if (field != null) {
        members.add(member(field.name(), retyped(field, column.type())));
      } else if (!Names.contains(source.key(), column.name())) {
        throw wrong(
            "the subject " + source.subject() + " has no field " + column.name() + ".",
            Suggestions.remedy(column.name(), Names.of(known)));
      }
    }
    if (members.stream().map(Records.Member::name).distinct().count() < members.size()) {
      throw wrong("two columns of " + source.name() + " name one field.", "Remove one.");
    }
    return Records.of(registered.getFullName(), members);
  }

  /** A declaration gives a timestamp's precision, and the schema whether it has a zone. */
  private Type retyped(Column field, Type wanted) {
    Type stored = field.type();
    Type type =
        AvroTypes.isLocalTimestamp(stored) && wanted.kind() == Kind.TIMESTAMP
            ? AvroTypes.localTimestamp(wanted.precision()).withNullable(wanted.nullable())
            : wanted;
    // A bare number would be taken for a time in the declared unit, whatever its own.
    boolean readable =
        (stored.kind() == Kind.NESTED && type.kind() == Kind.NESTED)
            || (Types.isTemporal(stored.kind()) == Types.isTemporal(type.kind())
                && Conversions.between(stored, type).isPresent());
    if (!readable) {
      throw wrong(
          "%s.%s is %s in Avro, and cannot be read as %s."
              .formatted(source.name(), field.name(), Types.describe(stored), Types.describe(type)),
          "Declare it as it is, and convert it with CAST, or with time and time_format.");
    }
    return type;
  }

  /** Every member may be absent, so JSON of another shape would be read as rows of nulls. */
  private void requireSomeColumnIn(List<byte[]> values) {
    List<String> wanted =
        Names.of(declared).stream().filter(name -> !Names.contains(source.key(), name)).toList();
    List<JsonNode> rows =
        values.stream()
            .flatMap(value -> SampledJson.payload(value).stream())
            .map(value -> source.format().isDebezium() ? value.path(DebeziumValues.AFTER) : value)
            .filter(row -> row.isObject() && !row.isEmpty())
            .toList();
    if (!rows.isEmpty()
        && !wanted.isEmpty()
        && !wanted.contains("payload")
        && rows.stream().noneMatch(this::hasSomeColumn)) {
      throw wrong(
          "none of the sampled records of " + source.name() + " has any of its columns.",
          rows.get(0).has(DebeziumValues.OP) && rows.get(0).has(DebeziumValues.AFTER)
              ? "They look like Debezium's. Set the format to debezium-json."
              : "Check the columns' names, and the topic's.");
    }
  }

  private boolean hasSomeColumn(JsonNode row) {
    return declared.stream()
        .anyMatch(column -> !SampledJson.member(row, column.name()).isMissingNode());
  }

  private static Records.Member member(String name, Type type) {
    return new Records.Member(name, AvroTypes.schemaOf(type));
  }

  private JobException wrong(String cause, String remedy) {
    return new JobException(job.places().of("sources", source.name(), "columns"), cause, remedy);
  }
}
