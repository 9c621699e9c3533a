package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.serdes.registry.SchemaRegistry;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.operator.Codecs;
import io.dovetail.topology.operator.SinkLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job whose plan is pinned, whose topics exist and whose output schema is registered.
 *
 * @param sinkStart where each partition of the sink ended before this deployment first ran
 * @param pinnedAt when an earlier run pinned the plan; null if this one has
 * @param sandbox null on an external broker
 */
public record Deployed(
    Job job,
    Deployment deployment,
    SchemaRegistry registry,
    Codecs codecs,
    SinkLimits limits,
    List<Long> sinkStart,
    @Nullable String pinnedAt,
    @Nullable Sandbox sandbox) {
  /** Records that a bounded run has committed everything, so that it is not run twice. */
  public void markFinished() {
    new PlanTopic(job, deployment.bounded()).mark(PlanTopic.Stage.FINISHED);
  }

  /** Removes the run, as if it had never started, unless an instance of it is running. */
  void removeIfIdle() {
    PlanTopic planTopic = new PlanTopic(job, deployment.bounded());
    try (Cluster cluster = new Cluster(job);
        TopicReader reader = new TopicReader(job)) {
      Removal removal = Removal.find(job, cluster, planTopic, reader).orElse(null);
      if (removal == null || !removal.pin().isOf(deployment) || removal.isRunning()) {
        return;
      }
      if (sandbox != null && deployment.bounded()) {
        removal.runWithOutput(sandbox, reader);
      } else {
        removal.run();
      }
    }
  }
}
