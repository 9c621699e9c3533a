package io.dovetail.topology.source;

import io.dovetail.config.RunException;
import io.dovetail.config.Source;
import io.dovetail.planner.plan.Scan;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.source.Change;
import io.dovetail.serdes.source.RecordDecoder;
import io.dovetail.serdes.source.UndecodableException;
import io.dovetail.topology.block.StreamRow;
import io.dovetail.topology.load.LoadedRecord;
import io.dovetail.topology.load.WrongFormat;
import io.dovetail.topology.operator.DeadLetters;
import io.dovetail.topology.operator.EventTimes;
import io.dovetail.topology.operator.TaskContext;
import io.dovetail.topology.progress.Measure;
import io.dovetail.topology.progress.Owner;
import io.dovetail.topology.progress.Progress;
import io.dovetail.topology.progress.Variables;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one partition for one scan. Rows that cannot be read, and late ones, are rejected here,
 * where their original bytes are at hand.
 */
final class ScanReader {
  private final TaskContext context;
  private final Scan scan;
  private final Source source;
  private final Owner owner;
  private final RecordDecoder decoder;
  private final @Nullable KeptValues keptValues;
  private final ScanTarget target;
  private final StreamRow row;
  private final Row cells;
  private final PartitionClock clock;
  private final @Nullable Silence silence;
  private final Variables.Variable rows;
  private final Variables.Variable filtered;
  private final Variables.Variable undecodableHere;
  private final AtomicInteger undecodableInInstance;
  private final Variables.Variable freshAsOf;

  ScanReader(TaskContext context, Scan scan, ScanTarget target, AtomicInteger undecodable) {
    this.context = context;
    this.scan = scan;
    this.source = context.layout().source(scan);
    this.owner = Owner.of(scan);
    this.decoder = context.instance().codecs().decoder(scan);
    this.keptValues = KeptValues.of(context, scan);
    this.target = target;
    this.row = new StreamRow(scan.width(), context.scans());
    this.cells = row.cells;
    this.clock = new PartitionClock(context, scan);
    boolean liveAndTimed = scan.timeField() != null && !context.layout().deployment().bounded();
    this.silence = liveAndTimed ? new Silence(context, scan, clock) : null;
    this.rows = context.variable(owner, Measure.ROWS);
    this.filtered = context.variable(owner, Measure.FILTERED);
    this.undecodableHere = context.variable(owner, Measure.UNDECODABLE_IN_A_ROW);
    this.undecodableInInstance = undecodable;
    this.freshAsOf = context.variable(owner, Measure.FRESH_AS_OF);
    row.scan = scan.id();
    row.partition = context.partition();
  }

  void read(List<ConsumerRecord<byte[], byte[]>> records) {
    for (ConsumerRecord<byte[], byte[]> record : records) {
      row.cells = cells;
      row.offset =
          source.isTopic() || record.value() == null
              ? record.offset()
              : LoadedRecord.line(record.value());
      row.original = record;
      Change change = decode(record);
      boolean deleted = change == Change.DELETE;
      if (change != Change.NONE && isWhole(deleted) && isOnTime(record, deleted)) {
        target.accept(row, record.timestamp(), deleted);
      }
    }
    rows.add(records.size());
    if (silence != null && clock.sawTime()) {
      silence.broken();
    }
    clock.endBatch(context.nowMillis());
  }

  void flush() {
    target.flush();
  }

  boolean advance(ReadPosition position) {
    if (silence != null) {
      silence.advance(position.atEnd());
    }
    if (position.hasEnded()) {
      refresh(Progress.FOR_EVER);
      return target.advance(Progress.ended(context.scans()));
    }
    if (source.isTable() && !context.layout().deployment().bounded()) {
      refresh(position.freshAsOfMillis());
    }
    return target.advance(
        Progress.ofScan(context.scans(), scan.id(), clock.watermarkMicros(), freshAsOf.get()));
  }

  long clockMicros() {
    return clock.clockMicros();
  }

  private void refresh(long asOfMillis) {
    long startedAt = context.instance().startedAtMillis();
    if (freshAsOf.get() < startedAt && asOfMillis >= startedAt) {
      context.variables().urge();
    }
    freshAsOf.raiseTo(asOfMillis);
  }

  /** A record that gives no change has been accounted for here. */
  private Change decode(ConsumerRecord<byte[], byte[]> record) {
    cells.recycle();
    Change change;
    try {
      change = decoder.decode(record, cells);
    } catch (UndecodableException e) {
      rejectUndecodable(record, e);
      return Change.NONE;
    }
    if (change == Change.NONE) {
      filtered.add(1);
    }
    undecodableHere.set(0);
    if (undecodableInInstance.get() != 0) {
      undecodableInInstance.set(0);
    }
    return change;
  }

  private boolean isWhole(boolean deleted) {
    if (keptValues == null || keptValues.apply(cells, deleted)) {
      return true;
    }
    String why =
        "the change leaves out an unchanged value, and no earlier version of its row was read;"
            + " give the database table REPLICA IDENTITY FULL, or take a new snapshot";
    context.deadLetters().reject(owner, row, DeadLetters.Reason.UNDECODABLE, why);
    return false;
  }

  private void rejectUndecodable(ConsumerRecord<byte[], byte[]> record, UndecodableException e) {
    String why = e.getMessage();
    String place =
        "%s: partition %d, offset %d of %s"
            .formatted(
                context.layout().job().places().of("sources", source.name()),
                record.partition(),
                record.offset(),
                record.topic());
    if (e.remedyOfDelete().isPresent()) {
      throw new RunException(
          place + " is a delete that cannot be applied: " + why + ".",
          "Going on would keep rows that are gone. " + e.remedyOfDelete().get());
    }
    undecodableHere.add(1);
    if (Math.max(undecodableHere.get(), undecodableInInstance.incrementAndGet())
        >= WrongFormat.UNREADABLE_IN_A_ROW) {
      if (!source.isTopic()) {
        throw WrongFormat.at(source, row.offset, why);
      }
      throw new RunException(
          place + " is the last of 1,000 undecodable records in a row: " + why + ".",
          "That is a wrong format, not bad data. Check that the topic holds "
              + (source.format().isJson()
                  ? "JSON with the source's columns,\nor set its format."
                  : "Avro in Confluent's framing,\nwritten through the registry that the job names, or set its format."));
    }
    context.deadLetters().reject(owner, row, DeadLetters.Reason.UNDECODABLE, why);
  }

  /** A delete has no columns, so it takes its record's timestamp, which moves no clock. */
  private boolean isOnTime(ConsumerRecord<byte[], byte[]> record, boolean deleted) {
    Integer field = scan.timeField();
    if (field == null) {
      return true;
    }
    long time =
        deleted
            ? EventTimes.ofMillis(record.timestamp())
            : EventTimes.micros(cells, field, scan.fields().get(field).type());
    row.timeMicros[scan.id()] = time;
    if (!deleted && time != StreamRow.NO_TIME) {
      clock.observe(time);
    }
    if (clock.isLate(time)) {
      String why =
          "the row is further out of order than the lateness of " + source.name() + " allows";
      context.deadLetters().reject(owner, row, DeadLetters.Reason.LATE, why);
      return false;
    }
    return true;
  }
}
