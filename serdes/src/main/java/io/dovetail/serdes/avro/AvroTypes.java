package io.dovetail.serdes.avro;

import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import java.util.List;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** The SQL type of an Avro schema, and back. */
public final class AvroTypes {
  private AvroTypes() {}

  /** Parses a schema as the registry does, which lets wrong defaults and odd names pass. */
  public static Schema parse(String json) {
    return lenientParser().parse(json);
  }

  /** A parser that remembers the named types that it has seen. */
  public static Schema.Parser lenientParser() {
    return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
  }

  public static Type typeOf(Schema schema) {
    return typeOfValue(withoutNull(schema)).withNullable(schema.isNullable());
  }

  /** The schema that a column is written in, with null as its first branch if it is nullable. */
  public static Schema schemaOf(Type type) {
    Schema value = schemaOfValue(type);
    return type.nullable() ? Records.nullable(value) : value;
  }

  /**
   * The fields of a nested record as they are declared, whether or not the record itself can be
   * null. Empty for every other type.
   */
  public static List<Column> fieldsOf(Type type) {
    Schema schema = schemaOfValue(type);
    if (schema.getType() != Schema.Type.RECORD) {
      return List.of();
    }
    return schema.getFields().stream()
        .map(field -> new Column(field.name(), typeOf(field.schema())))
        .toList();
  }

  /** The branches of a union, or any other schema by itself. */
  public static List<Schema> branches(Schema schema) {
    return schema.isUnion() ? schema.getTypes() : List.of(schema);
  }

  /** The schema of the values that are not null; it is a union only if several branches remain. */
  public static Schema withoutNull(Schema schema) {
    List<Schema> rest = branches(schema).stream().filter(branch -> !branch.isNullable()).toList();
    return switch (rest.size()) {
      case 0 -> Schema.create(Schema.Type.NULL);
      case 1 -> rest.get(0);
      default -> Schema.createUnion(rest);
    };
  }

  /** The place of null in a union of null and one other type; -1 for any other schema. */
  static int nullBranchOfOptional(Schema schema) {
    boolean optional = schema.isUnion() && schema.getTypes().size() == 2 && schema.isNullable();
    return optional ? schema.getIndexNamed("null") : -1;
  }

  /** Whether a timestamp is a clock's reading in no zone, rather than an instant. */
  public static boolean isLocalTimestamp(Type type) {
    return type.kind() == Kind.TIMESTAMP && type.avro() != null;
  }

  public static Type localTimestamp(int precision) {
    return typeOf(clock("local-timestamp", Type.timestamp(precision), Schema.Type.LONG));
  }

  /** The name of a schema's logical type; empty if it has none, or one that is not valid. */
  public static String logicalName(Schema schema) {
    LogicalType logical = LogicalTypes.fromSchemaIgnoreInvalid(schema);
    return logical == null ? "" : logical.getName();
  }

  private static Type typeOfValue(Schema schema) {
    return switch (logicalName(schema)) {
      case "decimal" -> decimal(schema);
      case "big-decimal" -> keeping(schema, Kind.NESTED, 0);
      case "uuid" -> keeping(schema, Kind.TEXT, 0);
      case "date" -> Type.of(Kind.DATE);
      case "time-millis" -> Type.time(3);
      case "time-micros" -> Type.time(6);
      case "timestamp-millis" -> Type.timestamp(3);
      case "timestamp-micros" -> Type.timestamp(6);
      case "timestamp-nanos" -> Type.timestamp(9);
      case "local-timestamp-millis" -> keeping(schema, Kind.TIMESTAMP, 3);
      case "local-timestamp-micros" -> keeping(schema, Kind.TIMESTAMP, 6);
      case "local-timestamp-nanos" -> keeping(schema, Kind.TIMESTAMP, 9);
      default -> isNanoTime(schema) ? Type.time(9) : plain(schema);
    };
  }

  /** Avro has no such type, so its readers see a long. */
  private static boolean isNanoTime(Schema schema) {
    return schema.getType() == Schema.Type.LONG
        && "time-nanos".equals(schema.getProp(LogicalType.LOGICAL_TYPE_PROP));
  }

  private static Type plain(Schema schema) {
    return switch (schema.getType()) {
      case BOOLEAN -> Type.of(Kind.BOOLEAN);
      case INT -> Type.of(Kind.INTEGER);
      case LONG -> Type.of(Kind.BIGINT);
      case FLOAT -> Type.of(Kind.REAL);
      case DOUBLE -> Type.of(Kind.DOUBLE);
      case STRING -> Type.of(Kind.TEXT);
      case BYTES -> Type.of(Kind.BYTES);
      case ENUM -> keeping(schema, Kind.TEXT, 0);
      case FIXED -> keeping(schema, Kind.BYTES, 0);
      case RECORD, ARRAY, MAP, UNION, NULL -> keeping(schema, Kind.NESTED, 0);
    };
  }

  private static Type decimal(Schema schema) {
    var decimal = (LogicalTypes.Decimal) LogicalTypes.fromSchema(schema);
    if (decimal.getPrecision() > Types.MAX_DECIMAL_DIGITS) {
      // Too wide to compute with, but it can still be selected.
      return keeping(schema, Kind.NESTED, 0);
    }
    String fixed = schema.getType() == Schema.Type.FIXED ? schema.toString() : null;
    return new Type(Kind.DECIMAL, false, decimal.getPrecision(), decimal.getScale(), fixed);
  }

  private static Type keeping(Schema schema, Kind kind, int precision) {
    return new Type(kind, false, precision, 0, schema.toString());
  }

  private static Schema schemaOfValue(Type type) {
    if (type.avro() != null) {
      return parse(type.avro());
    }
    return switch (type.kind()) {
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case TINYINT, SMALLINT, INTEGER -> Schema.create(Schema.Type.INT);
      case BIGINT -> Schema.create(Schema.Type.LONG);
      case REAL -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case TEXT -> Schema.create(Schema.Type.STRING);
      case BYTES -> Schema.create(Schema.Type.BYTES);
      case DECIMAL ->
          logical(LogicalTypes.decimal(type.precision(), type.scale()), Schema.Type.BYTES);
      case DATE -> logical(LogicalTypes.date(), Schema.Type.INT);
      case TIME -> clock("time", type, type.precision() <= 3 ? Schema.Type.INT : Schema.Type.LONG);
      case TIMESTAMP -> clock("timestamp", type, Schema.Type.LONG);
      case NESTED -> throw new IllegalArgumentException("a nested type has no schema");
    };
  }

  private static Schema clock(String family, Type type, Schema.Type base) {
    String unit = type.precision() <= 3 ? "-millis" : type.precision() <= 6 ? "-micros" : "-nanos";
    Schema schema = Schema.create(base);
    schema.addProp(LogicalType.LOGICAL_TYPE_PROP, family + unit);
    // Only the parser attaches a logical type by its name.
    return parse(schema.toString());
  }

  private static Schema logical(LogicalType logical, Schema.Type base) {
    return logical.addToSchema(Schema.create(base));
  }
}
