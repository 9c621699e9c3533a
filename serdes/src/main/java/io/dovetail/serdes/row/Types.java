package io.dovetail.serdes.row;

/** Facts about types that readers, writers and expressions share. */
public final class Types {
  public static final int MAX_DECIMAL_DIGITS = 38;

  /** For decimals whose scale nobody states: 20 digits before the point and 18 after it. */
  public static final Type ANY_DECIMAL = Type.decimal(MAX_DECIMAL_DIGITS, 18);

  private Types() {}

  public static boolean isWholeNumber(Kind kind) {
    return switch (kind) {
      case TINYINT, SMALLINT, INTEGER, BIGINT -> true;
      default -> false;
    };
  }

  public static boolean isFloating(Kind kind) {
    return kind == Kind.REAL || kind == Kind.DOUBLE;
  }

  public static boolean isNumber(Kind kind) {
    return isWholeNumber(kind) || isFloating(kind) || kind == Kind.DECIMAL;
  }

  public static boolean isTemporal(Kind kind) {
    return kind == Kind.DATE || kind == Kind.TIME || kind == Kind.TIMESTAMP;
  }

  /** The least precision of a time or timestamp that holds so many digits of a second. */
  public static int precisionFor(int secondDigits) {
    return secondDigits <= 3 ? 3 : secondDigits <= 6 ? 6 : 9;
  }

  /** How many units of a time or timestamp of this precision make a second. */
  public static long unitsPerSecond(int precision) {
    return precision <= 3 ? 1_000L : precision <= 6 ? 1_000_000L : 1_000_000_000L;
  }

  /** The type's name for messages, such as {@code DECIMAL(9, 2)}. */
  public static String describe(Type type) {
    return switch (type.kind()) {
      case DECIMAL -> "DECIMAL(" + type.precision() + ", " + type.scale() + ")";
      case TIME, TIMESTAMP -> type.kind() + "(" + type.precision() + ")";
      default -> type.kind().name();
    };
  }
}
