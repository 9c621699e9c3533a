package io.dovetail.topology.deploy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.dovetail.config.RunException;
import io.dovetail.topology.layout.Deployment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a job's first run stores in its plan topic.
 *
 * @param dovetailPlan the version of this format
 * @param job the job's name, since one job's name can be another's bounded application id
 * @param madeAt an ISO instant
 * @param definition the settings that the plan and the state depend on, by dotted name
 * @param topicIds of the source topics, which tell a topic from a later one of the same name
 * @param internalTopics all that a reset deletes, besides the plan topic
 * @param outputs the topics that the job writes for its users; null if it writes a file
 */
record Pin(
    int dovetailPlan,
    String job,
    String madeAt,
    Map<String, String> definition,
    Map<String, String> topicIds,
    List<String> internalTopics,
    @Nullable Outputs outputs,
    Deployment deployment) {
  static final int VERSION = 1;

  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS).build();

  /**
   * The sink and the dead letters.
   *
   * @param sinkStart where each partition of the sink ended before the job first ran
   */
  record Outputs(String sink, String subject, String deadLetters, List<Long> sinkStart) {
    List<String> topics() {
      return List.of(sink, deadLetters);
    }

    List<String> subjects() {
      return List.of(subject, sink + "-key");
    }
  }

  /** Whether it was made by the same first run as a deployment. */
  boolean isOf(Deployment other) {
    return deployment.generation().equals(other.generation());
  }

  /** Those that the query used. */
  Set<String> sourceNames() {
    return deployment.plan().schemas().keySet();
  }

  List<Long> sinkStart() {
    return outputs == null ? List.of() : outputs.sinkStart();
  }

  byte[] toJson() {
    try {
      return JSON.writeValueAsBytes(this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Empty if the bytes are not a pin at all. */
  static Optional<Pin> parse(String topic, byte @Nullable [] bytes) {
    JsonNode tree;
    try {
      tree = JSON.readTree(bytes == null ? new byte[0] : bytes);
    } catch (IOException notJson) {
      return Optional.empty();
    }
    JsonNode version = tree.path("dovetailPlan");
    if (!version.isInt()) {
      return Optional.empty();
    }
    if (version.intValue() != VERSION) {
      throw unreadable(
          topic, "has format " + version + ", and this release reads format " + VERSION);
    }
    try {
      return Optional.of(JSON.treeToValue(tree, Pin.class));
    } catch (IOException e) {
      throw unreadable(topic, "cannot be read by this release");
    }
  }

  private static RunException unreadable(String topic, String cause) {
    return new RunException(
        "The plan in topic " + topic + " " + cause + ".",
        "Use the release of Dovetail that wrote it, or give the job a new name.");
  }
}
