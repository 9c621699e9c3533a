package io.dovetail.serdes.row;

import org.jspecify.annotations.Nullable;

/**
 * The type of a column or expression.
 *
 * @param precision the digits of a decimal; for a time or timestamp the digits of a second: 3, 6 or
 *     9; otherwise 0
 * @param avro the Avro schema that the value came in, less its null branch, where the kind does not
 *     imply it (enums, UUIDs, fixed, local timestamps, nested values); it is written out the same
 */
public record Type(Kind kind, boolean nullable, int precision, int scale, @Nullable String avro) {
  public static Type of(Kind kind) {
    return new Type(kind, false, 0, 0, null);
  }

  public static Type decimal(int precision, int scale) {
    return new Type(Kind.DECIMAL, false, precision, scale, null);
  }

  public static Type time(int precision) {
    return new Type(Kind.TIME, false, precision, 0, null);
  }

  public static Type timestamp(int precision) {
    return new Type(Kind.TIMESTAMP, false, precision, 0, null);
  }

  public Type withNullable(boolean canBeNull) {
    return new Type(kind, canBeNull, precision, scale, avro);
  }
}
