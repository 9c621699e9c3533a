package io.dovetail.topology.streams;

import io.dovetail.config.Job;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.monitor.DiskUse;
import io.dovetail.topology.monitor.Overseer;
import io.dovetail.topology.monitor.Overview;
import io.dovetail.topology.monitor.Vitals;
import io.dovetail.topology.operator.Codecs;
import io.dovetail.topology.operator.Instance;
import io.dovetail.topology.operator.Quota;
import io.dovetail.topology.operator.SinkLimits;
import io.dovetail.topology.progress.Accountant;
import io.dovetail.topology.progress.Board;
import io.dovetail.topology.progress.Status;
import io.dovetail.topology.query.LiveTasks;
import io.dovetail.topology.query.Lookups;
import io.dovetail.topology.source.Backlog;
import io.dovetail.topology.source.Loading;
import io.dovetail.topology.source.Sources;
import io.dovetail.topology.state.MemoryBudget;
import io.dovetail.topology.state.MemoryShares;
import io.dovetail.topology.table.Broadcasts;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.StreamsMetadata;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One running instance of a deployed job. Its methods may be called from any thread. */
public final class JobRunner implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(JobRunner.class);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(25);
  private static final long FINISH_POLL_MILLIS = 20;

  private final Layout layout;
  private final Path stateDir;
  private final Board board;
  private final Admin admin;
  private final LogWatcher watcher;
  private final Housekeeper housekeeper;
  private final Gate gate;
  private final Backlog backlog;
  private final Loading loading;
  private final RocksMemory rocksMemory;
  private final MemoryShares memory;
  private final Shared shared;
  private final KafkaStreams streams;
  private final Restores restores = new Restores();
  private final ScheduledExecutorService chores =
      Executors.newScheduledThreadPool(3, JobRunner::daemon);
  private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile boolean globalsRestored;
  private volatile boolean hasRun;

  public JobRunner(
      Job job,
      Deployment deployment,
      Codecs codecs,
      SinkLimits limits,
      Path stateDir,
      Loading loading) {
    this.loading = loading;
    layout = Layout.of(job, deployment);
    this.stateDir = stateDir;
    board = new Board(layout);
    memory = MemoryShares.of(layout);
    Instance instance =
        new Instance(
            layout,
            codecs,
            StreamsSettings.narrow(limits, job),
            board,
            new MemoryBudget(memory.heapBytes()),
            InstantSource.system(),
            System.currentTimeMillis(),
            Quota.PAIRS_PER_STEP);
    Map<String, Object> settings = StreamsSettings.of(layout, instance.limits(), memory, stateDir);
    admin = Admin.create(ClientSettings.of(job).admin());
    watcher = new LogWatcher(admin, layout);
    housekeeper = new Housekeeper(admin, layout);
    shared =
        new Shared(
            instance,
            new Sources(instance, loading.restrict(watcher)),
            new Broadcasts(),
            new Traffic(),
            new LiveTasks());
    gate = new Gate(instance, shared.broadcasts(), shared.sources());
    backlog = shared.sources().backlog();
    rocksMemory = new RocksMemory(memory.rocksBytes());
    settings.put(RocksMemory.SETTING, rocksMemory);
    String address = job.kafka().get(StreamsConfig.APPLICATION_SERVER_CONFIG);
    if (address != null) {
      settings.putIfAbsent(
          StreamsConfig.CLIENT_ID_CONFIG, ClientIds.of(deployment.applicationId(), address));
    }
    try {
      streams =
          new KafkaStreams(
              JobTopology.of(shared),
              new StreamsConfig(settings),
              new Clients(deployment, gate, shared.traffic(), shared.tasks()::threadCommitted));
    } catch (KafkaException e) {
      admin.close(Duration.ZERO);
      rocksMemory.close();
      throw Failures.ofSettings(job, stateDir, e);
    }
    streams.setGlobalStateRestoreListener(restores);
    streams.setStateListener(
        (state, before) -> {
          if (state == KafkaStreams.State.RUNNING) {
            hasRun = true;
          }
        });
    streams.setUncaughtExceptionHandler(
        cause -> {
          if (Failures.isLostTransaction(cause)) {
            LOG.warn("The broker has given up a transaction, so its work is done again.");
            return StreamThreadExceptionResponse.REPLACE_THREAD;
          }
          failure.complete(cause);
          return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
  }

  /** Returns at once; restoring and loading go on in the background. */
  public void start() {
    repeat(
        () -> watcher.ask(since -> !gate.tablesLoaded() || board.awaitsLaterThan(since)),
        Duration.ZERO,
        watcher.period());
    repeat(new Rights(admin, layout)::check, Duration.ZERO, Rights.PERIOD);
    repeat(housekeeper::run, Housekeeper.PERIOD, Housekeeper.PERIOD);
    chores.execute(() -> guarded(this::startStreams));
  }

  /** Kafka Streams' start returns once it has restored the reports and the broadcast tables. */
  private void startStreams() {
    streams.start();
    globalsRestored = true;
  }

  public Layout layout() {
    return layout;
  }

  public Path stateDir() {
    return stateDir;
  }

  /** For its meters. */
  public KafkaStreams streams() {
    return streams;
  }

  public boolean hasFailed() {
    return failure.isDone();
  }

  /** As {@link Vitals#ready}. */
  public boolean isReady() {
    return hasRun && !closed.get() && !hasFailed() && gate.tablesLoaded();
  }

  public Vitals vitals() {
    return new Vitals(
        globalsRestored,
        isReady(),
        restores.remaining(),
        new Vitals.Memory(shared.instance().memory().usedBytes(), memory.heapBytes()),
        new Vitals.Memory(rocksMemory.usedBytes(), memory.rocksBytes()),
        DiskUse.bytesIn(stateDir.toFile()));
  }

  public Overview overview() {
    return new Overseer(layout, board, backlog).overview();
  }

  /** Makes a reader of the job's state, which is worth keeping. */
  public Lookups lookups() {
    return new Lookups(
        shared.instance(),
        shared.tasks(),
        shared.broadcasts(),
        () -> globalsRestored && !closed.get() && !hasFailed());
  }

  /** The HTTP addresses of the job's instances, as of the last rebalance. */
  public List<String> addresses() {
    return members().map(JobRunner::addressOf).sorted().toList();
  }

  /** The HTTP address of the instance that was given a task in the last rebalance. */
  public Optional<String> addressOf(Stage stage, int partition) {
    TopicPartition input = new TopicPartition(stage.topic(), partition);
    return members()
        .filter(member -> member.topicPartitions().contains(input))
        .map(JobRunner::addressOf)
        .findFirst();
  }

  private Stream<StreamsMetadata> members() {
    try {
      return streams.metadataForAllStreamsClients().stream();
    } catch (IllegalStateException | InvalidStateStoreException notRunning) {
      return Stream.empty();
    }
  }

  private static String addressOf(StreamsMetadata member) {
    String host = member.host();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + member.port();
  }

  public Status status() {
    // The phase is read first, so that a finished run's accounting is its last.
    return new Status(
        phase(),
        backlog.unread(stage -> true),
        backlog.unread(layout::feedsTable),
        new Accountant(layout, board).accounting(),
        loading.status());
  }

  /** Whether one of this instance's running tasks reads a topic. */
  public boolean reads(String topic) {
    return streams.metadataForLocalThreads().stream()
        .flatMap(thread -> thread.activeTasks().stream())
        .flatMap(task -> task.topicPartitions().stream())
        .anyMatch(partition -> partition.topic().equals(topic));
  }

  /** Makes {@link #awaitFinish} fail. */
  public void fail(Throwable cause) {
    failure.complete(cause);
  }

  /**
   * Waits for a bounded run to have committed everything.
   *
   * @return false if it has not after {@code timeout}, as a live job never has
   * @throws RunException if the job has failed
   */
  public boolean awaitFinish(Duration timeout) throws InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    long step = layout.deployment().bounded() ? FINISH_POLL_MILLIS : timeout.toMillis();
    do {
      if (board.allEnded()) {
        return true;
      }
      try {
        throw Failures.ofRun(layout.job(), stateDir, failure.get(step, TimeUnit.MILLISECONDS));
      } catch (TimeoutException | ExecutionException stillRunning) {
        LOG.trace("Still running");
      }
    } while (deadline - System.nanoTime() > 0);
    return false;
  }

  /** Commits what has been done, and leaves the group so that other instances take over at once. */
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    chores.shutdownNow();
    boolean stopped =
        streams.close(
            CloseOptions.timeout(CLOSE_TIMEOUT)
                .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
    admin.close(Duration.ZERO);
    if (stopped) {
      rocksMemory.close();
    }
  }

  private Status.Phase phase() {
    if (board.allEnded()) {
      return Status.Phase.FINISHED;
    } else if (streams.state() != KafkaStreams.State.RUNNING) {
      return Status.Phase.STARTING;
    }
    return gate.tablesLoaded() ? Status.Phase.JOINING : Status.Phase.LOADING;
  }

  private interface Chore {
    void run() throws InterruptedException;
  }

  private void repeat(Chore chore, Duration first, Duration period) {
    Future<?> unused =
        chores.scheduleWithFixedDelay(
            () -> guarded(chore), first.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void guarded(Chore chore) {
    try {
      chore.run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException e) {
      if (!closed.get()) {
        failure.complete(e);
      }
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "dovetail-chores");
    thread.setDaemon(true);
    return thread;
  }
}
