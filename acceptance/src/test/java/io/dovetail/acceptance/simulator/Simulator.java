package io.dovetail.acceptance.simulator;

import io.dovetail.config.Job;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Plan;
import io.dovetail.planner.plan.Scan;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.operator.Codecs;
import io.dovetail.topology.operator.Instance;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.operator.SinkLimits;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Accountant;
import io.dovetail.topology.progress.Accounting;
import io.dovetail.topology.progress.Board;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Variables;
import io.dovetail.topology.query.LiveTask;
import io.dovetail.topology.query.LiveTasks;
import io.dovetail.topology.query.Lookups;
import io.dovetail.topology.query.RowWrites;
import io.dovetail.topology.source.LogEnd;
import io.dovetail.topology.source.Sources;
import io.dovetail.topology.state.MemoryBudget;
import io.dovetail.topology.table.Broadcasts;
import io.dovetail.topology.table.Master;
import io.dovetail.topology.task.StageTask;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Runs the real tasks of a plan without Kafka. A seed decides who reads how much next, when ticks
 * fall and when the process restarts; the wall clock moves only when told to.
 *
 * <p>Every step counts as committed, so a restart loses exactly what was only in memory.
 */
public final class Simulator {
  private static final long DEFAULT_MEMORY_BYTES = 64 << 20;
  private static final int RECORD_LIMIT_BYTES = 1_048_588;

  /** A round may meet only two pairs, and a generated case can have tens of thousands. */
  private static final int MOST_ROUNDS = 200_000;

  private static final int MOST_STEPS_PER_ADVANCE = 40;
  private static final List<String> STREAM_SHELVES =
      List.of("held", "unfinished", "queued", "blocks", "matches", "runs", "pages");

  /** Someone who reads a partition: a task, or the thread that updates global stores. */
  private record Reader(
      TopicPartition partition, BiConsumer<List<ConsumerRecord<byte[], byte[]>>, Long> consumer) {}

  private final Job job;
  private final Plan plan;
  private final Codecs codecs;
  private final Map<String, Integer> partitionsByTopic;
  private final boolean bounded;
  private final Random random;
  private int restartOneIn;
  private final int largestBatch;

  private final Logs logs = new Logs();
  private final Map<String, MemoryStore> stores = new HashMap<>();
  private final Map<TopicPartition, Integer> positions = new HashMap<>();
  private final Map<TopicPartition, LogEnd> ends = new HashMap<>();
  private final List<ProducerRecord<byte[], byte[]>> output = new ArrayList<>();
  private final List<ProducerRecord<byte[], byte[]>> deadLetters = new ArrayList<>();
  private final List<StageTask> tasks = new ArrayList<>();
  private final List<Reader> readers = new ArrayList<>();
  private long nowMillis = System.currentTimeMillis();
  private int pairsPerStep;
  private int mostRowsInAStep;
  private Runnable afterEachBatch = () -> {};
  private final Map<TaskContext, Stage> contexts = new HashMap<>();
  private Broadcasts broadcasts;
  private Layout layout;
  private Instance instance;
  private boolean running;

  public Simulator(
      Job job,
      Plan plan,
      Codecs codecs,
      Map<String, Integer> partitionsByTopic,
      boolean bounded,
      long seed) {
    this.job = job;
    this.plan = plan;
    this.codecs = codecs;
    this.partitionsByTopic = partitionsByTopic;
    this.bounded = bounded;
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.restartOneIn = List.of(40, 300, Integer.MAX_VALUE).get(random.nextInt(3));
    this.largestBatch = List.of(1, 4, 30, 5_000).get(random.nextInt(4));
    this.pairsPerStep = List.of(2, 20, Quota.PAIRS_PER_STEP).get(random.nextInt(3));
  }

  public void append(String topic, int partition, long timestampMillis, byte[] key, byte[] value) {
    logs.append(topic, partition, timestampMillis, key, value);
  }

  /** Processes all there is. A bounded run ends where its topics did at the first call. */
  public void settle() {
    drain(true);
  }

  /** Lets wall time pass, with the job running all the while. */
  public void advance(Duration time) {
    settle();
    long end = nowMillis + time.toMillis();
    long step = Math.max(StageTask.TICK.toMillis(), time.toMillis() / MOST_STEPS_PER_ADVANCE);
    while (nowMillis < end) {
      nowMillis = Math.min(end, nowMillis + step);
      drain(false);
    }
  }

  /** Stops the process; it starts again when there is something to do. */
  public void restart() {
    tasks.forEach(StageTask::close);
    tasks.clear();
    readers.clear();
    running = false;
  }

  /** Runs a bounded job to its end. */
  public void finish() {
    settle();
    for (int round = 0; !instance.board().allEnded(); round++) {
      if (round == MOST_STEPS_PER_ADVANCE) {
        throw new AssertionError("The bounded run does not end: " + accounting());
      }
      advance(StageTask.TICK);
    }
  }

