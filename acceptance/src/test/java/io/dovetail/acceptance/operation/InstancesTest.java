package io.dovetail.acceptance.operation;

import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.acceptance.data.Event;
import io.dovetail.acceptance.engine.BrokerEngine;
import io.dovetail.acceptance.engine.Cluster;
import io.dovetail.acceptance.engine.Patience;
import io.dovetail.app.RunningJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Probes and look-ups while instances load, come and go. */
class InstancesTest {
  private static final int KEYS = 9;

  @Test
  void whileATableLoadsAnInstanceIsLiveButNotReadyAndGivesNoFalse404() {
    try (BrokerEngine engine = new BrokerEngine(Market.JOB);
        var slow = slowWriter(engine)) {
      engine.write(Market.PRODUCTS.row(0, "1, tea"), Market.CUSTOMERS.row(0, "1, Ann"));
      // The load cannot end while this is open, however fast the machine is.
      slow.initTransactions();
      slow.beginTransaction();
      Cluster.get(slow.send(engine.wire().encode(Market.PRODUCTS.row(0, "2, jam"))));
      Cluster.get(slow.send(engine.wire().encode(Market.CUSTOMERS.row(0, "2, Bo"))));

      try (RunningJob instance = Market.start(engine)) {
        Api api = new Api(instance);
        Runnable loading =
            () -> {
              assertThat(api.get("/health/live").status()).isEqualTo(200);
              assertThat(api.get("/health/ready").status()).isEqualTo(503);
              assertThat(api.get("/v1/tables/products?product_id=2").status()).isEqualTo(503);
              assertThat(api.get("/v1/tables/customers?customer_id=2").status()).isEqualTo(503);
            };
        loading.run();
        Market.awaitRead(api, 0, 1, 1, 0);
        loading.run();
        assertThat(api.sure("/v1/status").get("table_lag").asInt()).isEqualTo(2);

        slow.commitTransaction();
        api.sure("/health/ready");
        assertThat(api.sure("/v1/tables/products?product_id=2").at("/rows/0/title").asText())
            .isEqualTo("jam");
        assertThat(api.sure("/v1/tables/customers?customer_id=2").at("/rows/0/name").asText())
            .isEqualTo("Bo");
      }
    }
  }

  @Test
  void aRestoreShowsItsProgressAndGivesNoFalse404() {
    try (BrokerEngine engine = new BrokerEngine(Market.JOB.with("runtime: {partitions: 1}"));
        var slow = slowWriter(engine)) {
      String ann = "/v1/tables/customers?customer_id=1";
      engine.write(Market.CUSTOMERS.row(0, "1, Ann"));
      try (RunningJob first = Market.start(engine)) {
        new Api(first).sure(ann);
      }
      engine.wipeLocalState();
      // The restore cannot end while this is open, however fast the machine is.
      slow.initTransactions();
      slow.beginTransaction();
      Cluster.get(
          slow.send(
              new ProducerRecord<>(engine.name() + "-j2-changelog", new byte[1], new byte[1])));

      try (RunningJob second = Market.start(engine)) {
        Api api = new Api(second);
        Patience.await("the restore", () -> restoreRemaining(api) > 0, second::status);
        assertThat(api.get("/health/live").status()).isEqualTo(200);
        assertThat(api.get("/health/ready").status()).isEqualTo(503);
        assertThat(api.get(ann).status()).isEqualTo(503);

        slow.abortTransaction();
        api.sure("/health/ready");
        assertThat(api.sure(ann).at("/rows/0/name").asText()).isEqualTo("Ann");
        assertThat(restoreRemaining(api)).isZero();
      }
    }
  }

  private static Producer<byte[], byte[]> slowWriter(BrokerEngine engine) {
    return Cluster.shared()
        .producer(
            Map.of("transactional.id", engine.name() + "-slow", "transaction.timeout.ms", 600_000));
  }

  private static long restoreRemaining(Api api) {
    return api.sure("/v1/status").requiredAt("/instance/restore_remaining").asLong();
  }

  @Test
  void everyInstanceAnswersForEveryKeyWhileOneJoinsAndAnotherLeaves() {
    try (BrokerEngine engine = new BrokerEngine(Market.JOB)) {
      engine.write(IntStream.range(0, KEYS).boxed().flatMap(InstancesTest::rowsOf).toList());
      try (RunningJob first = Market.start(engine);
          RunningJob second = Market.start(engine)) {
        Api stays = new Api(first);
        Api leaves = new Api(second);
        Patience.await(
            "every row to arrive",
            () ->
                stays
                    .sure("/v1/status")
                    .get("held_rows")
                    .toString()
                    .equals("{\"j1\":9,\"j2\":0,\"j3\":18}"),
            () -> stays.get("/v1/status"));
        askUntilAllAreSure(stays, leaves);

        try (RunningJob third = Market.start(engine)) {
          Api joins = new Api(third);
          askUntilAllAreSure(stays, leaves, joins);
          CompletableFuture<Void> leaving = CompletableFuture.runAsync(second::close);
          askUntilAllAreSure(stays, joins);
          leaving.join();
        }
      }
    }
  }

  /** Each key has a paid order, and one that waits in any partition for the missing product 99. */
  private static Stream<Event> rowsOf(int key) {
    return Stream.of(
        Market.PRODUCTS.row(0, key + ", p" + key),
        Market.CUSTOMERS.row(0, key + ", c" + key),
        Market.ORDERS.row(key % 3, "%d, %d, %d, @0".formatted(key, key, key)),
        Market.ORDERS.row(key % 3, (100 + key) + ", 99, 0, @0"),
        Market.PAYMENTS.row(0, key + ", m" + key + ", @1"));
  }

  /** Until each instance knows of just these, and has answered every question in one round. */
  private static void askUntilAllAreSure(Api... instances) {
    Patience.await(
        instances.length + " instances to answer",
        () ->
            Stream.of(instances).filter(api -> askAll(api) && knows(api, instances.length)).count()
                == instances.length,
        () -> Stream.of(instances).map(api -> api.get("/v1/status")).toList());
  }

  private static boolean knows(Api api, int instances) {
    return api.sure("/v1/status").get("instances").size() == instances;
  }

  private static boolean askAll(Api api) {
    List<Boolean> sure = new ArrayList<>();
    for (int key = 0; key < KEYS; key++) {
      sure.add(ask(api, "/v1/tables/customers?customer_id=" + key, "name", List.of("c" + key)));
      sure.add(ask(api, "/v1/tables/products?product_id=" + key, "title", List.of("p" + key)));
      sure.add(ask(api, "/v1/joins/j3?id=" + key, "method", List.of("m" + key)));
    }
    List<String> waiting = IntStream.range(0, KEYS).mapToObj(key -> "10" + key).toList();
    sure.add(ask(api, "/v1/joins/j1?product=99", "id", waiting));
    return !sure.contains(false);
  }

  /** Returns false for a 503, and fails at any other answer but the right one. */
  private static boolean ask(Api api, String target, String column, List<String> values) {
    Api.Answer answer = api.get(target);
    if (answer.status() == 503) {
      return false;
    }
    assertThat(answer.json().findValuesAsText(column))
        .as("%s gave %s", target, answer)
        .containsExactlyInAnyOrderElementsOf(values);
    return true;
  }
}
