package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.Origin;
import io.dovetail.planner.Planner;
import io.dovetail.serdes.registry.RestRegistry;
import io.dovetail.serdes.registry.SchemaRegistry;
import io.dovetail.topology.deploy.PlanTopic.Stored;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.layout.InternalTopic;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.operator.Codecs;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a job from its file to the point where it can run. A first run plans, and pins the plan; a
 * later one checks that the job still fits that plan. Every check comes before the first change to
 * the broker or the registry, so a job that is refused leaves nothing behind.
 */
public final class Deployer {
  private final Job job;
  private final boolean bounded;
  private final @Nullable Sandbox sandbox;
  private final SchemaRegistry registry;
  private final Cluster cluster;
  private final TopicReader reader;
  private final PlanTopic planTopic;
  private final OutputTopics outputs;

  private Deployer(
      Job job,
      boolean bounded,
      @Nullable Sandbox sandbox,
      SchemaRegistry registry,
      Cluster cluster,
      TopicReader reader) {
    this.job = job;
    this.bounded = bounded;
    this.sandbox = sandbox;
    this.cluster = cluster;
    this.reader = reader;
    this.registry = registry;
    planTopic = new PlanTopic(job, bounded);
    outputs = new OutputTopics(job, cluster);
  }

  /**
   * Deploys a job whose endpoints are filled in.
   *
   * @param sandbox null on an external broker
   */
  public static Deployed deploy(Job job, boolean bounded, @Nullable Sandbox sandbox) {
    // Loading the SQL parser takes about as long as reaching the broker.
    Future<Set<String>> used = Background.start(() -> Planner.sourcesUsed(job));
    Preflight.checkKafkaProperties(job);
    SchemaRegistry registry = RestRegistry.of(job);
    try (Cluster cluster = new Cluster(job);
        TopicReader reader = new TopicReader(job)) {
      return new Deployer(job, bounded, sandbox, registry, cluster, reader).deploy(used);
    }
  }

  private Deployed deploy(Future<Set<String>> used) {
    ConsumerGroup group = cluster.group(planTopic.applicationId());
    // Asked first: a group commits only once its plan is pinned and its topics exist.
    BooleanSupplier hasOffsets = group.hasOffsets();
    Stored stored = planTopic.read(cluster, reader).orElse(null);
    if (stored == null) {
      return begin(draft(used), hasOffsets);
    }
    if (sandbox != null) {
      group.evictMembers();
    }
    return resume(stored, used, hasOffsets);
  }

  private Draft draft(Future<Set<String>> used) {
    return Draft.of(
        job, bounded, new Survey(job, Background.await(used), cluster, reader), registry);
  }

  private Deployed begin(Draft draft, BooleanSupplier hasOffsets) {
    Deployment deployment = draft.deployment();
    Pin pin = pinOf(draft);
    Optional<String> taken = takenByOthers(pin, hasOffsets);
    if (taken.isPresent()) {
      // Unless it is the work of an instance that started at the same time.
      return follow(
          planTopic.read(cluster, reader).orElseThrow(() -> planTopic.taken(taken.get())));
    }
    List<InternalTopic> missing = missingTopics(deployment);
    cluster.checkCreatable(Stream.concat(missing.stream(), Stream.of(planTopic.topic())).toList());
    Codecs codecs = new JobCodecs(job, deployment.plan(), registry, draft.survey().samples());
    Stored winner = planTopic.propose(pin, cluster, reader);
    if (!winner.pin().isOf(deployment)) {
      return follow(winner);
    }
    cluster.create(missing);
    return new Deployed(
        job, deployment, registry, codecs, outputs.limits(), pin.sinkStart(), null, sandbox);
  }

  private Pin pinOf(Draft draft) {
    Deployment deployment = draft.deployment();
    Map<String, String> topicIds = new TreeMap<>();
    draft
        .survey()
        .topics()
        .values()
        .forEach(topic -> topicIds.put(topic.name(), topic.topicId().toString()));
    return new Pin(
        Pin.VERSION,
        job.name(),
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
        Definition.of(job, deployment.plan().schemas().keySet()),
        topicIds,
        Layout.of(job, deployment).internalTopics().stream().map(InternalTopic::name).toList(),
        outputs.pinned(deployment),
        deployment);
  }

