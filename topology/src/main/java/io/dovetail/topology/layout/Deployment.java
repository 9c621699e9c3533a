package io.dovetail.topology.layout;

import io.dovetail.config.RunException;
import io.dovetail.planner.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a job's first run fixes for all later runs and instances. It is stored in Kafka as JSON.
 *
 * @param applicationId the job's name, with a suffix for a bounded run
 * @param generation unique to this first run, so that local state from before a reset is not used
 * @param partitions of the shuffles
 * @param inputs by topic
 */
public record Deployment(
    String applicationId,
    String generation,
    boolean bounded,
    Plan plan,
    int partitions,
    Map<String, Input> inputs) {

  /**
   * The part of a topic that the job reads, as an offset for each partition.
   *
   * @param end exclusive; null in a live run
   */
  public record Input(List<Long> start, @Nullable List<Long> end) {
    public int partitions() {
      return start.size();
    }

    /** The offset at which the job stops reading a partition. */
    public long endOf(int partition) {
      return end == null ? Long.MAX_VALUE : end.get(partition);
    }

    /** Stops the job if a topic has gained partitions, which no join is waiting for. */
    public void requirePartitions(String topic, int now) {
      if (now != partitions()) {
        throw new RunException(
            "%s has %d partitions, and had %d when the job first ran."
                .formatted(topic, now, partitions()),
            "The job's state is laid out by partition. Use `dovetail reset` and run it again, which"
                + " reads its sources anew;\ngive it a new sink, or `start`, to avoid duplicates.");
      }
    }
  }

  public Deployment withPlan(Plan other) {
    return new Deployment(applicationId, generation, bounded, other, partitions, inputs);
  }

  public Input input(String topic) {
    return Objects.requireNonNull(inputs.get(topic), topic);
  }
}
