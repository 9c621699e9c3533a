package io.dovetail.serdes.json;

import static io.dovetail.serdes.json.ConnectSchemas.typed;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.ConnectTypes;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Type;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Describes what a {@link JsonRowWriter} writes, in draft 7 of JSON Schema. */
public final class JsonSchemaWriter {
  private JsonSchemaWriter() {}

  public static String describe(String title, List<Column> columns) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("$schema", "http://json-schema.org/draft-07/schema#")
        .put("title", title)
        .setAll(object(columns, List.of()))
        .toString();
  }

  /** Closed, since a registry lets only such an object gain a property. */
  private static ObjectNode object(List<Column> columns, List<String> enclosing) {
    ObjectNode object = typed("object").put("additionalProperties", false);
    ObjectNode properties = object.putObject("properties");
    for (Column column : columns) {
      properties.set(column.name(), describe(column.type(), enclosing));
      if (!column.type().nullable()) {
        object.withArray("required").add(column.name());
      }
    }
    return object;
  }

  /** The {@code connect} properties let Confluent's converter restore the types that JSON lacks. */
  private static ObjectNode describe(Type type, List<String> enclosing) {
    ObjectNode schema =
        switch (type.kind()) {
          case BOOLEAN -> typed("boolean");
          case TINYINT, SMALLINT, INTEGER -> typed("integer").put("connect.type", "int32");
          case BIGINT -> typed("integer");
          case REAL -> typed("number").put("connect.type", "float32");
          case DOUBLE -> typed("number");
          case DECIMAL ->
              typed("number")
                  .put("title", ConnectTypes.DECIMAL)
                  .put("connect.type", "bytes")
                  .set("connect.parameters", ConnectSchemas.parameters(type));
          case BYTES -> typed("string").put("connect.type", "bytes");
          // The formats time and date-time demand an offset.
          case TEXT, TIME -> typed("string");
          case DATE -> typed("string").put("format", "date");
          case TIMESTAMP ->
              AvroTypes.isLocalTimestamp(type)
                  ? typed("string")
                  : typed("string").put("format", "date-time");
          case NESTED -> nested(type, enclosing);
        };
    return type.nullable() ? anyOf(List.of(typed("null"), schema)) : schema;
  }

  private static ObjectNode nested(Type type, List<String> enclosing) {
    Schema avro = AvroTypes.schemaOf(type.withNullable(false));
    Function<Schema, ObjectNode> inner = schema -> describe(AvroTypes.typeOf(schema), enclosing);
    return switch (avro.getType()) {
      case NULL -> typed("null");
      case ARRAY -> typed("array").set("items", inner.apply(avro.getElementType()));
      case MAP -> typed("object").set("additionalProperties", inner.apply(avro.getValueType()));
      case UNION -> anyOf(avro.getTypes().stream().map(inner).toList());
      case RECORD ->
          enclosing.contains(avro.getFullName())
              ? typed("object")
              : object(
                  AvroTypes.fieldsOf(type),
                  Stream.concat(enclosing.stream(), Stream.of(avro.getFullName())).toList());
      default -> typed("number");
    };
  }

  private static ObjectNode anyOf(List<ObjectNode> choices) {
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    schema.putArray("anyOf").addAll(choices);
    return schema;
  }
}
