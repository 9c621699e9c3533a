package io.dovetail.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @Test
  void comparesTheLatestMedianWithTheFasterPeerThatWasRight(@TempDir Path temp) throws IOException {
    Path file = temp.resolve("results.jsonl");
    add(file, "old", Contender.DOVETAIL, taking(1));
    add(file, "old", Contender.DSL_ROCKSDB, taking(30));
    add(file, "old", Contender.DSL_HEAP, taking(2));
    add(file, "old", Contender.DSL_HEAP, new Outcome.Failed("wrong output"));
    add(file, "old", Contender.FLOOR, new Outcome.Unfinished(240));
    for (int seconds : List.of(50, 10, 5)) {
      add(file, "new", Contender.DOVETAIL, taking(seconds));
    }
    add(file, "old", Contender.FLINK, taking(19));
    add(file, "old", Contender.SPARK, taking(18));
    Standings standings = new Standings(new Results<>(file, Result.class).all());

    assertThat(new Report(standings).markdown())
        .contains(
            "| `broadcast` | dovetail | 3 | 2.0 | 12.0 | 600 | 1 | 1 | 512 | 90 |",
            "| dsl-heap | 2 | wrong output |",
            "| floor | 1 | not done in 240 |",
            "| `broadcast` | 10.0 | 30.0 | 19.0 | 18.0 | 1.80x | 2x, **missed** |");
    assertThat(new Chart(standings).svg()).containsOnlyOnce("<g ").contains("1.80x spark");
    assertThat(Contender.values())
        .filteredOn(contender -> !standings.isFarBehind(Workload.BROADCAST, contender))
        .containsExactly(Contender.DOVETAIL, Contender.FLINK, Contender.SPARK, Contender.FLOOR);
  }

  private static Outcome taking(int seconds) {
    return new Outcome.Timed(6000, 2, 2 + seconds, 1, 1, 512, 90);
  }

  private static void add(Path file, String session, Contender contender, Outcome outcome)
      throws IOException {
    new Results<>(file, Result.class)
        .add(new Result(session, 6000, Workload.BROADCAST, contender, outcome));
  }
}
