package io.dovetail.serdes.source;

import io.dovetail.config.Source;
import io.dovetail.serdes.avro.Records;
import io.dovetail.serdes.avro.Selection;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Row;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Reads Debezium's change events. The row is {@code after}, or in a stream's delete {@code before}.
 * A table never reads {@code before} for its contents, since it may be missing or partial.
 */
final class DebeziumValues implements Values {
  static final String OP = "op";
  static final String BEFORE = "before";
  static final String AFTER = "after";

  /** Create, read in a snapshot, update, delete, truncate, and a message of no table. */
  private static final String OPS = "crudtm";

  private static final byte[][] LETTERS =
      OPS.chars().mapToObj(letter -> new byte[] {(byte) letter}).toArray(byte[][]::new);

  private final Source source;
  private final List<Field> fields;
  private final String events;
  private final PartReader opReader;
  private final Row op = new Row(1);
  private final PartReader after;
  private final PartReader before;
  private final int[] opColumns;
  private final int[] keyColumns;
  private final UnavailableValues unavailable;

  /** {@code keyColumns} says where a table's row has its key; empty unless the value has it all. */
  DebeziumValues(
      Source source, Encoding encoding, RowShape shape, List<Field> fields, int[] keyColumns) {
    this.source = source;
    this.fields = fields;
    this.keyColumns = keyColumns;
    events = source.isTable() ? "cru" : String.join("", source.ops());
    Selection letter = Selection.of(List.of(OP), 0);
    opReader = encoding.reader(envelope(OP, Schema.create(Schema.Type.STRING)), letter);
    after = encoding.reader(envelope(AFTER, shape.schema()), shape.select(fields, List.of(AFTER)));
    Selection ofDelete =
        source.isTable() ? key(fields, keyColumns) : shape.select(fields, List.of(BEFORE));
    before = encoding.reader(envelope(BEFORE, shape.schema()), ofDelete);
    opColumns =
        IntStream.range(0, fields.size())
            .filter(i -> fields.get(i).origin() == Field.Origin.OP)
            .toArray();
    unavailable = new UnavailableValues(source, fields);
  }

  @Override
  public Change read(byte @Nullable [] value, Headers headers, Row row) {
    op.recycle();
    if (value == null || !opReader.read(value, headers, op)) {
      return source.isTable() ? Change.DELETE : Change.NONE;
    }
    int index = op.length(0) == 1 ? OPS.indexOf(op.array(0)[op.offset(0)]) : -1;
    if (index < 0) {
      throw new BadValueException("is not one of Debezium's").inField(OP);
    }
    char letter = OPS.charAt(index);
    if (source.isTable() && letter == 't') {
      throw truncate();
    } else if (events.indexOf(letter) < 0) {
      return source.isTable() && letter == 'd' ? Change.DELETE : Change.NONE;
    }
    (letter == 'd' ? before : after).readPresent(value, headers, row);
    for (int column : opColumns) {
      row.setBytes(column, LETTERS[index]);
    }
    if (!source.isTable()) {
      requireAvailable(row);
    }
    return Change.ROW;
  }

  /**
   * Where the database did not log a column, {@code before} has null, zero or empty text for it.
   */
  @Override
  public boolean readDeletedKey(byte[] value, Headers headers, Row row) {
    try {
      return keyColumns.length > 0
          && before.read(value, headers, row)
          && IntStream.of(keyColumns).noneMatch(column -> isBlank(row, column));
    } catch (BadValueException noKey) {
      return false;
    }
  }

  private static boolean isBlank(Row row, int column) {
    return row.isNull(column) || row.holds(column, new byte[row.length(column)]);
  }

  /** A stream keeps no earlier row to take the value from. */
  private void requireAvailable(Row row) {
    for (int column : unavailable.columns()) {
      if (unavailable.isUnavailable(row, column)) {
        throw new BadValueException(
                "was not logged by the database; give its table REPLICA IDENTITY FULL")
            .inField(fields.get(column).path().get(0));
      }
    }
  }

  private UndecodableException truncate() {
    return UndecodableException.ofDelete(
        "it truncates the whole table",
        "Have Debezium take a new snapshot into a new topic, make that the topic of "
            + source.name()
            + ",\nand start afresh with `dovetail reset`.");
  }

  private static Selection key(List<Field> fields, int[] keyColumns) {
    Selection selection = new Selection();
    for (int column : keyColumns) {
      selection.add(List.of(BEFORE, fields.get(column).path().get(0)), column);
    }
    return selection;
  }

  private static Schema envelope(String field, Schema schema) {
    return Records.of("DovetailEnvelope", List.of(new Records.Member(field, schema)));
  }
}
