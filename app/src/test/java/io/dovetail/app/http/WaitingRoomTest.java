package io.dovetail.app.http;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dovetail.topology.query.Unavailable;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WaitingRoomTest {
  private final WaitingRoom room = new WaitingRoom(1, Duration.ZERO);

  @Test
  void aLookUpBeyondTheLimitIsToldToComeBack() {
    assertThatThrownBy(
            () -> room.await(() -> completedFuture(room.await(() -> completedFuture(1)))))
        .isInstanceOf(Unavailable.class)
        .hasMessageContaining("look-ups under way");
  }

  @Test
  void aLookUpThatIsNeverAnsweredGivesUpItsSeat() {
    assertThatThrownBy(() -> room.await(CompletableFuture::new))
        .isInstanceOf(Unavailable.class)
        .hasMessageContaining("in time");

    assertThat(room.await(() -> completedFuture("a row"))).isEqualTo("a row");
  }
}
