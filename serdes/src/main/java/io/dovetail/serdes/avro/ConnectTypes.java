package io.dovetail.serdes.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import io.dovetail.serdes.time.IsoTime;
import io.dovetail.serdes.time.Timeline;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;

/** The SQL types that Kafka Connect and Debezium give by name to numbers, text and records. */
public final class ConnectTypes {
  public static final String DECIMAL = "org.apache.kafka.connect.data.Decimal";
  public static final String SCALE = "scale";
  public static final String PRECISION = "connect.decimal.precision";

  private static final String CONNECT = "org.apache.kafka.connect.data.";
  private static final String DEBEZIUM = "io.debezium.time.";
  private static final String VARIABLE_SCALE = "io.debezium.data.VariableScaleDecimal";
  private static final String NAME = "connect.name";
  private static final String PARAMETERS = "connect.parameters";
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The numbers that PostgreSQL's driver has for the infinities, which fit in any unit. */
  private static final long INFINITY = 9_223_372_036_825_200_000L;

  private static final long MINUS_INFINITY = -9_223_372_036_832_400_000L;
  private static final byte[] INFINITY_TEXT = "infinity".getBytes(UTF_8);
  private static final byte[] MINUS_INFINITY_TEXT = "-infinity".getBytes(UTF_8);

  /** Where two names have one type, the first is the one that is written. */
  private static final List<Map.Entry<String, Type>> TYPES =
      List.of(
          Map.entry(CONNECT + "Date", Type.of(Kind.DATE)),
          Map.entry(CONNECT + "Time", Type.time(3)),
          Map.entry(CONNECT + "Timestamp", Type.timestamp(3)),
          Map.entry(DEBEZIUM + "Date", Type.of(Kind.DATE)),
          Map.entry(DEBEZIUM + "Time", Type.time(3)),
          Map.entry(DEBEZIUM + "MicroTime", Type.time(6)),
          Map.entry(DEBEZIUM + "NanoTime", Type.time(9)),
          Map.entry(DEBEZIUM + "Timestamp", AvroTypes.localTimestamp(3)),
          Map.entry(DEBEZIUM + "MicroTimestamp", AvroTypes.localTimestamp(6)),
          Map.entry(DEBEZIUM + "NanoTimestamp", AvroTypes.localTimestamp(9)),
          Map.entry(DEBEZIUM + "ZonedTimestamp", Type.timestamp(6)),
          Map.entry(VARIABLE_SCALE, Types.ANY_DECIMAL));

  private ConnectTypes() {}

  /** The type of a schema with this name and these parameters, if the name gives one. */
  public static Optional<Type> meaning(String name, JsonNode parameters) {
    if (name.equals(DECIMAL)) {
      int most = Types.MAX_DECIMAL_DIGITS;
      int scale = parameters.path(SCALE).asInt(-1);
      int precision = Math.min(most, parameters.path(PRECISION).asInt(most));
      return scale < 0 || scale > most
          ? Optional.empty()
          : Optional.of(Type.decimal(Math.max(Math.max(1, scale), precision), scale));
    }
    return TYPES.stream().filter(e -> e.getKey().equals(name)).map(Map.Entry::getValue).findFirst();
  }

  /** The same for an Avro schema that Connect's converter made. */
  static Optional<Type> meaning(Schema schema) {
    String name = schema.getProp(NAME);
    return name == null
        ? Optional.empty()
        : meaning(name, JSON.valueToTree(schema.getObjectProp(PARAMETERS)));
  }

  /** The name of a date or time type. */
  public static String nameOf(Type temporal) {
    Type type = temporal.withNullable(false);
    return TYPES.stream()
        .filter(e -> e.getValue().equals(type))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(DEBEZIUM + "ZonedTimestamp");
  }

  /** Whether the values of a type that is written under {@link #nameOf} are numbers. */
  public static boolean isCounted(Type temporal) {
    return !nameOf(temporal).endsWith("ZonedTimestamp");
  }

  /** The schema with Avro's own logical types in place of the types that only a name gives. */
  public static Schema withLogicalTypes(Schema schema) {
    String text = schema.toString();
    return text.contains(NAME) ? AvroTypes.parse(rewrite(tree(text)).toString()) : schema;
  }

  /** Reads text as a timestamp, and PostgreSQL's infinities as times beyond all others. */
  public static Conversion timestampText(Type type, ZoneId zone) {
    Conversion iso = new IsoTime(new Timeline(type, zone));
    return (row, column) -> {
      if (row.holds(column, INFINITY_TEXT)) {
        row.setLong(column, INFINITY);
      } else if (row.holds(column, MINUS_INFINITY_TEXT)) {
        row.setLong(column, MINUS_INFINITY);
      } else {
        iso.apply(row, column);
      }
    };
  }

  private static JsonNode rewrite(JsonNode type) {
    String name = type.isTextual() ? type.asText() : type.path(NAME).asText();
    Optional<Type> meaning = meaning(name, type.path(PARAMETERS));
    if (meaning.isPresent() && !hasTrueLogicalType(type)) {
      return tree(AvroTypes.schemaOf(meaning.get()).toString());
    }
    if (type.isArray()) {
      return JSON.createArrayNode().addAll(type.valueStream().map(ConnectTypes::rewrite).toList());
    }
    type.path("fields").forEach(field -> rewriteMember(field, "type"));
    rewriteMember(type, "items");
    rewriteMember(type, "values");
    return type;
  }

  /** For a decimal of unknown precision, Confluent's converter makes up one of 64 digits. */
  private static boolean hasTrueLogicalType(JsonNode type) {
    boolean madeUp =
        type.path("precision").asInt() > Types.MAX_DECIMAL_DIGITS
            && !type.path(PARAMETERS).has(PRECISION);
    return type.has(LogicalType.LOGICAL_TYPE_PROP) && !madeUp;
  }

  private static void rewriteMember(JsonNode parent, String member) {
    if (parent instanceof ObjectNode object && object.has(member)) {
      object.set(member, rewrite(object.get(member)));
    }
  }

  private static JsonNode tree(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
