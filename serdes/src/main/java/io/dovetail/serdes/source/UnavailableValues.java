package io.dovetail.serdes.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dovetail.config.Source;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.Selection;
import io.dovetail.serdes.json.Dialect;
import io.dovetail.serdes.json.JsonInput;
import io.dovetail.serdes.json.JsonReader;
import io.dovetail.serdes.json.JsonReaders;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Knows Debezium's placeholder for a value that the database left out of its log because it had not
 * changed. Only text, bytes, arrays and maps can be left out.
 */
public final class UnavailableValues {
  private static final String TEXT = "__debezium_unavailable_value";
  private static final byte[] BYTES = TEXT.getBytes(UTF_8);
  private static final String BASE64 = Base64.getEncoder().encodeToString(BYTES);

  /** The placeholder in JSON, for each type that has one. Numbers take a byte of it each. */
  private static final List<String> FORMS =
      List.of(
          "\"%s\"".formatted(TEXT),
          "\"%s\"".formatted(BASE64),
          "{\"%1$s\":\"%1$s\"}".formatted(TEXT),
          "[\"%s\"]".formatted(TEXT),
          "[\"%s\"]".formatted(BASE64),
          "[\"%s\"]".formatted(UUID.nameUUIDFromBytes(BYTES)),
          Arrays.toString(BYTES));

  private final int[] columns;

  /** For each column of the row, the cells that are placeholders. */
  private final byte[][][] placeholders;

  /** Of a Debezium source's rows with these fields. */
  public UnavailableValues(Source source, List<Field> fields) {
    placeholders =
        fields.stream()
            .map(field -> mayBeLeftOut(source, field) ? cells(field.type()) : new byte[0][])
            .toArray(byte[][][]::new);
    columns =
        IntStream.range(0, fields.size())
            .filter(column -> placeholders[column].length > 0)
            .boxed()
            .sorted(Comparator.comparing(column -> fields.get(column).path().get(0)))
            .mapToInt(Integer::intValue)
            .toArray();
  }

  /** The columns that may hold a placeholder, in the order of their names. Not to be changed. */
  public int[] columns() {
    return columns;
  }

  public boolean isUnavailable(Row row, int column) {
    for (byte[] placeholder : placeholders[column]) {
      if (row.holds(column, placeholder)) {
        return true;
      }
    }
    return false;
  }

  private static boolean mayBeLeftOut(Source source, Field field) {
    if (field.origin() != Field.Origin.VALUE
        || field.path().size() > 1
        || Names.contains(source.key(), field.path().get(0))) {
      return false;
    }
    Schema schema = AvroTypes.schemaOf(field.type().withNullable(false));
    return switch (schema.getType()) {
      case ARRAY -> AvroTypes.typeOf(schema.getElementType()).kind() != Kind.NESTED;
      case MAP -> AvroTypes.typeOf(schema.getValueType()).kind() != Kind.NESTED;
      default -> field.type().kind() == Kind.TEXT || field.type().kind() == Kind.BYTES;
    };
  }

  private static byte[][] cells(Type type) {
    Selection whole = Selection.of(List.of(), 0);
    JsonReader reader =
        JsonReaders.compile(null, AvroTypes.schemaOf(type), whole, Dialect.PLAIN.withCounts());
    return FORMS.stream().flatMap(form -> cell(reader, form).stream()).toArray(byte[][]::new);
  }

  private static Optional<byte[]> cell(JsonReader reader, String form) {
    JsonInput in = new JsonInput();
    in.reset(form.getBytes(UTF_8), 0, form.length());
    Row row = new Row(1);
    try {
      reader.read(in, row);
      return Optional.of(row.getBytes(0));
    } catch (BadValueException otherType) {
      return Optional.empty();
    }
  }
}
