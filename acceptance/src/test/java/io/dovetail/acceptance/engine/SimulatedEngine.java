package io.dovetail.acceptance.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.acceptance.data.Cells;
import io.dovetail.acceptance.data.JobSpec;
import io.dovetail.acceptance.data.SourceSpec;
import io.dovetail.acceptance.simulator.Simulator;
import io.dovetail.config.Job;
import io.dovetail.config.JobFile;
import io.dovetail.planner.Planner;
import io.dovetail.planner.SourceSize;
import io.dovetail.planner.lineage.Words;
import io.dovetail.planner.plan.Compute;
import io.dovetail.planner.plan.Node;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.WindowJoin;
import io.dovetail.serdes.source.SourceSchema;
import io.dovetail.serdes.source.SourceSchemas;
import io.dovetail.topology.deploy.JobCodecs;
import io.dovetail.topology.progress.Accounting;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A job in the {@link Simulator}: the real planner and operators, with no Kafka and no waiting. */
public final class SimulatedEngine extends Engine {
  private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
  private static final Duration LONGEST_WAIT = Duration.ofHours(6);

  private final MemoryRegistry registry;
  private final long seed;
  private final Variant variant;
  private final List<ProducerRecord<byte[], byte[]>> backlog = new ArrayList<>();
  private Plan order;
  private boolean merging;
  private Supplier<Stream<Plan>> orders;
  private Plan plan;
  private Simulator simulator;

  public SimulatedEngine(JobSpec spec, long seed, Variant variant) {
    this(spec, seed, variant, new MemoryRegistry());
  }

  private SimulatedEngine(JobSpec spec, long seed, Variant variant, MemoryRegistry registry) {
    super(spec, "job", registry);
    this.registry = registry;
    this.seed = seed;
    this.variant = variant;
  }

  @Override
  public void start() {
    Path file = scratch().write("job.yaml", spec().yaml(name(), Map.of()));
    Job job = variant.applyTo(JobFile.load(file, Map.of()));
    Map<String, SourceSchema> schemas = new HashMap<>();
    Map<String, SourceSize> sizes = new HashMap<>();
    Map<String, List<ConsumerRecord<byte[], byte[]>>> samples = new HashMap<>();
    Map<String, Integer> partitions = new HashMap<>();
    for (SourceSpec source : spec().sources()) {
      List<ConsumerRecord<byte[], byte[]>> sample = sample(topic(source));
      samples.put(source.name(), sample);
      schemas.put(
          source.name(), SourceSchemas.read(registry, job, job.source(source.name()), sample));
      sizes.put(source.name(), new SourceSize(sample.size(), 30L * sample.size()));
      partitions.put(topic(source), source.partitions());
    }
    plan =
        variant.applyTo(
            order == null ? Planner.plan(job, schemas, sizes, spec().bounded()) : order);
    if (merging) {
      plan = plan.withRoot(merged(plan.root()));
    }
    orders = () -> Planner.inEveryOrder(job, schemas, spec().bounded());
    JobCodecs codecs = new JobCodecs(job, plan, registry, samples);
    simulator = new Simulator(job, plan, codecs, partitions, spec().bounded(), seed);
    send(backlog);
  }

  private List<ConsumerRecord<byte[], byte[]>> sample(String topic) {
    return backlog.stream()
        .filter(record -> record.topic().equals(topic))
        .map(
            record ->
                new ConsumerRecord<>(topic, record.partition(), 0, record.key(), record.value()))
        .toList();
  }

  public Simulator simulator() {
    return simulator;
  }

  /** The job's plans in all legal orders of its joins. It must have started. */
  public List<Plan> everyOrder() {
    return orders.get().toList();
  }

  /** Runs one of another engine's {@link #everyOrder} in place of the planner's choice. */
  public SimulatedEngine inOrder(Plan other) {
    order = other;
    return this;
  }

  /** Tells the plan of one join that its inputs are sorted, which a job cannot say of topics. */
  public SimulatedEngine merging() {
    merging = true;
    return this;
  }

  private static Node merged(Node node) {
    return node instanceof Compute compute
        ? new Compute(merged(compute.input()), compute.filter(), compute.columns())
        : ((WindowJoin) node).merging(((WindowJoin) node).keys());
  }

  /** Each join by its aliases, such as {@code [o+c, o+c+p]}. */
  public static List<String> shape(Plan plan) {
    return plan.joins().stream().map(Words::name).toList();
  }

  public Plan plan() {
    return plan;
  }

  @Override
  void send(List<ProducerRecord<byte[], byte[]>> records) {
    if (simulator == null) {
      backlog.addAll(records);
      return;
    }
    for (ProducerRecord<byte[], byte[]> record : records) {
      long timestamp = Objects.requireNonNullElse(record.timestamp(), Cells.ORIGIN.toEpochMilli());
      simulator.append(record.topic(), record.partition(), timestamp, record.key(), record.value());
    }
  }

  @Override
  public void restart() {
    simulator.restart();
  }

  @Override
  public void pass(Duration time) {
    simulator.advance(time);
  }

  @Override
  public void await(String description, BooleanSupplier condition) {
    if (spec().bounded()) {
      simulator.finish();
    } else {
      simulator.settle();
      for (Duration wait = FIRST_WAIT;
          !condition.getAsBoolean() && wait.compareTo(LONGEST_WAIT) < 0;
          wait = wait.multipliedBy(2)) {
        simulator.advance(wait);
      }
    }
    assertThat(condition.getAsBoolean())
        .withFailMessage(
            () ->
                "Gave up waiting for %s, with %d rows in state: %s%n%s"
                    .formatted(description, simulator.bufferedRows(), accounting(), rows()))
        .isTrue();
  }

  @Override
  boolean isDone() {
    return simulator.bufferedRows() == 0;
  }

  @Override
  public Accounting accounting() {
    return simulator.accounting();
  }

  @Override
  public List<ProducerRecord<byte[], byte[]>> output() {
    return simulator.output();
  }

  @Override
  public List<ProducerRecord<byte[], byte[]>> deadLetterRecords() {
    return simulator.deadLetters();
  }
}
