package io.dovetail.connectors.file;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.dovetail.config.JobException;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.source.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a JSON Lines file through, for its columns and their types. */
final class JsonSurvey {
  private static final int MAX_DEPTH = 64;
  private static final int MAX_NUMBER_LENGTH = 100;

  private static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_DEPTH)
                          .maxNumberLength(MAX_NUMBER_LENGTH)
                          .build())
                  .build())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private final TextFile text;
  private final Typing typing;
  private final Shape shape = new Shape("");
  private long rows;
  private long bad;
  private @Nullable JobException firstBad;

  JsonSurvey(TextFile text, Typing typing) {
    this.text = text;
    this.typing = typing;
  }

  /** Only counts the rows, for a file whose types are known. */
  void count() {
    try (Lines lines = new Lines(text, text.whole())) {
      while (lines.next() != null) {
        rows++;
      }
    }
  }

  /** Lines that are not JSON objects are passed over, unless most are. */
  void read() {
    try (Lines lines = new Lines(text, text.whole())) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        rows++;
        if (line.indexOf(TextFile.UNDECODED) >= 0 || line.indexOf('\0') >= 0) {
          text.refuseUnnamedEncoding(lines.number());
        } else {
          add(line, text.file().line(lines.number()));
        }
      }
    }
    if (firstBad != null && bad * 2 > rows) {
      throw firstBad;
    }
  }

  long rows() {
    return rows;
  }

  /** Those of the file in their order, and then the declared ones that no row has. */
  List<Column> columns(String sourceName) {
    List<Column> columns = new ArrayList<>();
    for (Column seen : shape.columns(new Shape.RecordNames(sourceName))) {
      Type type =
          typing
              .declaredType(seen.name())
              .orElseGet(() -> typing.allowingChange(seen.name(), seen.type()));
      columns.add(new Column(seen.name(), type));
    }
    List<String> seen = Names.of(columns);
    typing.declared().stream()
        .filter(column -> !Names.contains(seen, column.name()))
        .forEach(columns::add);
    if (columns.isEmpty()) {
      throw text.file()
          .line(1)
          .error(
              "the file has no rows to take its columns from.",
              "Add a row, or give the source its columns.");
    }
    return columns;
  }

  Stream<String> warnings(Field field) {
    return field.time() != null || typing.declaredType(field.path().get(0)).isPresent()
        ? Stream.empty()
        : shape.warnings(field.path(), text.file());
  }

  // The parser's own messages quote the row, so they are not passed on.
  private void add(String json, Line line) {
    try {
      if (JSON.readTree(json) instanceof ObjectNode row) {
        for (Map.Entry<String, JsonNode> field : row.properties()) {
          if (typing.declaredType(field.getKey()).isPresent()) {
            field.setValue(row.nullNode());
          }
        }
        shape.add(row, line);
        return;
      }
    } catch (StreamConstraintsException e) {
      noteBad(
          line,
          "this row is nested too deeply, or has a value that is too long.",
          "Keep to %d levels, and to numbers of %d characters."
              .formatted(MAX_DEPTH, MAX_NUMBER_LENGTH));
      return;
    } catch (JsonProcessingException | NumberFormatException notJson) {
      // It is noted below.
    }
    noteBad(
        line,
        "this line is not one JSON object.",
        "Write one {...} on each line, with no commas between them, no [...] around them, and no name twice.");
  }

  private void noteBad(Line line, String cause, String remedy) {
    if (bad++ == 0) {
      firstBad = line.error(cause, remedy);
    }
  }
}
