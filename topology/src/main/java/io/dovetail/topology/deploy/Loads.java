package io.dovetail.topology.deploy;

import io.dovetail.config.JobException;
import io.dovetail.config.Source;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.progress.LoadStatus;
import io.dovetail.topology.source.Loading;
import io.dovetail.topology.source.LogEnd;
import io.dovetail.topology.source.LogEnds;
import io.dovetail.topology.streams.JobRunner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * An instance's {@link Loader}s, and what their receipts tell its tasks. A load's topic has no
 * known end until the load is whole, so its table does not count as read, and no row is joined.
 */
final class Loads implements Loading, AutoCloseable {
  /**
   * A start waits this long at most for a refresh that is overdue. It counts from when the refresh
   * can begin, since a restore may take longer.
   */
  private static final Duration PATIENCE_WITH_REFRESH = Duration.ofMinutes(1);

  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(3);

  private final Map<String, Loader> byTopic = new LinkedHashMap<>();

  /** The topics that take no record after their first load. */
  private final Set<String> ending = new HashSet<>();

  private final List<Thread> threads = new ArrayList<>();
  private final long startedAtMillis = System.currentTimeMillis();
  private volatile boolean closed;

  Loads(Layout layout, Path scratch) {
    for (Stage.Reading stage : layout.loads()) {
      byTopic.put(stage.topic(), new Loader(layout, stage, scratch));
      if (layout.deployment().bounded() || !canRefresh(layout, stage)) {
        ending.add(stage.topic());
      }
    }
  }

  /** Any other table stays open, since it may be given a refresh later. */
  private static boolean canRefresh(Layout layout, Stage.Reading stage) {
    return layout.sourceOf(stage).isTable()
        && stage.scans().stream().allMatch(scan -> scan.timeField() == null);
  }

  /** Refuses a refresh that would have no effect. */
  static void check(Layout layout) {
    for (Stage.Reading stage : layout.loads()) {
      Source source = layout.sourceOf(stage);
      if (source.refresh() != null
          && !layout.deployment().bounded()
          && !canRefresh(layout, stage)) {
        throw new JobException(
            layout.job().places().of("sources", source.name(), "refresh"),
            source.name()
                + " is joined as of a time, and a refresh could add versions for times that are already joined.",
            "Remove refresh, or send the versions to a topic.");
      }
    }
  }

  void start(JobRunner runner) {
    byTopic.forEach(
        (topic, loader) -> {
          Thread thread = new Thread(() -> keepUp(loader, topic, runner), "dovetail-load");
          thread.setDaemon(true);
          threads.add(thread);
          thread.start();
        });
  }

  private void keepUp(Loader loader, String topic, JobRunner runner) {
    try {
      loader.run(() -> runner.reads(topic));
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException | Error e) {
      if (!closed) {
        runner.fail(e);
      }
    }
  }

  boolean refusedSource() {
    return byTopic.values().stream().anyMatch(Loader::refusedSource);
  }

  @Override
  public LogEnds restrict(LogEnds ofBroker) {
    return new LogEnds() {
      @Override
      public @Nullable LogEnd latest(TopicPartition partition) {
        LogEnd end = ofBroker.latest(partition);
        Loader loader = byTopic.get(partition.topic());
        return loader == null || end == null || covers(end, loader) ? end : null;
      }

      @Override
      public long finalEnd(TopicPartition partition) {
        Receipt receipt =
            ending.contains(partition.topic())
                ? Objects.requireNonNull(byTopic.get(partition.topic())).receipt()
                : null;
        return receipt == null ? Long.MAX_VALUE : receipt.end();
      }
    };
  }

  private boolean covers(LogEnd end, Loader loader) {
    boolean overdue =
        loader.isDueAt(startedAtMillis)
            && end.askedAtMillis() - PATIENCE_WITH_REFRESH.toMillis() < loader.firstDutyMillis();
    Receipt receipt = loader.receipt();
    return !overdue && receipt != null && end.offset() >= receipt.end();
  }

  @Override
  public List<LoadStatus> status() {
    return byTopic.values().stream().map(Loader::status).toList();
  }

  /** A thread that a database keeps waiting is left behind, and the next writer fences it. */
  @Override
  public void close() {
    closed = true;
    threads.forEach(Thread::interrupt);
    try {
      for (Thread thread : threads) {
        thread.join(STOP_TIMEOUT.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
