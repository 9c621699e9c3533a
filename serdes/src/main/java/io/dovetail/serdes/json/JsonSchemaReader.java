package io.dovetail.serdes.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.ConnectTypes;
import io.dovetail.serdes.avro.Records;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;

/**
 * Gives a JSON Schema as the Avro schema of the same shape. What has no one SQL type, such as a
 * choice among types or a recursive reference, is text. Constraints on values are left out.
 */
public final class JsonSchemaReader {
  /** A part of a schema, and the whole against which its references are resolved. */
  private record Part(JsonNode node, JsonNode document) {
    Part at(JsonNode child) {
      return new Part(child, document);
    }
  }

  private final Map<String, JsonNode> references = new HashMap<>();
  private final Shapes shapes = new Shapes();
  private final Set<JsonNode> open = Collections.newSetFromMap(new IdentityHashMap<>());

  private JsonSchemaReader() {}

  /**
   * Reads a schema, given the text of those that it refers to by name.
   *
   * @throws BadValueException if it is not JSON, or passes a limit
   */
  public static Schema read(String text, Map<String, String> references) {
    JsonSchemaReader reader = new JsonSchemaReader();
    references.forEach((name, other) -> reader.references.put(name, Shapes.tree(other)));
    JsonNode root = Shapes.tree(text);
    return reader.read(new Part(root, root));
  }

  private Schema read(Part part) {
    shapes.enter(open.size());
    if (!part.node.isObject() || !open.add(part.node)) {
      return Shapes.anything();
    }
    Schema schema = part.node.has("$ref") ? read(target(part)) : described(part);
    open.remove(part.node);
    return schema;
  }

  private Part target(Part part) {
    String[] address = part.node.path("$ref").asText().split("#", 2);
    JsonNode document =
        address[0].isEmpty()
            ? part.document
            : references.getOrDefault(address[0], MissingNode.getInstance());
    String pointer = address.length > 1 ? address[1] : "";
    boolean anchor = !pointer.isEmpty() && !pointer.startsWith("/");
    return new Part(anchor ? MissingNode.getInstance() : document.at(pointer), document);
  }

  private Schema described(Part part) {
    JsonNode node = part.node;
    List<String> types = texts(node.path("type"));
    List<String> present = types.stream().filter(type -> !type.equals("null")).toList();
    Schema schema;
    if (types.isEmpty()) {
      schema = node.has("properties") ? typed(part, "object") : combined(part);
    } else {
      schema = present.size() == 1 ? typed(part, present.get(0)) : Shapes.anything();
    }
    return types.contains("null") ? Records.nullable(schema) : schema;
  }

  private Schema combined(Part part) {
    JsonNode all = part.node.path("allOf");
    if (all.size() == 1) {
      return read(part.at(all.path(0)));
    } else if (!all.isEmpty()) {
      return object(part);
    }
    JsonNode choices = part.node.path(part.node.has("oneOf") ? "oneOf" : "anyOf");
    List<JsonNode> present =
        choices
            .valueStream()
            .filter(choice -> !choice.path("type").asText().equals("null"))
            .toList();
    if (present.size() != 1) {
      return Shapes.anything();
    }
    Schema only = read(part.at(present.get(0)));
    return choices.size() > 1 ? Records.nullable(only) : only;
  }

  private Schema typed(Part part, String type) {
    JsonNode node = part.node;
    Optional<Type> named =
        ConnectTypes.meaning(node.path("title").asText(), node.path("connect.parameters"));
    if (named.isPresent()) {
      return AvroTypes.schemaOf(named.get());
    }
    String connect = node.path("connect.type").asText();
    return switch (type) {
      case "boolean" -> Shapes.of(Kind.BOOLEAN);
      case "integer" -> Shapes.of(connect.matches("int(8|16|32)") ? Kind.INTEGER : Kind.BIGINT);
      case "number" -> Shapes.of(connect.equals("float32") ? Kind.REAL : Kind.DOUBLE);
      case "string" -> string(node);
      case "array" -> Schema.createArray(read(part.at(node.path("items"))));
      case "object" -> object(part);
      default -> Shapes.anything();
    };
  }

  private static Schema string(JsonNode node) {
    boolean bytes =
        node.path("connect.type").asText().equals("bytes")
            || node.path("contentEncoding").asText().equals("base64");
    return switch (node.path("format").asText()) {
      case "date-time" -> AvroTypes.schemaOf(Type.timestamp(6));
      case "date" -> Shapes.of(Kind.DATE);
      default -> Shapes.of(bytes ? Kind.BYTES : Kind.TEXT);
    };
  }

  private Schema object(Part part) {
    Map<String, Records.Member> members = new LinkedHashMap<>();
    for (JsonNode included : part.node.path("allOf")) {
      Schema schema = AvroTypes.withoutNull(read(part.at(included)));
      if (schema.getType() == Schema.Type.RECORD) {
        schema.getFields().forEach(field -> members.put(field.name(), Records.member(field)));
      }
    }
    List<String> required = texts(part.node.path("required"));
    part.node
        .path("properties")
        .propertyStream()
        .sorted(
            Comparator.comparingInt(property -> property.getValue().path("connect.index").asInt()))
        .forEach(
            property -> {
              String name = property.getKey();
              Schema schema = read(part.at(property.getValue()));
              Schema value = required.contains(name) ? schema : Records.nullable(schema);
              members.put(name, Shapes.member(name, value, property.getValue()));
            });
    if (!members.isEmpty()) {
      return shapes.record(List.copyOf(members.values()));
    }
    JsonNode values = part.node.path("additionalProperties");
    return values.isObject() ? Schema.createMap(read(part.at(values))) : Shapes.anything();
  }

  private static List<String> texts(JsonNode oneOrMany) {
    return oneOrMany.isTextual()
        ? List.of(oneOrMany.asText())
        : oneOrMany.valueStream().map(JsonNode::asText).toList();
  }
}
