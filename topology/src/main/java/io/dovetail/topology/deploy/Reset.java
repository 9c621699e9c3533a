package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes what a job's runs and trials keep for themselves: the topics that their pinned plans
 * name, their consumer groups and their state on this machine.
 */
public final class Reset implements AutoCloseable {
  private final Job job;
  private final Cluster cluster;
  private final List<Removal> runs = new ArrayList<>();

  private Reset(Job job) {
    this.job = job;
    cluster = new Cluster(job);
  }

  /**
   * Finds what there is to remove, and changes nothing.
   *
   * @param embedded whether this process holds the embedded broker, so that no instance can be
   *     running
   * @throws JobException if the job is running
   */
  public static Reset prepare(Job job, boolean embedded) {
    Reset reset = new Reset(job);
    try (TopicReader reader = new TopicReader(job)) {
      for (PlanTopic topic : PlanTopic.all(job)) {
        Removal.find(job, reset.cluster, topic, reader).ifPresent(reset.runs::add);
      }
      reset.runs.addAll(Trials.find(job, reset.cluster, reader));
      if (embedded) {
        reset.runs.forEach(Removal::evictMembers);
      }
      reset.refuseIfRunning();
      return reset;
    } catch (RuntimeException e) {
      reset.close();
      throw e;
    }
  }

  /** The topics that {@link #run} deletes. */
  public List<String> topics() {
    return runs.stream().flatMap(run -> run.topics().stream()).toList();
  }

  /** The consumer groups that {@link #run} deletes. */
  public List<String> groups() {
    return runs.stream().map(Removal::group).toList();
  }

  public void run() {
    refuseIfRunning();
    runs.forEach(Removal::run);
    PlanTopic.all(job).forEach(topic -> LocalState.removeUnused(job, topic.applicationId()));
  }

  private void refuseIfRunning() {
    for (Removal run : runs) {
      if (run.isRunning()) {
        throw run.running("reset");
      }
    }
  }

  @Override
  public void close() {
    cluster.close();
  }
}
