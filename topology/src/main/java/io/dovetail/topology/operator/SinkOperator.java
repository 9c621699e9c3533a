package io.dovetail.topology.operator;

import io.dovetail.config.Sink;
import io.dovetail.planner.plan.Plan;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.sink.RecordEncoder;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Variables;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Writes results to the sink. One that the broker would refuse is a dead letter. */
public final class SinkOperator implements Operator {
  private static final int TIME_OF_WRITING = -1;

  /** Allows for the time until the broker sees a record, and for its clock to differ. */
  private static final long TIMESTAMP_MARGIN_MILLIS = 60_000;

  private final TaskContext context;
  private final Owner owner;
  private final String topic;
  private final SinkLimits limits;
  private final RecordEncoder encoder;
  private final List<Column> columns;
  private final int timestampColumn;
  private final boolean needsKey;
  private final Variables.Variable written;

  public SinkOperator(TaskContext context) {
    Plan plan = context.layout().deployment().plan();
    Sink sink = context.layout().job().sink();
    this.context = context;
    this.owner = Owner.of(plan.root());
    this.topic = context.layout().sinkTopic();
    this.limits = context.instance().limits();
    this.encoder = context.instance().codecs().encoder();
    this.columns = plan.output();
    this.needsKey = limits.compacted() || (plan.table() != null && sink.isTopic());
    this.timestampColumn =
        sink.timestamp() == null ? TIME_OF_WRITING : indexOf(sink.timestamp(), columns);
    this.written = context.variable(Owner.TASK, Measure.WRITTEN);
  }

  @Override
  public void accept(StreamRow row) {
    write(row);
  }

  /** Returns false if the row is a dead letter instead. */
  public boolean write(StreamRow row) {
    byte[] key = encoder.key(row.cells);
    byte[] value;
    try {
      value = encoder.value(row.cells);
    } catch (BadValueException e) {
      reject(row, DeadLetters.Reason.TOO_LARGE, e.describe("the result"));
      return false;
    }
    long size = RecordSizes.upperBound(key, value);
    Long timestamp = timestamp(row.cells);
    if (key == null && needsKey) {
      reject(
          row,
          DeadLetters.Reason.EXPRESSION,
          "the result's key is null, and " + topic + " is compacted");
    } else if (size > limits.recordBytes()) {
      reject(
          row,
          DeadLetters.Reason.TOO_LARGE,
          "the result takes %d bytes and %s accepts %d"
              .formatted(size, topic, limits.recordBytes()));
    } else if (timestamp != null && !isAccepted(timestamp)) {
      reject(
          row,
          DeadLetters.Reason.EXPRESSION,
          "the result's timestamp is before 1970, or further from now than " + topic + " accepts");
    } else {
      context.outbox().send(new ProducerRecord<>(topic, null, timestamp, key, value));
      written.add(1);
      return true;
    }
    return false;
  }

  /** A row's record key; null if it has none. */
  public byte @Nullable [] key(Row cells) {
    return encoder.key(cells);
  }

  /** Writes a tombstone, and returns true, unless the key is too large to have been written. */
  public boolean delete(byte[] key) {
    if (RecordSizes.upperBound(key, null) > limits.recordBytes()) {
      return false;
    }
    context.outbox().send(new ProducerRecord<>(topic, key, null));
    written.add(1);
    return true;
  }

  @Override
  public void flush() {}

  @Override
  public boolean advance(Progress progress) {
    return progress.hasEnded();
  }

  private @Nullable Long timestamp(Row cells) {
    if (timestampColumn == TIME_OF_WRITING || cells.isNull(timestampColumn)) {
      return null;
    }
    Type type = columns.get(timestampColumn).type();
    return Math.floorDiv(EventTimes.micros(cells, timestampColumn, type), 1000L);
  }

  private boolean isAccepted(long timestamp) {
    long ahead = timestamp - context.nowMillis();
    return timestamp >= 0
        && ahead <= withMargin(limits.maxMillisAfter())
        && -ahead <= withMargin(limits.maxMillisBefore());
  }

  private static long withMargin(long limitMillis) {
    return limitMillis - Math.min(TIMESTAMP_MARGIN_MILLIS, limitMillis / 2);
  }

  private void reject(StreamRow row, DeadLetters.Reason reason, String message) {
    context.deadLetters().reject(owner, row, reason, message);
  }

  private static int indexOf(String name, List<Column> columns) {
    List<String> names = columns.stream().map(Column::name).toList();
    return names.contains(name)
        ? names.indexOf(name)
        : names.indexOf(names.stream().filter(name::equalsIgnoreCase).findFirst().orElseThrow());
  }
}
