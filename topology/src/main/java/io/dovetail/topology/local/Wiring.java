package io.dovetail.topology.local;

import io.dovetail.config.Origin;
import io.dovetail.config.Source;
import io.dovetail.connectors.sink.FileSink;
import io.dovetail.connectors.source.Read;
import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.planner.plan.Scan;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.load.LoadCursor;
import io.dovetail.topology.load.LoadFormat;
import io.dovetail.topology.load.ResultFile;
import io.dovetail.topology.load.UniqueKeys;
import io.dovetail.topology.operator.Instance;
import io.dovetail.topology.operator.Outbox;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.source.LogEnd;
import io.dovetail.topology.source.LogEnds;
import io.dovetail.topology.source.Sources;
import io.dovetail.topology.streams.Gate;
import io.dovetail.topology.table.Broadcasts;
import io.dovetail.topology.task.StageTask;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Makes the steps of a layout, with an {@link Inbox} in the place of each partition of a topic. */
final class Wiring implements LogEnds {
  private final LocalPlan plan;
  private final Instance instance;
  private final Layout layout;
  private final LocalStores stores;
  private final FileSink sink;
  private final Map<TopicPartition, Inbox> inboxes = new HashMap<>();
  private final Broadcasts broadcasts = new Broadcasts();
  private final Sources sources;

  Wiring(LocalPlan plan, Instance instance, LocalStores stores, FileSink sink) {
    this.plan = plan;
    this.instance = instance;
    this.layout = instance.layout();
    this.stores = stores;
    this.sink = sink;
    this.sources = new Sources(instance, this);
  }

  /** The steps, in the tiers of a {@link Scheduler}. */
  List<List<Step>> steps() {
    List<Step> copies = layout.broadcasts().stream().map(this::broadcast).toList();
    Gate gate = new Gate(instance, broadcasts, sources);
    List<List<Step>> tiers = new ArrayList<>();
    tiers.add(layout.readings().stream().flatMap(stage -> reads(stage, gate)).toList());
    tiers.add(layout.readings().stream().flatMap(this::tasks).toList());
    layout.stages().stream()
        .filter(stage -> !(stage instanceof Stage.Reading))
        .sorted(Comparator.comparingInt(this::lastJoinOf))
        .forEach(stage -> tiers.add(tasks(stage).toList()));
    tiers.add(copies);
    return tiers;
  }

  @Override
  public @Nullable LogEnd latest(TopicPartition partition) {
    long end = finalEnd(partition);
    return end == Long.MAX_VALUE
        ? null
        : new LogEnd(end, instance.startedAtMillis(), instance.startedAtMillis());
  }

  @Override
  public long finalEnd(TopicPartition partition) {
    return Objects.requireNonNull(inboxes.get(partition)).finalEnd();
  }

  /** Joins on one key share a stage, which must come after the stages of all their inputs. */
  private int lastJoinOf(Stage stage) {
    return layout.deployment().plan().joins().stream()
        .map(layout::stageOf)
        .toList()
        .lastIndexOf(stage);
  }

  private Step broadcast(LookupJoin join) {
    return new BroadcastStep(
        broadcasts,
        broadcasts.open(instance, join, stores.open()),
        inbox(layout.broadcastTopic(join), 0));
  }

  private Stream<Step> reads(Stage.Reading stage, Gate gate) {
    Scan scan = stage.firstScan();
    LoadFormat format = LoadFormat.of(plan.job(), layout.deployment().plan(), scan);
    Read read = plan.pushed().read(scan);
    UniqueKeys keys =
        format.identity().isEmpty() || read.select() != null
            ? null
            : new UniqueKeys(comesSortedByKey(format) ? LocalStores.ofLastEntry() : stores.open());
    return IntStream.range(0, stage.partitions())
        .mapToObj(
            split ->
                new ReadStep(
                    () ->
                        new LoadCursor(
                            format, plan.sourceOf(scan), read, split, stage.partitions()),
                    keys,
                    inbox(stage.topic(), split),
                    gate));
  }

  /** A repeated key then follows its like, unless the order is broken, which stops the run too. */
  private static boolean comesSortedByKey(LoadFormat format) {
    Source source = format.source();
    int columns = format.identity().size();
    return source.origin() instanceof Origin.File
        && Set.copyOf(source.key())
            .equals(source.sortedBy().stream().limit(columns).collect(Collectors.toSet()))
        && columns == source.key().size();
  }

  private Stream<Step> tasks(Stage stage) {
    return IntStream.range(0, stage.partitions())
        .mapToObj(
            partition -> {
              Inbox inbox = inbox(stage.topic(), partition);
              TaskContext context = new TaskContext(instance, partition, stores.open(), outbox());
              return new TaskStep(
                  new StageTask(stage, context, sources, broadcasts), context.quota(), inbox);
            });
  }

  private Outbox outbox() {
    ResultFile results = new ResultFile(sink, layout.deployment().plan());
    String sinkTopic = layout.sinkTopic();
    String deadLetterTopic = layout.deadLetterTopic();
    String progressTopic = layout.progressTopic();
    return record -> {
      String topic = record.topic();
      if (topic.equals(sinkTopic)) {
        results.accept(record.value());
      } else if (topic.equals(deadLetterTopic)) {
        results.reject(record.headers(), record.value());
      } else if (topic.equals(progressTopic)) {
        instance.board().post(new ConsumerRecord<>(topic, 0, 0, record.key(), record.value()));
      } else {
        Objects.requireNonNull(inboxes.get(new TopicPartition(topic, record.partition())), topic)
            .add(record.key(), record.value());
      }
    };
  }

  private Inbox inbox(String topic, int partition) {
    return inboxes.computeIfAbsent(new TopicPartition(topic, partition), Inbox::new);
  }
}
