package io.dovetail.serdes.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.Records;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Type;
import java.util.List;
import org.apache.avro.Schema;

/** Builds the Avro schema that stands for one description of JSON, within limits. */
final class Shapes {
  private static final int MAX_PARTS = 20_000;
  private static final int MAX_DEPTH = 50;

  private int parts;
  private int records;

  static JsonNode tree(String text) {
    return JsonTrees.parse(text)
        .orElseThrow(() -> new BadValueException("has a schema that is not JSON"));
  }

  static Schema of(Kind kind) {
    return AvroTypes.schemaOf(Type.of(kind));
  }

  /** For a value that no SQL type describes. It is read as its text. */
  static Schema anything() {
    return Records.nullable(of(Kind.TEXT));
  }

  /** Counts one more part of the description. */
  void enter(int depth) {
    if (++parts > MAX_PARTS || depth > MAX_DEPTH) {
      throw new BadValueException(
          "has a schema of more than " + MAX_PARTS + " parts, or more than " + MAX_DEPTH + " deep");
    }
  }

  Schema record(List<Records.Member> members) {
    if (members.stream().map(Records.Member::name).distinct().count() < members.size()) {
      throw new BadValueException("has a schema with two fields of one name");
    }
    return Records.of("Object" + ++records, members);
  }

  static Records.Member member(String name, Schema schema, JsonNode description) {
    JsonNode absent = description.path("default");
    return new Records.Member(name, schema, absent.isMissingNode() ? null : absent.toString());
  }
}
