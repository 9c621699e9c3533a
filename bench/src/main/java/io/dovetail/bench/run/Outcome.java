package io.dovetail.bench.run;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** How a run ended. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
@JsonSubTypes({
  @JsonSubTypes.Type(Outcome.Timed.class),
  @JsonSubTypes.Type(Outcome.Resumed.class),
  @JsonSubTypes.Type(Outcome.Unfinished.class),
  @JsonSubTypes.Type(Outcome.Failed.class)
})
public sealed interface Outcome {
  /** A run that went wrong if there was one, or else the median by some time. */
  static Outcome typical(List<Outcome> runs, ToDoubleFunction<Timed> time) {
    ToDoubleFunction<Outcome> seconds =
        run -> {
          if (run instanceof Timed timed) {
            return time.applyAsDouble(timed);
          }
          return run instanceof Resumed resumed ? resumed.committed() : Double.MAX_VALUE;
        };
    return runs.stream()
        .filter(Failed.class::isInstance)
        .findFirst()
        .orElse(Median.of(runs, seconds));
  }

  /** The output was right. Times are in seconds from the launch. */
  record Timed(
      long rows,
      double firstRow,
      double lastRow,
      double cpu,
      double brokerCpu,
      long peakMegabytes,
      long brokerMegabytes)
      implements Outcome {
    public double span() {
      return lastRow - firstRow;
    }

    public double rate() {
      return rows / span();
    }
  }

  /** The output was right across a kill. Times are in seconds from the second launch. */
  record Resumed(double written, double committed, double lastRow, long peakMegabytes)
      implements Outcome {}

  record Unfinished(long seconds) implements Outcome {}

  record Failed(String reason) implements Outcome {}
}
