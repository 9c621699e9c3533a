package io.dovetail.connectors.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import io.dovetail.connectors.file.Spelling.Form;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.Records;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** What has been seen at one place in JSON rows: the row, a field or an array's elements. */
final class Shape {
  private static final int MAX_FIELDS = 10_000;

  private final String path;
  private final Evidence scalars = new Evidence();
  private final Lookalikes lookalikes = new Lookalikes();
  private final Spelling spelling = new Spelling('.');
  private final Row cell = new Row(1);
  private final Map<String, Shape> fields = new LinkedHashMap<>();
  private @Nullable Shape elements;
  private JsonNodeType type = JsonNodeType.NULL;
  private long present;
  private long elementsSeen;

  /** The path is empty for the row itself. */
  Shape(String path) {
    this.path = path;
  }

  void add(JsonNode value, Line line) {
    if (value.isNull()) {
      return;
    }
    if (present > 0 && value.getNodeType() != type) {
      throw line.error(
          "%s is a JSON %s here, but a JSON %s before."
              .formatted(path, name(value.getNodeType()), name(type)),
          "Give it one type in every row, and write null where it has no value; or declare its type in the source's columns.");
    }
    type = value.getNodeType();
    present++;
    switch (type) {
      case OBJECT ->
          value
              .properties()
              .forEach(field -> field(field.getKey(), line).add(field.getValue(), line));
      case ARRAY -> addElements(value, line);
      case NUMBER -> {
        spelling.setNumber(value.decimalValue());
        scalars.add(Form.NUMBER, spelling, line.number());
      }
      case BOOLEAN -> scalars.add(Form.TRUTH, spelling, line.number());
      default -> addString(value.asText(), line.number());
    }
  }

  /** The fields of an object, in the order that they first came. */
  List<Column> columns(RecordNames names) {
    List<Column> columns = new ArrayList<>();
    fields.forEach(
        (name, field) ->
            columns.add(new Column(name, field.type(names).withNullable(field.present < present))));
    return columns;
  }

  /** Of the value at the end of a path. */
  Stream<String> warnings(List<String> below, SourceFile file) {
    if (!below.isEmpty()) {
      Shape field = fields.get(below.get(0));
      return field == null ? Stream.empty() : field.warnings(below.subList(1, below.size()), file);
    }
    return switch (type) {
      case OBJECT -> fields.values().stream().flatMap(field -> field.warnings(below, file));
      case STRING, NUMBER, NULL ->
          Stream.concat(
              scalars.warning(file, path).stream(),
              lookalikes.warnings(file, path, "use TRIM in the query"));
      default -> Stream.empty();
    };
  }

  /** Names the records of one file, each differently. */
  static final class RecordNames {
    private final String namespace;
    private int count;

    RecordNames(String source) {
      namespace = "file_" + source.replaceAll("\\W", "_");
    }

    private String next(String path) {
      boolean plain = path.matches("[A-Za-z]\\w*(\\.[A-Za-z]\\w*)*");
      return namespace + "." + (plain ? path : "_" + ++count) + ".Row";
    }
  }

  private void addElements(JsonNode array, Line line) {
    elementsSeen += array.size();
    array.forEach(element -> elements().add(element, line));
  }

  /** JSON has its own numbers and booleans, so only times are looked for in a string. */
  private void addString(String text, long line) {
    cell.setText(0, text);
    lookalikes.add(cell, 0, line);
    if (text.startsWith(" ") || text.endsWith(" ")) {
      lookalikes.addSpacesAround(line);
    }
    if (scalars.isOpen()) {
      Form form = text.isEmpty() ? Form.TEXT : spelling.judge(cell, 0);
      if (form == Form.TEXT) {
        scalars.addText(text, line);
      } else if (form == Form.NUMBER) {
        scalars.addQuotedNumber(spelling, line);
      } else if (form == Form.TRUTH) {
        scalars.addText("", line);
      } else {
        scalars.add(form, spelling, line);
      }
    }
  }

  private Shape field(String name, Line line) {
    if (fields.size() == MAX_FIELDS && !fields.containsKey(name)) {
      throw line.error(
          "an object has more than " + MAX_FIELDS + " different fields.",
          "If the names are data, declare it as a MAP in the source's columns.");
    }
    return fields.computeIfAbsent(
        name, unused -> new Shape(path.isEmpty() ? name : path + "." + name));
  }

  private Type type(RecordNames names) {
    return switch (type) {
      case OBJECT ->
          AvroTypes.typeOf(
              Records.of(
                  names.next(path),
                  columns(names).stream()
                      .map(
                          field ->
                              new Records.Member(field.name(), AvroTypes.schemaOf(field.type())))
                      .toList()));
      case ARRAY -> {
        Type element = elements().type(names).withNullable(elements().present < elementsSeen);
        yield AvroTypes.typeOf(Schema.createArray(AvroTypes.schemaOf(element)));
      }
      default -> scalars.type();
    };
  }

  private Shape elements() {
    if (elements == null) {
      elements = new Shape(path + "[]");
    }
    return elements;
  }

  private static String name(JsonNodeType type) {
    return type.name().toLowerCase(Locale.ROOT);
  }
}
