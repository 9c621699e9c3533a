package io.dovetail.topology.streams;

import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.monitor.DiskUse;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.query.LiveTask;
import io.dovetail.topology.query.RowWrites;
import io.dovetail.topology.task.StageTask;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Runs a {@link StageTask} in Kafka Streams. Nothing is left unsent when a call returns. */
final class StageProcessor extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
  /** Few enough that they are still in the processor's cache when the producer copies them. */
  private static final int RECORDS_PER_PARCEL = 512;

  /** A larger value is forwarded at once, so that a parcel is small in bytes too. */
  private static final int LARGE_BYTES = 8 << 10;

  private static final long WEIGH_EVERY_MILLIS = 5_000;

  private record Running(StageTask task, TaskContext context, LiveTask live) {}

  private final Stage stage;
  private final Shared shared;
  private List<ProducerRecord<byte[], byte[]>> outbox = new ArrayList<>();
  private @Nullable Running running;
  private long nextWeighingMillis;
  private boolean wroteSinceTick;

  StageProcessor(Stage stage, Shared shared) {
    this.stage = stage;
    this.shared = shared;
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    super.init(context);
    RowWrites store = new RowWrites(new StreamsStore(context.getStateStore(stage.name())));
    TaskContext taskContext =
        new TaskContext(shared.instance(), context.taskId().partition(), store, this::send);
    outbox = new ArrayList<>();
    StageTask task = new StageTask(stage, taskContext, shared.sources(), shared.broadcasts());
    LiveTask live = new LiveTask(stage, taskContext, store);
    taskContext.variable(Owner.TASK, Measure.STARTED_AT).set(shared.instance().startedAtMillis());
    running = new Running(task, taskContext, live);
    shared.tasks().add(stage, taskContext.partition(), live);
    // Counted from the epoch, the ticks of a thread's tasks fall together and share one commit.
    context.schedule(Instant.EPOCH, StageTask.TICK, PunctuationType.WALL_CLOCK_TIME, now -> tick());
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    Parcel.Consumed parcel = Parcel.Consumed.in(record.headers());
    Running now = Objects.requireNonNull(running);
    now.live().step(() -> now.task().process(parcel.records(), parcel.nextOffset()));
    forwardOutbox();
    parcel.release();
  }

  @Override
  public void close() {
    Running now = running;
    if (now != null) {
      running = null;
      shared.tasks().remove(now.live());
      now.task().close();
    }
  }

  private void tick() {
    Running now = running;
    if (now == null) {
      return;
    }
    weigh(now.context());
    now.live().step(now.task()::tick);
    forwardOutbox();
    if ((wroteSinceTick || now.live().isAwaited()) && !shared.traffic().isBacklog()) {
      context().commit();
      wroteSinceTick = false;
    }
  }

  /** Puts the size of the task's state in its next report. */
  private void weigh(TaskContext task) {
    task.variable(Owner.TASK, Measure.MEMORY_BYTES).set(task.leasedBytes());
    if (task.nowMillis() >= nextWeighingMillis) {
      nextWeighingMillis = task.nowMillis() + WEIGH_EVERY_MILLIS;
      task.variable(Owner.TASK, Measure.DISK_BYTES).set(DiskUse.bytesIn(context().stateDir()));
    }
  }

  private void send(ProducerRecord<byte[], byte[]> record) {
    outbox.add(record);
    byte[] value = record.value();
    if (outbox.size() >= RECORDS_PER_PARCEL || (value != null && value.length > LARGE_BYTES)) {
      forwardOutbox();
    }
  }

  private void forwardOutbox() {
    if (!outbox.isEmpty()) {
      Record<byte[], byte[]> record = new Record<>(null, null, context().currentSystemTimeMs());
      record.headers().add(new Parcel.Produced(outbox));
      outbox = new ArrayList<>(RECORDS_PER_PARCEL);
      wroteSinceTick = true;
      shared.traffic().note();
      context().forward(record);
    }
  }
}
