package io.dovetail.topology.layout;

import static io.dovetail.topology.layout.InternalTopic.compacted;
import static io.dovetail.topology.layout.InternalTopic.queue;

import io.dovetail.config.Job;
import io.dovetail.config.Source;
import io.dovetail.planner.placement.SharedShuffle;
import io.dovetail.planner.plan.Compute;
import io.dovetail.planner.plan.Join;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Scan;
import io.dovetail.planner.plan.Side;
import io.dovetail.planner.plan.Strategy;
import io.dovetail.planner.plan.TableInput;
import io.dovetail.planner.plan.WindowJoin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** A plan cut into stages, and the internal topics between and behind them. */
public final class Layout {
  /** The most that an internal topic takes in one record, which hosted brokers allow too. */
  public static final int MAX_MESSAGE_BYTES = 8_000_000;

  private final Job job;
  private final Deployment deployment;
  private final PlanTree tree;
  private final List<Stage> stages = new ArrayList<>();
  private final List<LookupJoin> broadcasts = new ArrayList<>();
  private final List<Feed> feeds;

  private Layout(Job job, Deployment deployment) {
    this.job = job;
    this.deployment = deployment;
    this.tree = new PlanTree(deployment.plan());
    addReadingStages();
    tree.scans().stream().filter(this::mustSettle).forEach(this::addSettlingStage);
    deployment.plan().joins().forEach(this::addStages);
    feeds = Feed.all(deployment.plan());
    feeds.stream().filter(Feed::needsKeeper).forEach(this::addKeeper);
  }

  public static Layout of(Job job, Deployment deployment) {
    return new Layout(job, deployment);
  }

  public Job job() {
    return job;
  }

  public Deployment deployment() {
    return deployment;
  }

  public PlanTree tree() {
    return tree;
  }

  public List<Stage> stages() {
    return Collections.unmodifiableList(stages);
  }

  public List<Stage.Reading> readings() {
    return stages.stream()
        .filter(Stage.Reading.class::isInstance)
        .map(Stage.Reading.class::cast)
        .toList();
  }

  /** The stages that read a file or a database table, from the topic that it is loaded into. */
  public List<Stage.Reading> loads() {
    return readings().stream().filter(stage -> !sourceOf(stage).isTopic()).toList();
  }

  public List<LookupJoin> broadcasts() {
    return Collections.unmodifiableList(broadcasts);
  }

  public Source source(Scan scan) {
    return job.source(scan.source());
  }

  /** The source of a stage's first scan. Those of a load all have the same one. */
  public Source sourceOf(Stage.Reading stage) {
    return source(stage.firstScan());
  }

  public Stage.Reading readingOf(Scan scan) {
    return find(Stage.Reading.class, stage -> stage.scans().contains(scan)).orElseThrow();
  }

  public boolean feedsTable(Stage.Reading stage) {
    return stage.scans().stream().anyMatch(this::isKeptAsTable);
  }

  /**
   * Whether a scan's rows are stored as a table's. In a bounded run the plan decides, not a key.
   */
  public boolean isKeptAsTable(Scan scan) {
    return tree.lookupOf(scan) != null || (source(scan).isTable() && !isReadAsRows(scan));
  }

  /** Whether a scan is of a topic whose final rows enter the plan as a stream's do. */
  public boolean mustSettle(Scan scan) {
    return isReadAsRows(scan) && source(scan).isTopic();
  }

  private boolean isReadAsRows(Scan scan) {
    return deployment.bounded()
        && deployment.plan().upserts() == null
        && source(scan).isTable()
        && tree.lookupOf(scan) == null;
  }

  /** The stage that yields a node's rows. */
  public Stage stageOf(Node node) {
    if (node instanceof Scan scan) {
      return mustSettle(scan)
          ? find(Stage.Settling.class, stage -> stage.scan().equals(scan)).orElseThrow()
          : readingOf(scan);
    } else if (node instanceof Compute compute) {
      return stageOf(compute.input());
    }
    Join join = (Join) node;
    Optional<SharedShuffle> shared = SharedShuffle.of(join);
    if (shared.isPresent()) {
      return stageOf(shared.get().earlier());
    }
    return join.strategy() == Strategy.BROADCAST
        ? stageOf(join.input(Side.LEFT))
        : find(Stage.Joining.class, stage -> stage.join().id().equals(join.id())).orElseThrow();
  }

  /** The stage that a lookup's table passes on its way to the join, if it needs one. */
  public Optional<Stage.Keying> keyingOf(Join join) {
    return find(Stage.Keying.class, stage -> stage.join().id().equals(join.id()));
  }

  /** Where a scan's or a join's rows go, if they are those of a changing table. */
  public Optional<Feed> feedFrom(Node node) {
    return feeds.stream().filter(feed -> feed.table().input().equals(node)).findFirst();
  }

  /** The stage that a changing table's rows are first sent to. */
  public Stage stageAfter(Feed feed) {
    return feed.needsKeeper()
        ? find(Stage.Keeping.class, stage -> stage.name().equals(feed.keeperName())).orElseThrow()
        : stageOf(Objects.requireNonNull(feed.join()));
  }

