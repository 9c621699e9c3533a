package io.dovetail.topology.deploy;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Waits for the answers of an admin client. An {@code action} is as in {@link BrokerErrors}. */
record Answers(BrokerErrors errors) {
  /** Brokers learn of a new or deleted topic a moment after the controller confirms it. */
  private static final RetryPolicy<Object> UNTIL_BROKERS_AGREE =
      RetryPolicy.builder()
          .handle(UnknownTopicOrPartitionException.class)
          .withBackoff(Duration.ofMillis(5), Duration.ofMillis(200))
          .withMaxRetries(-1)
          .withMaxDuration(Duration.ofSeconds(30))
          .build();

  /** Asks again for as long as the broker does not know a topic. */
  <T> T await(String action, Supplier<Future<T>> request) {
    try {
      return Failsafe.with(UNTIL_BROKERS_AGREE).get(() -> Background.await(request.get()));
    } catch (KafkaException e) {
      throw errors.explain(action, e);
    }
  }

  /** Empty if the request fails in the harmless way. */
  <T> Optional<T> awaitUnless(
      Class<? extends KafkaException> harmless, String action, Future<T> answer) {
    try {
      return Optional.ofNullable(Background.await(answer));
    } catch (KafkaException e) {
      if (harmless.isInstance(e)) {
        return Optional.empty();
      }
      throw errors.explain(action, e);
    }
  }

  /** Asks until the brokers show a change, or have had ample time to. */
  static void awaitChange(BooleanSupplier isVisible) {
    var untilTrue =
        RetryPolicy.builder(UNTIL_BROKERS_AGREE.getConfig()).handleResult(false).build();
    var unused = Failsafe.with(untilTrue).get(isVisible::getAsBoolean);
  }
}
