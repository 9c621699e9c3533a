package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.planner.Planner;
import io.dovetail.planner.change.StateChanges;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Scan;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.source.Field;
import io.dovetail.topology.deploy.Definition.Change;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.load.LoadFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Judges whether a job whose {@link Definition} has changed can keep its state under a new plan.
 */
final class Replanning {
  private final Job job;
  private final Deployment pinned;
  private final List<String> obstacles = new ArrayList<>();

  private Replanning(Job job, Deployment pinned) {
    this.job = job;
    this.pinned = pinned;
  }

  /** Compares the job file with the pin. Plans only if a setting has changed. */
  static Fit fit(Job job, Pin pin) {
    Deployment pinned = pin.deployment();
    List<Change> changes = Definition.changes(job, pin);
    if (changes.isEmpty()) {
      return new Fit.Fits(pinned);
    }
    Replanning replanning = new Replanning(job, pinned);
    Optional<Plan> plan = replanning.planThatFits(changes);
    if (plan.isPresent()) {
      return new Fit.Fits(pinned.withPlan(plan.get()));
    }
    String causes =
        Stream.concat(changes.stream().map(Change::describe), replanning.obstacles.stream())
            .collect(Collectors.joining("; "));
    return new Misfit(
        job.places().of(changes.get(0).setting().split("\\.")),
        "%s no longer fits the state of its first run at %s: %s."
            .formatted(pinned.applicationId(), pin.madeAt(), causes));
  }

  private Optional<Plan> planThatFits(List<Change> changes) {
    if (!changes.stream().allMatch(Change::showsInPlan)) {
      return Optional.empty();
    }
    obstacles.addAll(timesReadAnew(changes));
    Optional<Plan> plan = replan();
    plan.map(this::obstaclesIn).ifPresent(obstacles::addAll);
    return obstacles.isEmpty() ? plan : Optional.empty();
  }

  /** The job's plan over the pinned schemas; if it has none, the reason joins the obstacles. */
  private Optional<Plan> replan() {
    Plan plan = pinned.plan();
    try {
      Set<String> used = new TreeSet<>(Planner.sourcesUsed(job));
      if (used.equals(plan.schemas().keySet())) {
        return Optional.of(Planner.plan(job, plan.schemas(), plan, pinned.bounded()));
      }
      obstacles.add(
          "its sources were %s and are now %s"
              .formatted(new TreeSet<>(plan.schemas().keySet()), used));
    } catch (JobException wrong) {
      obstacles.add("in the schemas that it keeps from that run, " + wrong.problem());
    }
    return Optional.empty();
  }

  /**
   * Outside Avro a timestamp is made as its row is read, by settings that no plan shows. What was
   * made by the old ones stays in the state, or in the result that a bounded run has begun.
   */
  private List<String> timesReadAnew(List<Change> changes) {
    Plan plan = pinned.plan();
    boolean keepsRows = pinned.bounded() || plan.upserts() != null || !plan.joins().isEmpty();
    return plan.root().scans().stream()
        .filter(scan -> scan.fields().stream().anyMatch(Replanning::mayHoldTimestamps))
        .map(Scan::source)
        .distinct()
        .filter(name -> changes.stream().anyMatch(change -> change.readsTimesOf(name)))
        .filter(job.sources()::containsKey)
        .map(job::source)
        .filter(source -> !source.isTopic() || (keepsRows && source.format().isJson()))
        .map(source -> "the times that it holds of " + source.name() + " were read the old way")
        .toList();
  }

  private static boolean mayHoldTimestamps(Field field) {
    Kind kind = field.type().kind();
    return !field.path().isEmpty() && (kind == Kind.TIMESTAMP || kind == Kind.NESTED);
  }

  /** A bounded run has one result, which must not be part of one query's and part of another's. */
  private List<String> obstaclesIn(Plan plan) {
    List<String> changes = StateChanges.between(pinned.plan(), plan);
    if (!changes.isEmpty()) {
      return changes;
    } else if (!loads(pinned.plan()).equals(loads(plan))) {
      return List.of("it needs other columns of a file or a database than those that were loaded");
    }
    return pinned.bounded() && !StateChanges.giveTheSameRows(pinned.plan(), plan)
        ? List.of("the rows that it has written so far are another query's")
        : List.of();
  }

  /** By the id of each scan that is not of a topic. */
  private Map<Integer, LoadFormat> loads(Plan plan) {
    return plan.root().scans().stream()
        .filter(scan -> !job.source(scan.source()).isTopic())
        .collect(Collectors.toMap(Scan::id, scan -> LoadFormat.of(job, plan, scan)));
  }
}
