package io.dovetail.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import org.apache.kafka.common.IsolationLevel;
import org.junit.jupiter.api.Test;

class TimelineTest {
  @Test
  void waitsForAnOpenTransactionThoughEnoughRecordsAreCommitted()
      throws IOException, InterruptedException {
    Instant checkpoint = Instant.now().plusSeconds(4);
    Function<IsolationLevel, long[]> ends =
        level -> {
          boolean isOpen = Instant.now().isBefore(checkpoint);
          return new long[] {level == IsolationLevel.READ_COMMITTED && isOpen ? 10 : 15};
        };
    Timeline timeline = new Timeline(0);

    Process idle = new ProcessBuilder("cat").start();
    try {
      assertThat(timeline.watch(idle, idle, ends, 10, Duration.ofMinutes(1))).isTrue();
    } finally {
      idle.destroy();
    }

    assertThat(timeline.reached(new long[] {15})).isPresent();
  }
}
