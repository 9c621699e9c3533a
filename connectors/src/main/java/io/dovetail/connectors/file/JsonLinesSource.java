package io.dovetail.connectors.file;

import io.dovetail.connectors.source.Binding;
import io.dovetail.connectors.source.BoundCursor;
import io.dovetail.connectors.source.Cursor;
import io.dovetail.connectors.source.Schemas;
import io.dovetail.connectors.source.Size;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.json.Dialect;
import io.dovetail.serdes.json.JsonInput;
import io.dovetail.serdes.json.JsonReader;
import io.dovetail.serdes.json.JsonReaders;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.source.Field;
import io.dovetail.serdes.source.SourceSchema;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** A file with a JSON object on each line. Its types are never guessed: any row may add a field. */
final class JsonLinesSource extends TextSource {
  private final JsonSurvey survey;
  private final List<Column> columns;
  private final SourceSchema schema;
  private final Dialect dialect;

  /** The name tells this file's record types from those of other files. */
  JsonLinesSource(TextFile text, Typing typing, String name) {
    super(text);
    survey = new JsonSurvey(text, typing);
    if (typing.pinned().isEmpty()) {
      survey.read();
      columns = survey.columns(name);
    } else {
      survey.count();
      columns = typing.pinned();
    }
    schema = Schemas.of(columns);
    dialect = new Dialect(typing.timeFormat(), typing.zone(), false, false);
  }

  @Override
  public SourceSchema schema() {
    return schema;
  }

  @Override
  public List<String> warnings(List<Field> used) {
    return used.stream().flatMap(survey::warnings).distinct().toList();
  }

  @Override
  public Size size() {
    return new Size(survey.rows(), text.file().size());
  }

  @Override
  Cursor open(List<Field> fields, Stretch stretch) {
    return new JsonCursor(new Binding(fields, columns, name()), stretch);
  }

  @Override
  Optional<Splitter> splitter() {
    return Optional.of(Splitter.ofLines());
  }

  @Override
  boolean hasRowsOfOneLine() {
    return true;
  }

  private final class JsonCursor extends BoundCursor {
    private final JsonReader reader;
    private final JsonInput in = new JsonInput();
    private final Lines lines;
    private String current = "";

    JsonCursor(Binding binding, Stretch stretch) {
      super(binding);

      reader =
          JsonReaders.compile(null, AvroTypes.parse(schema.avro()), binding.selection(), dialect);
      lines = new Lines(text, stretch);
    }

    @Override
    protected boolean fill(Row row) {
      String next = lines.next();
      if (next == null) {
        text.file().requireUnchanged();
        return false;
      }
      current = next;
      if (current.indexOf(TextFile.UNDECODED) >= 0) {
        text.refuseUnnamedEncoding(line());
        throw text.undecoded();
      }
      byte[] bytes = current.getBytes(StandardCharsets.UTF_8);
      in.reset(bytes, 0, bytes.length);
      reader.read(in, row);
      in.expectEnd();
      return true;
    }

    @Override
    public long line() {
      return lines.number();
    }

    @Override
    protected String original() {
      return current.replace(TextFile.UNDECODED, '\uFFFD');
    }

    @Override
    public void close() {
      lines.close();
    }
  }
}
