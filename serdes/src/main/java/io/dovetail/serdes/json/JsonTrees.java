package io.dovetail.serdes.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.util.Optional;

/** Parses JSON where speed does not matter: schemas and samples. Numbers keep all their digits. */
public final class JsonTrees {
  private static final ObjectReader JSON =
      new ObjectMapper()
          .reader(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private JsonTrees() {}

  /** Empty if the text is malformed; a missing node if it is blank. */
  public static Optional<JsonNode> parse(String text) {
    try {
      return Optional.of(JSON.readTree(text));
    } catch (JsonProcessingException | NumberFormatException malformed) {
      return Optional.empty();
    }
  }
}