  /** Replaces the seed's choice, from the next start on. */
  public void setPairsPerStep(int pairs) {
    pairsPerStep = pairs;
  }

  /** Replaces the seed's choice. A restart starts every silence again. */
  public void restartOnlyWhenTold() {
    restartOneIn = Integer.MAX_VALUE;
  }

  /** The most rows that one batch or tick has written to the sink. */
  public int mostRowsInAStep() {
    return mostRowsInAStep;
  }

  public void afterEachBatch(Runnable watcher) {
    afterEachBatch = watcher;
  }

  public Snapshot snapshot() {
    Map<String, List<Snapshot.Entry>> entries = new TreeMap<>();
    stores.forEach((name, store) -> entries.put(name, store.entries()));
    return new Snapshot(
        layout.deployment(),
        nowMillis,
        entries,
        logs.snapshot(this::position),
        output.stream().map(row -> new Snapshot.Entry(0, row.key(), row.value())).toList());
  }

  /** Takes the place of all that has been appended, before the job has run. */
  public void resumeFrom(Snapshot snapshot) {
    layout = Layout.of(job, snapshot.deployment());
    nowMillis = snapshot.nowMillis();
    snapshot.stores().forEach((name, entries) -> stores.put(name, new MemoryStore(entries)));
    logs.replace(snapshot.logs());
    snapshot
        .logs()
        .forEach(
            log -> positions.put(new TopicPartition(log.topic(), log.partition()), log.position()));
    snapshot
        .output()
        .forEach(row -> send(new ProducerRecord<>(job.sink().topic(), row.key(), row.value())));
  }

  public List<ProducerRecord<byte[], byte[]>> output() {
    return List.copyOf(output);
  }

  public List<ProducerRecord<byte[], byte[]>> deadLetters() {
    return List.copyOf(deadLetters);
  }

  /** From the tasks' state, which reports trail by up to a second. */
  public Accounting accounting() {
    return accountant().accounting();
  }

  /** The stream rows in state; or, if none is counted, the entries that were left behind. */
  public long bufferedRows() {
    long counted = sum(Measure.BUFFERED);
    return counted != 0
        ? counted
        : stores.values().stream().mapToLong(store -> store.entriesOn(STREAM_SHELVES)).sum();
  }

  /** The versions of table rows in all stores, copies included. */
  public long tableEntries() {
    return stores.values().stream().mapToLong(MemoryStore::tableEntries).sum();
  }

  /** Reads the state of the tasks as they stand, until the next step. */
  public Lookups lookups() {
    ensureRunning();
    LiveTasks live = new LiveTasks();
    contexts.forEach(
        (context, stage) ->
            live.add(
                stage,
                context.partition(),
                new LiveTask(stage, context, new RowWrites(context.store()))));
    return new Lookups(instance, live, broadcasts, () -> true);
  }

  /** How many sorted runs have been written. */
  public long sortedRuns() {
    return sum(Measure.SORTED_RUNS);
  }

  private long sum(Measure measure) {
    Accountant accountant = accountant();
    return layout.deployment().plan().joins().stream()
        .mapToLong(join -> accountant.bothSides(join, measure))
        .sum();
  }

  private Accountant accountant() {
    ensureRunning();
    Board board = new Board(layout);
    for (Stage stage : layout.stages()) {
      for (int partition = 0; partition < stage.partitions(); partition++) {
        byte[] report = new Variables(store(stage.name(), partition)).save().encode();
        board.post(new ConsumerRecord<>("progress", 0, 0, Board.key(stage, partition), report));
      }
    }
    return new Accountant(layout, board);
  }

  /** Restarts come only among rows, since one during a silence starts the silence again. */
  private void drain(boolean mayRestart) {
    ensureRunning();
    for (int round = 0; round < MOST_ROUNDS; round++) {
      long before = changes();
      readEverything(mayRestart && round < 3);
      askForEnds();
      tasks.forEach(task -> step(task::tick));
      if (changes() == before) {
        return;
      }
    }
    throw new AssertionError("The job does not come to rest");
  }

  private void readEverything(boolean mayRestart) {
    // Some readers are far slower than others, as a backlog or a slow instance makes them.
    double skew = 1 + 4 * random.nextDouble();
    for (List<Reader> behind = behind(); !behind.isEmpty(); behind = behind()) {
      read(behind.get((int) (Math.pow(random.nextDouble(), skew) * behind.size())));
      if (random.nextInt(3) == 0) {
        step(tasks.get(random.nextInt(tasks.size()))::tick);
      }
      if (random.nextInt(10) == 0) {
        askForEnds();
      }
      if (mayRestart && random.nextInt(restartOneIn) == 0) {
        restart();
        ensureRunning();
        // Each start sends marks and reports again, so restarts must die out.
        mayRestart = random.nextBoolean();
      }
    }
  }