  /** Something that a first run would take for its own state, if any exists already. */
  private Optional<String> takenByOthers(Pin pin, BooleanSupplier hasOffsets) {
    if (!planTopic.isVacant(cluster)) {
      return Optional.of("topic " + planTopic.name());
    }
    Set<String> named = UserTopics.names(job);
    Stream<String> existing = cluster.describe(pin.internalTopics()).keySet().stream();
    Stream<String> needed =
        Stream.concat(pin.internalTopics().stream(), Stream.of(planTopic.name()));
    Optional<String> topic = Stream.concat(existing, needed.filter(named::contains)).findFirst();
    if (topic.isPresent()) {
      return Optional.of("topic " + topic.get());
    }
    return hasOffsets.getAsBoolean()
        ? Optional.of("consumer group " + planTopic.applicationId())
        : Optional.empty();
  }

  /** Goes by the plan of an instance that started at the same time, and pinned its own first. */
  private Deployed follow(Stored stored) {
    return resume(stored, Background.start(() -> Planner.sourcesUsed(job)), () -> false);
  }

  private Deployed resume(Stored stored, Future<Set<String>> used, BooleanSupplier hasOffsets) {
    Pin pin = stored.pin();
    Fit fit = Fit.of(job, stored, cluster, hasOffsets);
    Removal earlier = new Removal(job, cluster, planTopic, pin);
    boolean replaceable = isReplaced(job, bounded, sandbox != null);
    if (fit instanceof Misfit || (replaceable && hasEditedFile(pin) && !earlier.isRunning())) {
      // A mistake in the job is reported as that, before anything is reset over it.
      Draft draft = draft(used);
      if (fit instanceof Misfit misfit && !replaceable) {
        throw misfit.refusal(job);
      }
      makeWay(earlier);
      return begin(draft, () -> false);
    }
    return goOn(pin, ((Fit.Fits) fit).deployment());
  }

  private void makeWay(Removal earlier) {
    if (sandbox != null) {
      earlier.runWithOutput(sandbox, reader);
    } else if (earlier.isRunning()) {
      throw earlier.running("replaced by a run of the job as it is now");
    } else {
      earlier.run();
    }
  }

  private Deployed goOn(Pin pin, Deployment deployment) {
    List<InternalTopic> missing = missingTopics(deployment);
    List<String> tables =
        deployment.plan().schemas().keySet().stream()
            .filter(name -> job.source(name).isTable() && job.source(name).isTopic())
            .toList();
    Codecs codecs =
        new JobCodecs(
            job, deployment.plan(), registry, new Survey(job, tables, cluster, reader).samples());
    cluster.create(missing);
    return new Deployed(
        job,
        deployment,
        registry,
        codecs,
        outputs.limits(),
        pin.sinkStart(),
        pin.madeAt(),
        sandbox);
  }

  /** Whether a file was saved after the second in which a run that reads it was pinned. */
  private boolean hasEditedFile(Pin pin) {
    long pinnedBy = Instant.parse(pin.madeAt()).plusSeconds(1).toEpochMilli();
    return pin.sourceNames().stream()
        .anyMatch(
            name ->
                job.source(name).origin() instanceof Origin.File file
                    && file.path().toFile().lastModified() >= pinnedBy);
  }

  /** The topics to create, once those that exist and the memory have been found fit. */
  private List<InternalTopic> missingTopics(Deployment deployment) {
    Layout layout = Layout.of(job, deployment);
    Preflight.checkSettings(layout);
    List<InternalTopic> needed =
        Stream.concat(outputs.toCreate(deployment).stream(), layout.internalTopics().stream())
            .toList();
    Set<String> existing =
        cluster.describe(needed.stream().map(InternalTopic::name).toList()).keySet();
    outputs.check(deployment.plan());
    return needed.stream().filter(topic -> !existing.contains(topic.name())).toList();
  }

  /** Whether a run takes the place of an earlier one that it does not fit, and is not refused. */
  static boolean isReplaced(Job job, boolean bounded, boolean embedded) {
    return bounded && (embedded || !job.sink().isTopic());
  }
}
