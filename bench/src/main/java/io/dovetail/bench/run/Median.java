package io.dovetail.bench.run;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Picks the typical one of some runs, so that all figures on a line are of one run. */
public final class Median {
  private Median() {}

  /** Of an even number, the higher of the middle two. */
  public static <R> R of(List<R> runs, ToDoubleFunction<R> figure) {
    return runs.stream().sorted(Comparator.comparingDouble(figure)).toList().get(runs.size() / 2);
  }
}
