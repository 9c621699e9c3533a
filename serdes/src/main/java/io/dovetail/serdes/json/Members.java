package io.dovetail.serdes.json;

import static io.dovetail.serdes.json.JsonText.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.dovetail.serdes.avro.Records;
import io.dovetail.serdes.row.BadValueException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds where an object has the fields of a record. Members may come in any order, and in any
 * letter case unless one has the very name; of two with that name, the last counts.
 *
 * <p>One producer's objects mostly have the same members in the same order, so each name is first
 * compared with the one that the last object had in its place.
 */
final class Members {
  private static final int ABSENT = -1;

  private static final int REMEMBERED_PLACES = 128;
  private static final int REMEMBERED_BYTES = 48;

  /** A member's name as it was written, with its quotes and colon, and the field that it means. */
  private static final class Name {
    final byte[] written = new byte[REMEMBERED_BYTES];
    int length;
    int field;
    boolean exact;
  }

  private final @Nullable Name[] lastNames = new Name[REMEMBERED_PLACES];
  private final byte[][] names;

  /** For each length, the fields whose names have it. */
  private final int[][] byLength;

  /** For each field, the JSON that stands for it when it is left out; empty if it must be there. */
  private final byte[][] defaults;

  private final int[] starts;
  private final JsonInput ofDefault = new JsonInput();

  Members(Schema record) {
    List<Schema.Field> fields = record.getFields();
    names = fields.stream().map(field -> field.name().getBytes(UTF_8)).toArray(byte[][]::new);
    defaults = fields.stream().map(Members::defaultOf).toArray(byte[][]::new);
    starts = new int[names.length];
    byLength = new int[Stream.of(names).mapToInt(name -> name.length).max().orElse(0) + 1][0];
    for (int field = 0; field < names.length; field++) {
      int[] before = byLength[names[field].length];
      byLength[names[field].length] =
          IntStream.concat(IntStream.of(before), IntStream.of(field)).toArray();
    }
  }

  /** Checks the object that comes next, and returns the position after it. */
  int locate(JsonInput in) {
    if (!in.take('{')) {
      in.skipValue();
      throw new BadValueException("is not a JSON object");
    }
    Arrays.fill(starts, ABSENT);
    int place = 0;
    for (boolean more = !in.take('}'); more; more = in.hasAnother('}')) {
      Name name = readName(in, place++ % REMEMBERED_PLACES);
      if (name.field != ABSENT && (name.exact || starts[name.field] == ABSENT)) {
        starts[name.field] = in.position();
      }
      in.skipValue();
    }
    return in.position();
  }

  /** A cursor at the value of a field in the object that was located last. */
  JsonInput valueOf(int field, JsonInput in) {
    if (starts[field] != ABSENT) {
      in.seek(starts[field]);
      return in;
    }
    if (defaults[field].length == 0) {
      throw new BadValueException("is missing");
    }
    ofDefault.reset(defaults[field], 0, defaults[field].length);
    return ofDefault;
  }

  private Name readName(JsonInput in, int place) {
    Name name = lastNames[place];
    if (name == null) {
      name = new Name();
      lastNames[place] = name;
    } else if (name.length > 0 && in.take(name.written, name.length)) {
      return name;
    }
    int start = in.position();
    in.readName();
    name.length = in.position() - start <= REMEMBERED_BYTES ? in.position() - start : 0;
    System.arraycopy(in.array(), start, name.written, 0, name.length);
    resolve(name, in);
    return name;
  }

  private void resolve(Name name, JsonInput in) {
    name.field = ABSENT;
    name.exact = false;
    if (in.textLength() >= byLength.length) {
      return;
    }
    for (int field : byLength[in.textLength()]) {
      if (!name.exact && equalsInAnyCase(names[field], in.text(), in.textStart())) {
        name.field = field;
        name.exact = in.textIs(names[field]);
      }
    }
  }

  private static boolean equalsInAnyCase(byte[] name, byte[] text, int start) {
    for (int i = 0; i < name.length; i++) {
      if (lowerCase(name[i]) != lowerCase(text[start + i])) {
        return false;
      }
    }
    return true;
  }

  private static int lowerCase(byte letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
  }

  private static byte[] defaultOf(Schema.Field field) {
    return Records.absent(field)
        .map(json -> json.getBytes(UTF_8))
        .orElse(field.schema().isNullable() ? NULL : new byte[0]);
  }
}
