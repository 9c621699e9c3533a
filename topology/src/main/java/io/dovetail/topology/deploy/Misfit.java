package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.Source;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.TopicDescription;

/** A reason that a job cannot go on from its pinned plan and the state built under it. */
record Misfit(String place, String cause) implements Fit {
  /** Compares the source topics, by source name, with those that the pin was made for. */
  static Optional<Misfit> ofSources(Job job, Pin pin, Map<String, TopicDescription> topics) {
    for (Map.Entry<String, TopicDescription> source : topics.entrySet()) {
      Optional<String> change = changeOf(job.source(source.getKey()), source.getValue(), pin);
      if (change.isPresent()) {
        return Optional.of(
            new Misfit(job.places().of("sources", source.getKey(), "topic"), change.get()));
      }
    }
    return Optional.empty();
  }

  static Misfit ofLostTopic(Job job, String topic) {
    return new Misfit(
        job.places().of("name"),
        "internal topic " + topic + " was deleted, and part of the job's state with it.");
  }

  private static Optional<String> changeOf(Source source, TopicDescription topic, Pin pin) {
    if (!topic.topicId().toString().equals(pin.topicIds().get(topic.name()))) {
      return Optional.of(
          "topic %s was deleted and created again since the job first ran%s, so the job's offsets mean nothing in it."
              .formatted(
                  topic.name(),
                  source.sample() == null
                      ? ""
                      : " (as an edit of its sample does on the embedded broker)"));
    }
    int before = pin.deployment().input(topic.name()).partitions();
    int now = topic.partitions().size();
    return before == now
        ? Optional.empty()
        : Optional.of(
            "topic %s has %d partitions, and the job's state was built for %d."
                .formatted(topic.name(), now, before));
  }

  JobException refusal(Job job) {
    return new JobException(
        place,
        cause,
        "To start afresh, run: dovetail reset "
            + job.places().file()
            + "\nor give the job a new name. Either reads the sources again and adds to the sink.");
  }
}
