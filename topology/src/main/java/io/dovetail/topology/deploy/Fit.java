package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.topology.deploy.PlanTopic.Stored;
import io.dovetail.topology.layout.Deployment;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Whether a job, as its file now stands, can go on from its pinned plan and its state. */
sealed interface Fit permits Fit.Fits, Misfit {
  /**
   * The pinned deployment, with the job's present plan if that differs and keeps the state valid.
   */
  record Fits(Deployment deployment) implements Fit {}

  static Fit of(Job job, Stored stored, Cluster cluster, BooleanSupplier hasOffsets) {
    Pin pin = stored.pin();
    String place = job.places().of("name");
    return switch (stored.stage()) {
      case RESETTING ->
          new Misfit(place, "a reset of " + job.name() + " has begun and not finished.");
      case FINISHED ->
          new Misfit(
              place,
              "the bounded run of %s has finished, and another would write its rows to %s again."
                  .formatted(
                      job.name(), pin.outputs() == null ? "its file" : pin.outputs().sink()));
      case PINNED -> {
        Fit definition = Replanning.fit(job, pin);
        yield definition instanceof Misfit
            ? definition
            : ofTopics(job, pin, cluster, hasOffsets).map(Fit.class::cast).orElse(definition);
      }
    };
  }

  private static Optional<Misfit> ofTopics(
      Job job, Pin pin, Cluster cluster, BooleanSupplier hasOffsets) {
    return Misfit.ofSources(job, pin, new UserTopics(job, cluster).sources(pin.sourceNames()))
        .or(() -> lostTopic(pin, cluster, hasOffsets).map(topic -> Misfit.ofLostTopic(job, topic)));
  }

  /** Before the first commit a missing topic only means that the first run was cut short. */
  private static Optional<String> lostTopic(Pin pin, Cluster cluster, BooleanSupplier hasOffsets) {
    if (!hasOffsets.getAsBoolean()) {
      return Optional.empty();
    }
    Set<String> existing = cluster.describe(pin.internalTopics()).keySet();
    return pin.internalTopics().stream().filter(topic -> !existing.contains(topic)).findFirst();
  }
}
