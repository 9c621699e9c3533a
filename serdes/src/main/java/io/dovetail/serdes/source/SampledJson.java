package io.dovetail.serdes.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.dovetail.serdes.json.ConnectEnvelopes;
import io.dovetail.serdes.json.JsonInput;
import io.dovetail.serdes.json.JsonTrees;
import io.dovetail.serdes.registry.Framing;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;

/** Looks into sampled keys and values, where speed does not matter. */
final class SampledJson {
  private SampledJson() {}

  /** What is inside any frame or envelope, or empty if that is not JSON. */
  static Optional<JsonNode> payload(byte[] bytes) {
    int start = Framing.length(bytes);
    return JsonTrees.parse(new String(bytes, start, bytes.length - start, UTF_8))
        .map(root -> isEnvelope(root) ? root.get("payload") : root)
        // Avro has the same frame, and its bytes may happen to be digits.
        .filter(payload -> start > 0 ? payload.isObject() : !payload.isMissingNode());
  }

  private static boolean isEnvelope(JsonNode root) {
    return root.size() == 2 && root.has("schema") && root.has("payload");
  }

  /** The schema in Connect's envelope, if the bytes are one. */
  static Optional<Schema> envelopedSchema(byte[] bytes) {
    JsonInput in = new JsonInput();
    in.reset(bytes, 0, bytes.length);
    try {
      return new ConnectEnvelopes<Optional<Schema>>(Optional::of, Optional.empty()).open(in);
    } catch (BadValueException notEnvelope) {
      return Optional.empty();
    }
  }

  /** An object's member of this name, in any letter case; a missing node if there is none. */
  static JsonNode member(JsonNode object, String name) {
    List<String> names = object.propertyStream().map(Map.Entry::getKey).toList();
    int index = Names.indexOf(names, name);
    return object.path(index < 0 ? name : names.get(index));
  }
}
