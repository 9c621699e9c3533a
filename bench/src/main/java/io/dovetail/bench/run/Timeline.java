package io.dovetail.bench.run;

import io.dovetail.bench.data.Digest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.common.IsolationLevel;

/**
 * A contender's progress, seen from outside through its sink's end offsets. Until the first row it
 * watches what is written, and from then on what is committed, so that a long first transaction
 * cannot hide work and the last row counts only once a reader can have it.
 */
final class Timeline {
  static final long POLL_MILLIS = 50;
  // Offsets also count transaction markers, so reaching the number of rows is not quite the end.
  private static final double SETTLE_SECONDS = 3;

  // More than the markers that end a killed run's transactions.
  private static final int MARKERS = 100;

  /** The state at some seconds after the launch. */
  record Sample(double seconds, long[] offsets, double cpu, double brokerCpu) {
    long total() {
      return Arrays.stream(offsets).sum();
    }
  }

  private final long launched = System.nanoTime();
  private final List<Sample> committed = new ArrayList<>();
  private final long before;
  private double firstRow = Double.NaN;
  private long peakMegabytes;
  private long brokerMegabytes;

  /** Takes the sum of the sink's end offsets at the launch. */
  Timeline(long alreadyWritten) {
    before = alreadyWritten == 0 ? 0 : alreadyWritten + MARKERS;
  }

  /**
   * Returns when the output is complete or the contender has ended; false if time ran out first.
   */
  boolean watch(
      Process contender,
      Process broker,
      Function<IsolationLevel, long[]> ends,
      long rows,
      Duration limit)
      throws InterruptedException {
    double brokerCpuBefore = Jvm.cpuSeconds(broker);
    double cpu = 0;
    double lastChange = 0;
    long lastTotal = 0;
    while (true) {
      boolean ended = !contender.isAlive();
      if (Double.isNaN(firstRow) && written(ends) > before) {
        firstRow = seconds();
      }
      cpu = Math.max(cpu, Jvm.cpuSeconds(contender));
      peakMegabytes = Math.max(peakMegabytes, Jvm.megabytes(contender, "VmHWM"));
      if (!Double.isNaN(firstRow)) {
        long[] offsets = ends.apply(IsolationLevel.READ_COMMITTED);
        Sample sample =
            new Sample(seconds(), offsets, cpu, Jvm.cpuSeconds(broker) - brokerCpuBefore);
        committed.add(sample);
        if (sample.total() != lastTotal) {
          lastTotal = sample.total();
          lastChange = sample.seconds();
        }
      }
      boolean complete = lastTotal >= rows && lastTotal > before;
      boolean settled = complete && seconds() - lastChange > SETTLE_SECONDS;
      // Upserts outnumber the rows, so the count can be reached with a transaction still open.
      if (ended || (settled && written(ends) == lastTotal)) {
        return true;
      }
      if (seconds() > limit.toSeconds()) {
        return complete;
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private static long written(Function<IsolationLevel, long[]> ends) {
    return Arrays.stream(ends.apply(IsolationLevel.READ_UNCOMMITTED)).sum();
  }

  /** Takes the bytes that the broker was sent. */
  void wrote(long bytes) {
    brokerMegabytes = bytes >> 20;
  }

  Outcome timed(Digest output, Sample last) {
    return new Outcome.Timed(
        output.rows(),
        firstRow,
        last.seconds(),
        last.cpu(),
        last.brokerCpu(),
        peakMegabytes,
        brokerMegabytes);
  }

  Outcome resumed(Sample last) {
    return new Outcome.Resumed(firstRow, firstCommit(), last.seconds(), peakMegabytes);
  }

  /** When a reader could first have a row of this launch. */
  private double firstCommit() {
    return committed.stream()
        .filter(sample -> sample.total() > before)
        .mapToDouble(Sample::seconds)
        .findFirst()
        .orElse(Double.NaN);
  }

  /** The first sample in which every partition was committed up to its given offset. */
  Optional<Sample> reached(long[] offsets) {
    return committed.stream()
        .filter(
            sample ->
                IntStream.range(0, offsets.length).allMatch(i -> sample.offsets()[i] >= offsets[i]))
        .findFirst();
  }

  private double seconds() {
    return (System.nanoTime() - launched) / 1e9;
  }
}
