package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.Source;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Removes one run of a job: what its plan names, its group, and its state on this machine. */
record Removal(Job job, Cluster cluster, PlanTopic planTopic, Pin pin) {
  /** Of the run whose plan is in a topic; empty if there is none. */
  static Optional<Removal> find(Job job, Cluster cluster, PlanTopic planTopic, TopicReader reader) {
    return planTopic
        .read(cluster, reader)
        .map(stored -> new Removal(job, cluster, planTopic, stored.pin()));
  }

  boolean isRunning() {
    // An instance that is still loading a broadcast table has not joined its group yet.
    return LocalState.isInUse(job, group()) || cluster.group(group()).hasMembers();
  }

  /** The error for an attempt to {@code action} it while it runs, such as "reset". */
  JobException running(String action) {
    return new JobException(
        job.places().of("name"),
        group() + " is running, so it cannot be " + action + ".",
        "Stop every instance first. One that was killed counts as running until its session\ntimes out, about 15 seconds later.");
  }

  String group() {
    return planTopic.applicationId();
  }

  /** Only for the embedded broker, where the members of its group are known to have ended. */
  void evictMembers() {
    cluster.group(group()).evictMembers();
  }

  /** Those that {@link #run} deletes. */
  List<String> topics() {
    return Stream.concat(internalTopics().stream(), Stream.of(planTopic.name())).toList();
  }

  /**
   * The plan goes last and is marked first, so a removal that is cut short can only be repeated.
   */
  void run() {
    planTopic.mark(PlanTopic.Stage.RESETTING);
    cluster.group(group()).delete();
    cluster.delete(internalTopics());
    cluster.delete(List.of(planTopic.name()));
    LocalState.removeUnused(job, group());
  }

  /** Removes a bounded run's output too, but nothing that is read or that the live run shares. */
  void runWithOutput(Sandbox embedded, TopicReader reader) {
    Pin.Outputs outputs = pin.outputs();
    if (outputs != null) {
      Set<String> topics = new HashSet<>(outputs.topics());
      Set<String> subjects = new HashSet<>(outputs.subjects());
      new PlanTopic(job, false)
          .read(cluster, reader)
          .map(live -> live.pin().outputs())
          .ifPresent(
              shared -> {
                shared.topics().forEach(topics::remove);
                shared.subjects().forEach(subjects::remove);
              });
      for (Source source : job.sources().values()) {
        if (source.isTopic()) {
          topics.remove(source.topic());
          subjects.removeAll(List.of(source.subject(), source.topic() + "-key"));
        }
      }
      planTopic.mark(PlanTopic.Stage.RESETTING);
      cluster.delete(topics);
      subjects.forEach(embedded::deleteSubject);
    }
    run();
  }

  private List<String> internalTopics() {
    Set<String> spared = UserTopics.names(job);
    return pin.internalTopics().stream().filter(topic -> !spared.contains(topic)).toList();
  }
}
