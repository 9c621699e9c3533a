package io.dovetail.topology.streams;

import io.dovetail.planner.plan.LookupJoin;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.progress.Board;
import io.dovetail.topology.table.Broadcasts;
import io.dovetail.topology.table.Master;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.WallclockTimestampExtractor;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/**
 * A layout as one Kafka Streams topology: a source, a processor with its store, and a sink for each
 * stage, and a global store for the reports and for each broadcast table.
 */
final class JobTopology {
  private final Topology topology = new Topology();
  private final Shared shared;
  private final Layout layout;

  private JobTopology(Shared shared) {
    this.shared = shared;
    this.layout = shared.instance().layout();
  }

  static Topology of(Shared shared) {
    JobTopology builder = new JobTopology(shared);
    builder.layout.stages().forEach(builder::addStage);
    builder.layout.broadcasts().forEach(builder::addBroadcast);
    builder.addBoard();
    return builder.topology;
  }

  private void addStage(Stage stage) {
    String name = stage.name();
    // Naming a reset policy makes Kafka Streams, and so TaskConsumer, decide where to start.
    topology.addSource(
        AutoOffsetReset.earliest(),
        name + "-in",
        new WallclockTimestampExtractor(),
        new ByteArrayDeserializer(),
        new ByteArrayDeserializer(),
        stage.topic());
    topology.addProcessor(name, () -> new StageProcessor(stage, shared), name + "-in");
    topology.addStateStore(StreamsStore.of(stage), name);
    // The records in a parcel name their own topics; this is one that every stage writes.
    topology.addSink(
        name + "-out",
        layout.progressTopic(),
        new ByteArraySerializer(),
        new ByteArraySerializer(),
        name);
  }

  private void addBroadcast(LookupJoin join) {
    String name = join.id() + "-broadcast";
    Broadcasts broadcasts = shared.broadcasts();
    addGlobal(
        StreamsStore.onDisk(name),
        layout.broadcastTopic(join),
        () ->
            new Processor<>() {
              @Override
              public void init(ProcessorContext<Void, Void> context) {
                broadcasts.open(
                    shared.instance(), join, new StreamsStore(context.getStateStore(name)));
              }

              @Override
              public void process(Record<byte[], byte[]> folded) {
                Master master = broadcasts.master(join);
                broadcasts.writing(() -> unfold(folded).forEach(master::applyBroadcast));
              }
            });
  }

  /** The board is read whole at each start, so its store stays empty. */
  private void addBoard() {
    Board board = shared.instance().board();
    addGlobal(
        Stores.keyValueStoreBuilder(
            Stores.inMemoryKeyValueStore("progress"), Serdes.Bytes(), Serdes.ByteArray()),
        layout.progressTopic(),
        () ->
            new Processor<>() {
              @Override
              public void process(Record<byte[], byte[]> folded) {
                unfold(folded).forEach(board::post);
              }
            });
  }

  private void addGlobal(
      StoreBuilder<?> store, String topic, ProcessorSupplier<byte[], byte[], Void, Void> updater) {
    topology.addGlobalStore(
        store.withLoggingDisabled(),
        store.name() + "-in",
        new ByteArrayDeserializer(),
        new ByteArrayDeserializer(),
        topic,
        store.name(),
        updater);
  }

  private static List<ConsumerRecord<byte[], byte[]>> unfold(Record<byte[], byte[]> folded) {
    return Parcel.Consumed.in(folded.headers()).records();
  }
}
