package io.dovetail.serdes.source;

import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.Records;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/** Reads the SQL types of one source's columns. Wrong text throws {@link BadValueException}. */
final class TypeText {
  private static final Pattern TOKEN = Pattern.compile("\\w+|\"[^\"]+\"|\\S");
  private static final int MAX_TOKENS = 10_000;
  private static final int MAX_DEPTH = 50;
  private static final int DEFAULT_SECOND_DIGITS = 6;

  private final Deque<String> tokens = new ArrayDeque<>();
  private int rows;

  /** The type is nullable unless it ends in NOT NULL. */
  Type parse(String text) {
    tokens.clear();
    TOKEN.matcher(text).results().limit(MAX_TOKENS).forEach(token -> tokens.add(token.group()));
    Type type = type(0);
    require(tokens.isEmpty());
    return type;
  }

  private Type type(int depth) {
    Type type = base(depth);
    for (int levels = depth; takeArraySuffix(); levels++) {
      checkDepth(levels);
      type = AvroTypes.typeOf(Schema.createArray(AvroTypes.schemaOf(type.withNullable(true))));
    }
    boolean notNull = take("NOT");
    require(take("NULL") || !notNull);
    return type.withNullable(!notNull);
  }

  private boolean takeArraySuffix() {
    if (take("[")) {
      require(take("]"));
      return true;
    }
    return take("ARRAY");
  }

  private Type base(int depth) {
    checkDepth(depth);
    return switch (next().toUpperCase(Locale.ROOT)) {
      case "BOOLEAN", "BOOL" -> Type.of(Kind.BOOLEAN);
      case "TINYINT" -> Type.of(Kind.TINYINT);
      case "SMALLINT" -> Type.of(Kind.SMALLINT);
      case "INTEGER", "INT" -> Type.of(Kind.INTEGER);
      case "BIGINT" -> Type.of(Kind.BIGINT);
      case "REAL" -> Type.of(Kind.REAL);
      case "DOUBLE", "FLOAT" -> {
        take("PRECISION");
        yield Type.of(Kind.DOUBLE);
      }
      case "DECIMAL", "NUMERIC" -> decimal(arguments(2));
      case "TEXT", "STRING", "VARCHAR", "CHAR", "CHARACTER", "UUID", "JSON" -> sized(Kind.TEXT);
      case "BYTES", "BYTEA", "BINARY", "VARBINARY" -> sized(Kind.BYTES);
      case "DATE" -> Type.of(Kind.DATE);
      case "TIME" -> Type.time(secondDigits());
      case "TIMESTAMP", "TIMESTAMPTZ" -> timestamp();
      case "ARRAY" -> array(depth);
      case "MAP" -> map(depth);
      case "ROW", "STRUCT" -> row(depth);
      default -> throw malformed();
    };
  }

  /** The length is not enforced: text is never padded or cut. */
  private Type sized(Kind kind) {
    take("VARYING");
    arguments(1);
    return Type.of(kind);
  }

  private static Type decimal(List<Integer> arguments) {
    if (arguments.isEmpty()) {
      return Types.ANY_DECIMAL;
    }
    int precision = arguments.get(0);
    int scale = arguments.size() > 1 ? arguments.get(1) : 0;
    if (precision < 1 || precision > Types.MAX_DECIMAL_DIGITS || scale > precision) {
      throw new BadValueException("needs from 1 to 38 digits, and a scale no larger than that");
    }
    return Type.decimal(precision, scale);
  }

  private Type timestamp() {
    Type type = Type.timestamp(secondDigits());
    if (take("WITH") || take("WITHOUT")) {
      take("LOCAL");
      require(take("TIME") && take("ZONE"));
    }
    return type;
  }

  private int secondDigits() {
    int digits = arguments(1).stream().findFirst().orElse(DEFAULT_SECOND_DIGITS);
    if (digits > 9) {
      throw new BadValueException("has more than 9 digits of a second");
    }
    return Types.precisionFor(digits);
  }

  private Type array(int depth) {
    String closing = open();
    Schema item = AvroTypes.schemaOf(type(depth + 1));
    require(take(closing));
    return AvroTypes.typeOf(Schema.createArray(item));
  }

  private Type map(int depth) {
    String closing = open();
    if (type(depth + 1).kind() != Kind.TEXT) {
      throw new BadValueException("is a map whose keys are not text");
    }
    require(take(","));
    Schema value = AvroTypes.schemaOf(type(depth + 1));
    require(take(closing));
    return AvroTypes.typeOf(Schema.createMap(value));
  }

  private Type row(int depth) {
    String closing = open();
    List<Records.Member> members = new ArrayList<>();
    Set<String> names = new HashSet<>();
    do {
      String name = next().replace("\"", "");
      if (!names.add(name)) {
        throw new BadValueException("has two fields named " + name);
      }
      take(":");
      members.add(new Records.Member(name, AvroTypes.schemaOf(type(depth + 1))));
    } while (take(","));
    require(take(closing));
    return AvroTypes.typeOf(Records.of("Row" + ++rows, members));
  }

  /** Takes an opening bracket, and returns the one that closes it. */
  private String open() {
    if (take("<")) {
      return ">";
    }
    require(take("("));
    return ")";
  }

  private List<Integer> arguments(int most) {
    List<Integer> numbers = new ArrayList<>();
    if (take("(")) {
      do {
        String digits = next();
        require(digits.matches("\\d{1,9}"));
        numbers.add(Integer.valueOf(digits));
      } while (take(","));
      require(take(")") && numbers.size() <= most);
    }
    return numbers;
  }

  private String next() {
    require(!tokens.isEmpty());
    return tokens.remove();
  }

  private boolean take(String word) {
    boolean found = word.equalsIgnoreCase(tokens.peek());
    if (found) {
      tokens.remove();
    }
    return found;
  }

  private static void checkDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw new BadValueException("is nested more than " + MAX_DEPTH + " deep");
    }
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw malformed();
    }
  }

  private static BadValueException malformed() {
    return new BadValueException("is not a SQL type");
  }
}
