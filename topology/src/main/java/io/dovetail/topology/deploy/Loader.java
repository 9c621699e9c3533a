package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.config.RunException;
import io.dovetail.config.Source;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.progress.LoadStatus;
import io.dovetail.topology.state.Formats;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one load up, on a thread of its own. Every instance follows the receipts; the one whose
 * task reads the load's topic also writes it, so that duty isPassing on with the task.
 *
 * <p>Each load or refresh is one transaction, with its receipt. Two instances may both believe that
 * they have the duty: the later fences the earlier before it reads the last receipt, so only one
 * commits, and it starts from what the other has committed.
 */
final class Loader {
  private static final Logger LOG = LoggerFactory.getLogger(Loader.class);
  private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

  /** What a new writer gets past: an outage, or having been fenced. */
  private static final List<Class<? extends KafkaException>> PASSING =
      List.of(
          RetriableException.class,
          ApplicationRecoverableException.class,
          TransactionAbortableException.class,
          InvalidTxnStateException.class,
          OutOfOrderSequenceException.class);

  private final Job job;
  private final Source source;
  private final String topic;
  private final TopicPartition receipts;
  private final Load load;
  private final @Nullable Duration refresh;
  private volatile @Nullable Receipt receipt;
  private volatile boolean refusedSource;
  private volatile long firstDutyMillis = Long.MAX_VALUE;
  private boolean comparedWithSource;

  Loader(Layout layout, Stage.Reading stage, Path scratch) {
    job = layout.job();
    source = layout.sourceOf(stage);
    topic = stage.topic();
    receipts = new TopicPartition(layout.receiptTopic(), layout.loads().indexOf(stage));
    load = new Load(layout, stage, scratch);
    refresh = layout.deployment().bounded() ? null : source.refresh();
  }

  /** The last one; null until the first load is whole. */
  @Nullable Receipt receipt() {
    return receipt;
  }

  /** Whether the first load has failed because the source cannot be read whole. */
  boolean refusedSource() {
    return refusedSource;
  }

  /** When this instance first had to write the load; the end of time until then. */
  long firstDutyMillis() {
    return firstDutyMillis;
  }

  boolean isDueAt(long millis) {
    Receipt last = receipt;
    return last == null || (refresh != null && last.dueAtMillis(refresh) <= millis);
  }

  LoadStatus status() {
    Receipt last = receipt;
    return last == null
        ? new LoadStatus(source.name(), load.rowsSoFar(), null, null, null)
        : last.status(source.name());
  }

  /**
   * Runs until the thread is interrupted.
   *
   * @throws JobException or a {@link RunException} if the first load fails, or the broker refuses
   */
  void run(BooleanSupplier hasDuty) throws InterruptedException {
    try (LogReader reader = new LogReader(job)) {
      reader.open(receipts);
      boolean hasFenced = false;
      while (true) {
        try {
          reader.poll(this::take);
          if (!hasDuty.getAsBoolean()) {
            hasFenced = false;
          } else if (!hasFenced || isDueAt(System.currentTimeMillis())) {
            firstDutyMillis = Math.min(firstDutyMillis, System.currentTimeMillis());
            // Even with nothing due: a dead writer's open transaction hides the log's end.
            writeIfDue(reader);
            hasFenced = true;
          }
        } catch (KafkaException e) {
          if (!isPassing(e)) {
            throw new BrokerErrors(job)
                .explain("load " + source.name() + " into topic " + topic, e);
          }
          LOG.info("Loading {} is put off", source.name(), e);
          Thread.sleep(RETRY_DELAY.toMillis());
        }
      }
    }
  }

  private void take(ConsumerRecord<byte[], byte[]> record) {
    Formats.reading(record, value -> receipt = Receipt.decode(value));
  }

  private void writeIfDue(LogReader reader) throws InterruptedException {
    try (LoadWriter writer = new LoadWriter(job, topic, receipts)) {
      reader.catchUp(this::take);
      if (isDueAt(System.currentTimeMillis())) {
        receipt = write(receipt, writer);
      } else if (refresh == null && !comparedWithSource) {
        warnIfChanged(Objects.requireNonNull(receipt));
      }
      comparedWithSource = true;
    }
  }

  private Receipt write(@Nullable Receipt earlier, LoadWriter writer) throws InterruptedException {
    long startedAt = System.nanoTime();
    try {
      Receipt next = load.send(earlier, writer);
      writer.commit(next);
      return next;
    } catch (JobException | RunException e) {
      Receipt failure = failed(earlier, e);
      writer.discard();
      writer.commit(failure);
      return failure;
    } catch (KafkaException e) {
      if (!isPassing(e) || System.nanoTime() - startedAt < LoadWriter.timeout(job).toNanos()) {
        throw e;
      }
      // The broker has fenced this writer, and would the next one at the same point.
      Receipt failure = failed(earlier, tooSlow());
      try (LoadWriter next = new LoadWriter(job, topic, receipts)) {
        if (!isLast(earlier)) {
          throw e;
        }
        next.commit(failure);
      }
      return failure;
    }
  }

  private boolean isLast(@Nullable Receipt earlier) {
    try (LogReader reader = new LogReader(job)) {
      reader.open(receipts);
      reader.catchUp(this::take);
      return Objects.equals(earlier, receipt);
    }
  }

  /** The receipt of a failed refresh. With no copy to fall back on, the failure is the job's. */
  private Receipt failed(@Nullable Receipt earlier, RuntimeException failure) {
    if (Thread.currentThread().isInterrupted()) {
      throw failure;
    } else if (earlier == null) {
      refusedSource = true;
      throw failure;
    }
    String why = String.valueOf(failure.getMessage());
    if (!why.equals(earlier.failure())) {
      LOG.warn(
          "{} cannot be refreshed, so its copy of {} stays in use. {}",
          source.name(),
          loadedAt(earlier),
          why);
    }
    return earlier.failed(System.currentTimeMillis(), why);
  }

  private RunException tooSlow() {
    return new RunException(
        "%s: %s was not loaded within the %d ms that its transaction may last."
            .formatted(
                job.places().of("sources", source.name()),
                source.name(),
                LoadWriter.timeout(job).toMillis()),
        "Raise kafka.transaction.timeout.ms, and past 15 minutes the broker's transaction.max.timeout.ms.");
  }

  private void warnIfChanged(Receipt last) {
    if (load.hasChangedSince(last)) {
      LOG.warn(
          "{} may have changed since {}, and the job goes on with its copy from then. To read it again, {}reset the job.",
          source.name(),
          loadedAt(last),
          source.isTable() ? "give it a refresh, or " : "");
    }
  }

  private static Instant loadedAt(Receipt of) {
    return Instant.ofEpochMilli(of.loadedAtMillis()).truncatedTo(ChronoUnit.SECONDS);
  }

  private static boolean isPassing(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(cause -> PASSING.stream().anyMatch(kind -> kind.isInstance(cause)));
  }
}
