package io.dovetail.acceptance.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.acceptance.data.Cells;
import io.dovetail.acceptance.data.JobSpec;
import io.dovetail.acceptance.data.SourceSpec;
import io.dovetail.acceptance.engine.SimulatedEngine;
import io.dovetail.acceptance.engine.Variant;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OldVersionsTest {
  private static final String TIMED = "lateness: 5s, idle: 1m";
  private static final SourceSpec ORDERS =
      SourceSpec.of("orders", "currency text, ts timestamp", 2, TIMED);
  private static final SourceSpec RATES =
      SourceSpec.of(
          "rates",
          "currency text not null, rate int, ts timestamp",
          1,
          "key: [currency], time: ts, " + TIMED);

  /**
   * A broadcast table is stored where it is kept and where it is looked up. At 500 a second there
   * are more versions than one step erases.
   */
  @ParameterizedTest
  @CsvSource({"SHUFFLE_HASH, 1, 1", "BROADCAST, 2, 1", "SHUFFLE_HASH, 1, 500"})
  void onlyTheValidVersionsOfRowsThatAreNotWrittenAgainStay(
      String strategy, int copies, int perSecond) {
    String query =
        "SELECT /*+ %s(r) */ r.rate FROM orders o JOIN rates FOR SYSTEM_TIME AS OF o.ts AS r ON r.currency = o.currency";
    JobSpec job = JobSpec.live(query.formatted(strategy), ORDERS, RATES);
    try (SimulatedEngine engine = new SimulatedEngine(job, 1, Variant.AS_PLANNED)) {
      engine.write(
          IntStream.range(0, 50 * perSecond)
              .mapToObj(n -> RATES.row(0, "EUR, " + n + ", @" + n / (double) perSecond))
              .toList());
      engine.write(
          RATES.row(0, "GBP, 1, @49"),
          RATES.delete(0, "GBP, NULL, @50").stamped(Cells.ORIGIN.plusSeconds(50)),
          ORDERS.row(0, "EUR, @7"));
      engine.start();
      engine.awaitRows(List.of(Integer.toString(7 * perSecond)));
      engine.pass(Duration.ofMinutes(10));

      assertThat(engine.simulator().tableEntries()).isEqualTo(copies);
    }
  }
}