  /** Whether one side's rows are already in the task that joins them. */
  public boolean staysInPlace(Join join, Side side) {
    return SharedShuffle.of(join).filter(shared -> shared.side() == side).isPresent();
  }

  /** How many tasks send one side to a join. */
  public int senders(Join join, Side side) {
    if (staysInPlace(join, side)) {
      return 1;
    }
    Optional<Feed> kept = feedFrom(join.input(side)).filter(Feed::needsKeeper);
    if (kept.isPresent()) {
      return stageAfter(kept.get()).partitions();
    }
    Optional<Stage.Keying> keying = side == Side.RIGHT ? keyingOf(join) : Optional.empty();
    return (keying.isPresent() ? keying.get() : stageOf(join.input(side))).partitions();
  }

  public String broadcastTopic(LookupJoin join) {
    return topic(join.id() + "-broadcast");
  }

  /** Where each task reports its counts and clocks to all instances. */
  public String progressTopic() {
    return topic("progress");
  }

  /** Where each of {@link #loads} is recorded as whole, in the partition of its index. */
  public String receiptTopic() {
    return topic("receipts");
  }

  /** Where results go. Those of a file are collected until the run has finished. */
  public String sinkTopic() {
    return job.sink().isTopic() ? job.sink().topic() : topic("results");
  }

  public String deadLetterTopic() {
    return job.sink().isTopic() ? job.deadLetters().topic() : topic("rejects");
  }

  public List<InternalTopic> internalTopics() {
    List<InternalTopic> topics = new ArrayList<>();
    for (Stage.Reading load : loads()) {
      boolean changes = !deployment.bounded() && sourceOf(load).isTable();
      topics.add(changes ? compacted(load.topic(), 1) : queue(load.topic(), 1));
    }
    if (!loads().isEmpty()) {
      topics.add(compacted(receiptTopic(), loads().size()));
    }
    if (!job.sink().isTopic()) {
      topics.add(queue(sinkTopic(), 1));
      topics.add(queue(deadLetterTopic(), 1));
    }
    topics.add(compacted(progressTopic(), 1));
    broadcasts.forEach(join -> topics.add(compacted(broadcastTopic(join), 1)));
    for (Stage stage : stages) {
      topics.add(compacted(topic(stage.name() + "-changelog"), stage.partitions()));
      if (!(stage instanceof Stage.Reading)) {
        topics.add(queue(stage.topic(), stage.partitions()));
      }
    }
    return topics;
  }

  private void addReadingStages() {
    Map<String, List<Scan>> byTopic = new LinkedHashMap<>();
    for (Scan scan : tree.scans()) {
      String input =
          source(scan).isTopic()
              ? source(scan).topic()
              : LoadTopics.name(job, deployment.applicationId(), deployment.plan(), scan);
      byTopic.computeIfAbsent(input, topic -> new ArrayList<>()).add(scan);
    }
    byTopic.forEach(
        (topic, scans) ->
            stages.add(
                new Stage.Reading(
                    "s" + scans.get(0).id(),
                    topic,
                    deployment.input(topic).partitions(),
                    List.copyOf(scans))));
  }

  private void addSettlingStage(Scan scan) {
    String name = "s" + scan.id() + "-rows";
    stages.add(new Stage.Settling(name, topic(name), deployment.partitions(), scan));
  }

  private void addStages(Join join) {
    boolean broadcast = join.strategy() == Strategy.BROADCAST;
    if (join instanceof LookupJoin lookup) {
      // A broadcast table is keyed first too, so that every instance holds only its live rows.
      boolean rowsMove = lookup.master().joinedOn() == TableInput.JoinedOn.OTHER_COLUMNS;
      if ((rowsMove || broadcast)
          && lookup.master().input() instanceof Scan
          && !lookup.master().holdsEveryRow()) {
        String name = join.id() + "-keys";
        stages.add(
            new Stage.Keying(name, topic(name), broadcast ? 1 : deployment.partitions(), lookup));
      }
      if (broadcast) {
        broadcasts.add(lookup);
        return;
      }
    }
    if (SharedShuffle.of(join).isEmpty()) {
      // Each input of a merge is one sequence, and so is its result.
      int partitions =
          join instanceof WindowJoin window && window.sorted() ? 1 : deployment.partitions();
      stages.add(new Stage.Joining(join.id(), topic(join.id() + "-shuffle"), partitions, join));
    }
  }

  private void addKeeper(Feed feed) {
    boolean broadcast = feed.join() != null && feed.join().strategy() == Strategy.BROADCAST;
    String name = feed.keeperName();
    stages.add(new Stage.Keeping(name, topic(name), broadcast ? 1 : deployment.partitions(), feed));
  }

  private <S extends Stage> Optional<S> find(Class<S> kind, Predicate<S> test) {
    return stages.stream().filter(kind::isInstance).map(kind::cast).filter(test).findFirst();
  }

  private String topic(String suffix) {
    return deployment.applicationId() + "-" + suffix;
  }
}
