package io.dovetail.serdes.source;

import com.fasterxml.jackson.databind.JsonNode;
import io.dovetail.config.Format;
import io.dovetail.config.Job;
import io.dovetail.config.Source;
import io.dovetail.config.Suggestions;
import io.dovetail.serdes.row.Row;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * What a topic's first records say against its source's settings. They are warnings, since the
 * later records may be as the job says.
 */
public record SampleWarnings(Job job, Source source, List<ConsumerRecord<byte[], byte[]>> sample) {
  /** For a wrong format on a topic that is too short for the run to stop at it. */
  public Optional<String> undecodable(RecordDecoder decoder, Row row) {
    String why = null;
    for (ConsumerRecord<byte[], byte[]> record : sample) {
      try {
        var unused = decoder.decode(record, row);
        return Optional.empty();
      } catch (UndecodableException e) {
        why = e.getMessage();
      }
    }
    return Optional.ofNullable(why)
        .map(
            cause ->
                "%s: none of the first records of %s can be read as %s, so they will be dead letters: %s. Check the source's format."
                    .formatted(
                        job.places().of("sources", source.name()),
                        source.topic(),
                        source.format().label(),
                        cause));
  }

  /** For a column of plain JSON that no record has, though they have a name close to its own. */
  public List<String> misspelt(List<String> columns) {
    if (source.format() != Format.JSON) {
      return List.of();
    }
    Set<String> members = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    sample.stream()
        .map(ConsumerRecord::value)
        .filter(Objects::nonNull)
        .flatMap(value -> SampledJson.payload(value).stream())
        .map(JsonNode::fieldNames)
        .forEach(names -> names.forEachRemaining(members::add));
    List<String> absent =
        columns.stream()
            .filter(column -> !members.contains(column) && !source.key().contains(column))
            .toList();
    columns.forEach(members::remove);
    return absent.stream()
        .flatMap(
            column -> Suggestions.nearest(column, members).map(near -> warn(column, near)).stream())
        .toList();
  }

  private String warn(String column, String near) {
    return "%s: none of the first records of %s has %s, which is NULL where it is missing. Did you mean %s?"
        .formatted(
            job.places().of("sources", source.name(), "columns"), source.topic(), column, near);
  }
}
