package io.dovetail.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final Standings BEFORE =
      new Standings(
          List.of(
              ran(Contender.DOVETAIL, 5),
              ran(Contender.DSL_HEAP, 40),
              ran(Contender.FLINK, 22),
              ran(Contender.SPARK, 20),
              ran(Contender.SPARK, 20)));

  @Test
  void thoseThatSuitTheWorkloadAlternate() {
    assertThat(turns(false, false, 2))
        .containsExactly(
            "dovetail new",
            "dsl-heap new",
            "flink new",
            "spark new",
            "dovetail new",
            "dsl-heap new",
            "flink new",
            "spark new");
  }

  @Test
  void closePeersAreToppedUpWhileDovetailStartsAfresh() {
    assertThat(turns(true, true, 3))
        .containsExactly(
            "dovetail new", "dovetail new", "flink old", "dovetail new", "flink old", "spark old");
  }

  private static List<String> turns(boolean closePeers, boolean topUp, int repeats) {
    return new Schedule(BEFORE, "new", closePeers, topUp)
        .turns(List.of(Workload.SKEWED), List.of(Contender.values()), repeats).stream()
            .map(turn -> turn.contender() + " " + turn.session())
            .toList();
  }

  private static Result ran(Contender contender, int seconds) {
    Outcome outcome = new Outcome.Timed(6000, 0, seconds, 1, 1, 512, 90);
    return new Result("old", 6000, Workload.SKEWED, contender, outcome);
  }
}
