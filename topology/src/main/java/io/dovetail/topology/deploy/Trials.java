package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs that try a job with a file for its sink. Each is a job with a name of its own, so it shares
 * nothing with the job's runs or with another trial, and it is removed when it ends.
 */
public final class Trials {
  private static final String INFIX = "-try-";

  /** Ample for a trial on another machine to have joined its group. */
  private static final Duration STARTED_WITHIN = Duration.ofMinutes(10);

  private Trials() {}

  /** A new trial of a job whose sink is already the file. */
  public static Job of(Job job) {
    return job.withName(job.name() + INFIX + UUID.randomUUID().toString().substring(0, 8));
  }

  /** Removes what killed trials of a job have left. */
  public static void sweep(Job job, boolean embedded) {
    Instant longAgo = Instant.now().minus(STARTED_WITHIN);
    try (Cluster cluster = new Cluster(job);
        TopicReader reader = new TopicReader(job)) {
      for (Removal trial : find(job, cluster, reader)) {
        if (embedded) {
          trial.evictMembers();
        }
        if ((embedded || Instant.parse(trial.pin().madeAt()).isBefore(longAgo))
            && !trial.isRunning()) {
          trial.run();
        }
      }
    }
  }

  /** The trials of a job that are running, or were killed. */
  static List<Removal> find(Job job, Cluster cluster, TopicReader reader) {
    Pattern start = Pattern.compile(Pattern.quote(job.name() + INFIX) + "\\p{XDigit}{8}");
    return cluster.topicNames().stream()
        .map(start::matcher)
        .filter(Matcher::lookingAt)
        .map(Matcher::group)
        .distinct()
        .sorted()
        .map(name -> PlanTopic.ofRunToFile(job.withName(name)))
        .flatMap(topic -> Removal.find(job, cluster, topic, reader).stream())
        .toList();
  }
}
