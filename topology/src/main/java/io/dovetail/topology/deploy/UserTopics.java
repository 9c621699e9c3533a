package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.Source;
import io.dovetail.config.Suggestions;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TopicDescription;

/** The topics that a job file names, and the look-up of its sources among them. */
record UserTopics(Job job, Cluster cluster) {
  static Set<String> names(Job job) {
    return Stream.concat(
            job.sources().values().stream().filter(Source::isTopic).map(Source::topic),
            OutputTopics.names(job).stream())
        .collect(Collectors.toSet());
  }

  /** The topics of these sources, by source name. Files and databases are left out. */
  Map<String, TopicDescription> sources(Collection<String> sourceNames) {
    List<Source> sources = sourceNames.stream().map(job::source).filter(Source::isTopic).toList();
    Map<String, TopicDescription> found =
        cluster.describe(sources.stream().map(Source::topic).toList());
    Map<String, TopicDescription> bySource = new TreeMap<>();
    for (Source source : sources) {
      TopicDescription topic = found.get(source.topic());
      if (topic == null) {
        throw new JobException(
            job.places().of("sources", source.name(), "topic"),
            "topic %s of source %s does not exist.".formatted(source.topic(), source.name()),
            Suggestions.nearest(source.topic(), new TreeSet<>(cluster.topicNames()))
                    .map(name -> "Did you mean " + name + "?\n")
                    .orElse("")
                + "Create it or correct its name. On the embedded broker, give the source a sample, or\nstart a live run, which creates the topic and waits for your own client.");
      }
      bySource.put(source.name(), topic);
    }
    return bySource;
  }
}
