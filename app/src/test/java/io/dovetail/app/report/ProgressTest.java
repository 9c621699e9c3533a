package io.dovetail.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.topology.progress.Accounting;
import io.dovetail.topology.progress.LoadStatus;
import io.dovetail.topology.progress.Status;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private Status now = status(Status.Phase.STARTING, 0);
  private long restoreRemaining;
  private final ProgressText text = new ProgressText(() -> now, () -> restoreRemaining);

  private static Status status(Status.Phase phase, long read) {
    var orders = new Accounting.SourceRows("orders", "o", false, read, read, 0, 0, 0, 0, 0);
    return new Status(phase, 7_000, 4_000, new Accounting(List.of(orders), List.of(), 0, 1, read));
  }

  private static Status reading(LoadStatus load) {
    return new Status(
        Status.Phase.STARTING, 0, 0, new Accounting(List.of(), List.of(), 0, 0, 0), List.of(load));
  }

  @Test
  void aTerminalShowsEachPhaseAndIsLeftClean() {
    StringWriter terminal = new StringWriter();
    try (ProgressLine line = new ProgressLine(new PrintWriter(terminal), text)) {
      line.draw(0);
      restoreRemaining = 1_200;
      line.draw(0);
      now = reading(new LoadStatus("products", 2_500, null, null, null));
      line.draw(0);
      now = status(Status.Phase.LOADING, 9_000);
      line.draw(1_000_000_000);
      now = status(Status.Phase.JOINING, 12_000);
      line.draw(1_500_000_000);
    }

    assertThat(terminal.toString().split("\r\033\\[K", -1))
        .containsExactly(
            "",
            "Starting",
            "Restoring state: 1,200 records to go",
            "Reading products: 2,500 rows so far",
            "Loading tables: 4,000 to go",
            "Joining: 6,000 rows/s, lag 7,000, 12,000 written, 1 rejected",
            "");
  }

  @Test
  void aLogGetsLinesLessOftenUntilOneAMinute() {
    List<String> lines = new ArrayList<>();
    List<Integer> seconds = new ArrayList<>();
    ProgressLog log = new ProgressLog(text, lines::add, 0);

    for (int second = 0; second <= 200; second++) {
      now = status(Status.Phase.LOADING, 100L * second);
      log.follow(second * 1_000_000_000L);
      if (lines.size() > seconds.size()) {
        seconds.add(second);
      }
    }

    assertThat(seconds).containsExactly(5, 15, 35, 75, 135, 195);
    assertThat(lines).last().isEqualTo("Loading tables: 100 rows/s, 4,000 to go");
  }
}
