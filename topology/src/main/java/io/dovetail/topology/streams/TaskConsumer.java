package io.dovetail.topology.streams;

import io.dovetail.config.RunException;
import io.dovetail.topology.layout.Deployment;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/** The consumer of a stream thread. It starts sources where the job says, and obeys the gate. */
final class TaskConsumer extends FoldingConsumer {
  /** A pause can be lifted from another thread at any time, so a poll must not wait long. */
  private static final Duration POLL_WHILE_PAUSED = Duration.ofMillis(10);

  private final Deployment deployment;
  private final Gate gate;
  private final Traffic traffic;

  /** Kafka Streams pauses partitions too, and neither may lift the other's pause. */
  private final Set<TopicPartition> pausedByStreams = new HashSet<>();

  private final Set<TopicPartition> finished = new HashSet<>();
  private final Set<TopicPartition> unplaced = new HashSet<>();

  TaskConsumer(Map<String, Object> settings, Deployment deployment, Gate gate, Traffic traffic) {
    super(settings);
    this.deployment = deployment;
    this.gate = gate;
    this.traffic = traffic;
  }

  /**
   * With a batch still buffered, Kafka Streams commits that batch's offset. It must be the first
   * row's, or a restart would skip the batch.
   */
  @Override
  long offsetOf(Parcel.Consumed parcel) {
    return parcel.records().isEmpty() ? parcel.nextOffset() : parcel.records().get(0).offset();
  }

  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    boolean waiting = applyPauses();
    ConsumerRecords<byte[], byte[]> folded;
    try {
      folded = super.poll(patience(timeout, waiting));
    } catch (OffsetOutOfRangeException e) {
      throw lostInput(e.offsetOutOfRangePartitions().entrySet().iterator().next());
    }
    for (ConsumerRecord<byte[], byte[]> record : folded) {
      Parcel.Consumed parcel = Parcel.Consumed.in(record.headers());
      traffic.count(parcel.records());
      Deployment.Input input = deployment.inputs().get(record.topic());
      if (input != null && parcel.nextOffset() >= input.endOf(record.partition())) {
        finished.add(new TopicPartition(record.topic(), record.partition()));
      }
    }
    return folded;
  }

  @Override
  public void pause(Collection<TopicPartition> partitions) {
    pausedByStreams.addAll(partitions);
    // It does so whenever a task starts over, from its last commit.
    finished.removeAll(partitions);
    super.pause(partitions);
  }

  @Override
  public void resume(Collection<TopicPartition> partitions) {
    pausedByStreams.removeAll(partitions);
  }

  /**
   * Kafka Streams calls this for partitions that have no committed offset: in a first run, or when
   * the broker has forgotten a job that was down for long. Their tasks know better, once they are
   * open.
   */
  @Override
  public void seekToBeginning(Collection<TopicPartition> partitions) {
    super.seekToBeginning(partitions);
    unplaced.addAll(partitions);
  }

  private Duration patience(Duration asked, boolean heldBack) {
    if (heldBack) {
      return Collections.min(List.of(asked, POLL_WHILE_PAUSED));
    }
    boolean running = pausedByStreams.isEmpty() && !assignment().isEmpty() && gate.tablesLoaded();
    return running ? traffic.patience(asked) : asked;
  }

  private void placeOpenTasks() {
    for (TopicPartition partition : List.copyOf(unplaced)) {
      if (!pausedByStreams.contains(partition)) {
        unplaced.remove(partition);
        long position = gate.storedPosition(partition);
        if (position >= 0) {
          seek(partition, position);
        }
      }
    }
  }

  /** Returns whether the gate holds a partition back. */
  private boolean applyPauses() {
    Set<TopicPartition> assigned = assignment();
    pausedByStreams.retainAll(assigned);
    finished.retainAll(assigned);
    unplaced.retainAll(assigned);
    placeOpenTasks();
    Set<TopicPartition> held = gate.held(assigned);
    Map<Boolean, List<TopicPartition>> byPaused =
        assigned.stream()
            .collect(
                Collectors.partitioningBy(
                    each ->
                        held.contains(each)
                            || finished.contains(each)
                            || pausedByStreams.contains(each)));
    super.pause(byPaused.getOrDefault(true, List.of()));
    super.resume(byPaused.getOrDefault(false, List.of()));
    return !held.isEmpty();
  }

  private static RunException lostInput(Map.Entry<TopicPartition, Long> position) {
    return new RunException(
        "Partition %d of %s no longer has offset %d, which the job had yet to read."
            .formatted(
                position.getKey().partition(), position.getKey().topic(), position.getValue()),
        "Retention removed it, or the topic was replaced, so going on would skip rows. Raise the"
            + " topic's retention,\nthen use `dovetail reset` to start again from what is left.");
  }
}
