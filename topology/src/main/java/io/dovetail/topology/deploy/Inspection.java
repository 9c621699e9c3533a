package io.dovetail.topology.deploy;

import io.dovetail.config.Format;
import io.dovetail.config.Job;
import io.dovetail.planner.Planner;
import io.dovetail.planner.advice.Explanation;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.pushdown.Pushdown;
import io.dovetail.planner.stats.Estimates;
import io.dovetail.planner.stats.Statistics;
import io.dovetail.serdes.registry.RestRegistry;
import io.dovetail.serdes.registry.SchemaRegistry;
import io.dovetail.serdes.sink.Encoders;
import io.dovetail.topology.deploy.PlanTopic.Stored;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.layout.InternalTopic;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.local.LocalPlan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a run of a job would do now, found without changing anything.
 *
 * @param plan the pinned one if the state fits; else that of a first run
 * @param sql by the name of each source that is read from a database
 * @param partitions of the shuffles
 * @param outputSchema null for a file of text
 */
public record Inspection(
    String applicationId,
    Plan plan,
    Explanation explanation,
    Map<String, String> sql,
    int partitions,
    @Nullable String outputSchema,
    List<InternalTopic> internalTopics,
    State state) {

  private static final Logger LOG = LoggerFactory.getLogger(Inspection.class);

  /**
   * The state of earlier runs.
   *
   * @param fits false if a run would be refused over it
   */
  public record State(boolean exists, boolean fits, String message) {}

  /**
   * Inspects a job whose endpoints are filled in.
   *
   * @throws JobException if the job is wrong in itself
   */
  public static Inspection of(Job job, boolean bounded, boolean embedded) {
    Future<Set<String>> used = Background.start(() -> Planner.sourcesUsed(job));
    Preflight.checkKafkaProperties(job);
    SchemaRegistry registry = RestRegistry.of(job);
    PlanTopic planTopic = new PlanTopic(job, bounded);
    try (Cluster cluster = new Cluster(job);
        TopicReader reader = new TopicReader(job)) {
      Optional<Stored> stored = planTopic.read(cluster, reader);
      ConsumerGroup group = cluster.group(planTopic.applicationId());
      // Only asked where there is a plan, since the first question about a group makes a broker
      // create its offsets topic.
      Fit fit = stored.map(it -> Fit.of(job, it, cluster, group.hasOffsets())).orElse(null);
      Draft draft =
          fit instanceof Fit.Fits fits
              ? Draft.resuming(job, fits.deployment(), cluster, reader, registry)
              : Draft.of(
                  job, bounded, new Survey(job, Background.await(used), cluster, reader), registry);
      Deployment deployment = draft.deployment();
      Plan plan = deployment.plan();
      Estimates estimates =
          new Estimates(job, bounded, new Statistics(plan.schemas(), draft.sampler()));
      estimates.statistics().prepare(plan.root());
      new OutputTopics(job, cluster).check(plan);
      Layout layout = Layout.of(job, deployment);
      Preflight.checkSettings(layout);
      boolean replaced = fit instanceof Misfit && Deployer.isReplaced(job, bounded, embedded);
      return new Inspection(
          deployment.applicationId(),
          plan,
          Explanation.of(plan, estimates),
          Pushdown.filters(job, plan, draft.survey().rowSources()).sql(),
          deployment.partitions(),
          job.sink().isTopic() && !replaced
              ? Encoders.check(registry, job, plan.output())
              : derivedSchema(job, plan),
          Stream.concat(Stream.of(planTopic.topic()), layout.internalTopics().stream()).toList(),
          stored
              .map(it -> state(job, it.pin(), fit, replaced))
              .orElse(new State(false, true, "None yet. The first run pins its plan.")));
    }
  }

  /** Inspects a job that has no topic. */
  public static Inspection withoutBroker(Job job) {
    LocalPlan local = LocalPlan.of(job);
    local.warnings().forEach(LOG::warn);
    Deployment deployment = local.deployment();
    Plan plan = local.pushed().whole();
    Estimates estimates =
        new Estimates(job, true, new Statistics(plan.schemas(), local.measurements()));
    return new Inspection(
        deployment.applicationId(),
        plan,
        local.pushed().amend(Explanation.of(plan, estimates)),
        local.pushed().sql(),
        deployment.partitions(),
        derivedSchema(job, plan),
        List.of(),
        new State(false, true, "None. A job with no topic runs without a broker, and keeps none."));
  }

  private static @Nullable String derivedSchema(Job job, Plan plan) {
    return job.sink().isTopic() || job.sink().format() == Format.AVRO
        ? Encoders.derive(job, plan.output())
        : null;
  }

  private static State state(Job job, Pin pin, @Nullable Fit fit, boolean replaced) {
    if (replaced) {
      return new State(true, true, "The next run replaces the last one, with its output.");
    }
    return fit instanceof Misfit misfit
        ? new State(
            true,
            false,
            "It does not fit, so a run is refused. The plan is that of a fresh start.\n"
                + misfit.refusal(job).getMessage())
        : new State(
            true,
            true,
            "It fits. The plan was pinned at " + pin.madeAt() + ", and the estimates are today's.");
  }
}