  private List<Reader> behind() {
    return readers.stream()
        .filter(reader -> position(reader.partition()) < logs.of(reader.partition()).size())
        .toList();
  }

  private void read(Reader reader) {
    List<ConsumerRecord<byte[], byte[]>> log = logs.of(reader.partition());
    int from = position(reader.partition());
    int most = Math.max(largestBatch, log.size() / 200);
    int to = Math.min(log.size(), from + 1 + random.nextInt(most));
    positions.put(reader.partition(), to);
    step(() -> reader.consumer().accept(List.copyOf(log.subList(from, to)), (long) to));
    afterEachBatch.run();
  }

  private void step(Runnable work) {
    int before = output.size();
    work.run();
    mostRowsInAStep = Math.max(mostRowsInAStep, output.size() - before);
  }

  private int position(TopicPartition partition) {
    return positions.getOrDefault(partition, 0);
  }

  private long changes() {
    return logs.appends() + stores.values().stream().mapToLong(MemoryStore::writes).sum();
  }

  private void askForEnds() {
    for (Reader reader : readers) {
      int end = logs.of(reader.partition()).size();
      ends.put(reader.partition(), new LogEnd(end, nowMillis, instance.startedAtMillis()));
    }
  }

  private void ensureRunning() {
    if (running) {
      return;
    }
    running = true;
    if (layout == null) {
      layout = Layout.of(job, deploy());
    }
    long memory = Objects.requireNonNullElse(job.runtime().memoryBytes(), DEFAULT_MEMORY_BYTES);
    instance =
        new Instance(
            layout,
            codecs,
            new SinkLimits(
                RECORD_LIMIT_BYTES, RECORD_LIMIT_BYTES, Long.MAX_VALUE, 3_600_000, false),
            new Board(layout),
            new MemoryBudget(memory),
            () -> Instant.ofEpochMilli(nowMillis),
            ++nowMillis,
            pairsPerStep);
    ends.clear();
    contexts.clear();
    broadcasts = new Broadcasts();
    openGlobals(broadcasts);
    Sources sources = new Sources(instance, ends::get);
    for (Stage stage : layout.stages()) {
      for (int partition = 0; partition < stage.partitions(); partition++) {
        TaskContext context =
            new TaskContext(instance, partition, store(stage.name(), partition), this::send);
        StageTask task = new StageTask(stage, context, sources, broadcasts);
        tasks.add(task);
        contexts.put(context, stage);
        readers.add(new Reader(new TopicPartition(stage.topic(), partition), task::process));
      }
    }
    Collections.shuffle(readers, random);
  }

  private void openGlobals(Broadcasts broadcasts) {
    Board board = instance.board();
    TopicPartition progress = new TopicPartition(layout.progressTopic(), 0);
    logs.of(progress).subList(0, position(progress)).forEach(board::post);
    readers.add(new Reader(progress, (records, next) -> records.forEach(board::post)));
    for (LookupJoin join : layout.broadcasts()) {
      Master master = broadcasts.open(instance, join, store(join.id() + "-broadcast", 0));
      readers.add(
          new Reader(
              new TopicPartition(layout.broadcastTopic(join), 0),
              (records, next) -> records.forEach(master::applyBroadcast)));
    }
  }

  private Deployment deploy() {
    Map<String, Deployment.Input> inputs = new HashMap<>();
    for (Scan scan : plan.root().scans()) {
      String topic = job.source(scan.source()).topic();
      List<Long> sizes =
          IntStream.range(0, partitionsByTopic.get(topic))
              .mapToObj(partition -> (long) logs.of(new TopicPartition(topic, partition)).size())
              .toList();
      inputs.put(
          topic,
          new Deployment.Input(Collections.nCopies(sizes.size(), 0L), bounded ? sizes : null));
    }
    int widest =
        inputs.values().stream().mapToInt(Deployment.Input::partitions).max().orElseThrow();
    int partitions = Objects.requireNonNullElse(job.runtime().partitions(), widest);
    return new Deployment(job.name(), "simulated", bounded, plan, partitions, inputs);
  }

  private MemoryStore store(String name, int partition) {
    return stores.computeIfAbsent(name + "/" + partition, unused -> new MemoryStore(List.of()));
  }

  private void send(ProducerRecord<byte[], byte[]> record) {
    if (record.topic().equals(job.sink().topic())) {
      output.add(record);
    } else if (record.topic().equals(job.deadLetters().topic())) {
      deadLetters.add(record);
    } else {
      logs.append(record.topic(), record.partition(), nowMillis, record.key(), record.value());
    }
  }
}
