package io.dovetail.serdes.source;

import io.dovetail.config.Job;
import io.dovetail.config.KeyFormat;
import io.dovetail.config.Source;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.Selection;
import io.dovetail.serdes.avro.ValueReader;
import io.dovetail.serdes.avro.ValueReaders;
import io.dovetail.serdes.json.Dialect;
import io.dovetail.serdes.json.JsonKeys;
import io.dovetail.serdes.json.JsonReader;
import io.dovetail.serdes.registry.Framing;
import io.dovetail.serdes.registry.SchemaRegistry;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.row.Numbers;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.text.TextParsers;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads columns from a record key, in each format, into a row of just those columns. */
final class KeyReaders {
  private final WriterSchemas schemas;
  private final WriterSchemas jsonSchemas;
  private final Dialect dialect;

  /** A key that is one bare value can stand only for a table key of a single column. */
  private final boolean singleColumn;

  KeyReaders(SchemaRegistry registry, Job job, Source source) {
    schemas = WriterSchemas.avro(registry, KeyColumns.subject(source));
    jsonSchemas = WriterSchemas.json(registry, job, KeyColumns.subject(source));
    dialect = Encoding.dialect(source).withCounts();
    singleColumn = source.key().size() == 1;
  }

  PartReader of(KeyFormat format, List<Column> columns) {
    return switch (format) {
      case AVRO -> new AvroPart(Framing.KEY_HEADER, schemas, writer -> avro(writer, columns));
      case JSON ->
          new JsonPart(Framing.KEY_HEADER, jsonSchemas, written -> json(written, columns), true);
      case STRING -> bare(TextParsers.to(columns.get(0).type()));
      case KAFKA -> bare(kafka(columns.get(0).type()));
    };
  }

  private ValueReader avro(Schema writer, List<Column> columns) {
    Schema record = AvroTypes.withoutNull(writer);
    if (record.getType() != Schema.Type.RECORD) {
      return singleColumn
          ? ValueReaders.compile(
              writer, AvroTypes.schemaOf(columns.get(0).type()), Selection.of(List.of(), 0))
          : failing(notComposite());
    }
    Selection selection = new Selection();
    List<String> names = record.getFields().stream().map(Schema.Field::name).toList();
    List<Schema.Field> planned = new ArrayList<>();
    for (Column column : columns) {
      int index = singleColumn && names.size() == 1 ? 0 : Names.indexOf(names, column.name());
      if (index < 0) {
        return failing(new BadValueException("is missing").inField(column.name()));
      }
      var field = new Schema.Field(names.get(index), AvroTypes.schemaOf(column.type()));
      selection.add(List.of(field.name()), planned.size());
      planned.add(field);
    }
    Schema key = Schema.createRecord("Key", null, null, false, planned);
    return ValueReaders.compile(writer, key, selection);
  }

  private JsonReader json(@Nullable Schema written, List<Column> columns) {
    if (columns.stream().anyMatch(column -> column.type().kind() == Kind.NESTED)) {
      return (in, row) -> {
        throw new BadValueException("is JSON, and a key column is nested");
      };
    }
    return singleColumn
        ? JsonKeys.single(written, columns.get(0), dialect)
        : JsonKeys.members(written, columns, dialect);
  }

  private PartReader bare(Conversion parser) {
    return (key, headers, row) -> {
      if (!singleColumn) {
        throw notComposite();
      }
      row.setBytes(0, key);
      parser.apply(row, 0);
      return true;
    };
  }

  /** Kafka's serializers write numbers big-endian, and strings and UUIDs as text. */
  private static Conversion kafka(Type type) {
    return switch (type.kind()) {
      case TEXT, BYTES -> TextParsers.to(type);
      case TINYINT, SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP ->
          (row, column) -> Numbers.setWhole(row, column, type, bigEndian(row, column));
      case REAL, DOUBLE ->
          (row, column) -> {
            long bits = bigEndian(row, column);
            double value =
                row.length(column) == Float.BYTES
                    ? Float.intBitsToFloat((int) bits)
                    : Double.longBitsToDouble(bits);
            Numbers.setFloating(row, column, type, value);
          };
      case BOOLEAN, DECIMAL, NESTED ->
          (row, column) -> {
            throw Numbers.doesNotFit(type);
          };
    };
  }

  private static long bigEndian(Row row, int column) {
    ByteBuffer bytes = ByteBuffer.wrap(row.array(column));
    return switch (bytes.remaining()) {
      case Integer.BYTES -> bytes.getInt();
      case Long.BYTES -> bytes.getLong();
      default -> throw new BadValueException("is not a number of 4 or 8 bytes");
    };
  }

  private static BadValueException notComposite() {
    return new BadValueException("is one value, but the table's key has several columns");
  }

  private static ValueReader failing(BadValueException problem) {
    return (in, row) -> {
      throw problem;
    };
  }
}
