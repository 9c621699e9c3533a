package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.planner.Planner;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.pushdown.Pushdown;
import io.dovetail.serdes.registry.SchemaRegistry;
import io.dovetail.serdes.source.SourceSchema;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.layout.LoadTopics;
import io.dovetail.topology.load.LoadWarnings;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A deployment that nothing has been done for yet, and what is known of its sources.
 *
 * @param sampler holds the samples that planning took
 */
record Draft(Deployment deployment, Survey survey, Sampler sampler) {
  private static final Logger LOG = LoggerFactory.getLogger(Draft.class);

  static Draft of(Job job, boolean bounded, Survey survey, SchemaRegistry registry) {
    Map<String, SourceSchema> schemas = survey.schemas(registry);
    Sampler sampler = new Sampler(job, survey, schemas, registry, Sampler.Budget.PLANNING);
    Plan plan =
        Pushdown.filters(job, Planner.plan(job, schemas, sampler, bounded), survey.rowSources())
            .plan();
    LoadWarnings.of(survey.rowSources(), plan).forEach(LOG::warn);
    plan.root().scans().stream()
        .flatMap(scan -> sampler.warnings(scan).stream())
        .distinct()
        .forEach(LOG::warn);
    String applicationId = new PlanTopic(job, bounded).applicationId();
    Map<String, Deployment.Input> inputs = new TreeMap<>(survey.inputs(bounded));
    inputs.putAll(LoadTopics.inputs(job, applicationId, plan));
    Deployment deployment =
        new Deployment(
            applicationId,
            UUID.randomUUID().toString(),
            bounded,
            plan,
            survey.shufflePartitions(),
            inputs);
    return new Draft(deployment, survey, sampler);
  }

  /** A pinned deployment, with its sources as they stand now. */
  static Draft resuming(
      Job job, Deployment pinned, Cluster cluster, TopicReader reader, SchemaRegistry registry) {
    Survey survey = new Survey(job, pinned.plan(), cluster, reader);
    Map<String, SourceSchema> schemas = pinned.plan().schemas();
    return new Draft(
        pinned, survey, new Sampler(job, survey, schemas, registry, Sampler.Budget.PLANNING));
  }
}
