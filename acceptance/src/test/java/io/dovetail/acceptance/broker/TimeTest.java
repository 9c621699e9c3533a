package io.dovetail.acceptance.broker;

import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.acceptance.data.Cells;
import io.dovetail.acceptance.data.Event;
import io.dovetail.acceptance.data.JobSpec;
import io.dovetail.acceptance.data.Multisets;
import io.dovetail.acceptance.data.SourceSpec;
import io.dovetail.acceptance.engine.BrokerEngine;
import io.dovetail.acceptance.engine.Cluster;
import io.dovetail.acceptance.engine.Engine;
import io.dovetail.topology.progress.Accounting;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTest {
  private static final String WEEK_MILLIS = Long.toString(Duration.ofDays(7).toMillis());
  private static final String CANARY = "canary";
  private static final String COLUMNS = "id text, ts timestamp_ms";
  private static final SourceSpec ORDERS = SourceSpec.of("orders", COLUMNS, 1, "lateness: 1s");
  private static final SourceSpec PAYMENTS = SourceSpec.of("payments", COLUMNS, 2, "lateness: 1s");

  private static JobSpec unpaidAfter(int seconds, String idle) {
    return JobSpec.live(
        """
        SELECT o.id, p.id AS paid FROM orders o
        LEFT JOIN payments p ON p.id = o.id AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '%d' SECOND
        """
            .formatted(seconds),
        ORDERS.with("idle: " + idle),
        PAYMENTS.with("idle: " + idle));
  }

  @Test
  void anUnpaidOrderComesOutOnceThoughNothingMoreIsSent() {
    try (Engine engine = new BrokerEngine(unpaidAfter(10, "1s"))) {
      engine.write(ORDERS.row(0, "o1, @0"), ORDERS.row(0, "o2, @1"), PAYMENTS.row(0, "o1, @2"));
      engine.start();
      engine.drain();

      Multisets.assertSameRows(engine.rows(), List.of("o1, o1", "o2, NULL"));
    }
  }

  @Test
  void aQuietPartitionFollowsTheTrafficOnAnother() {
    // The window is a day long, so only the traffic can close it.
    try (Engine engine = new BrokerEngine(unpaidAfter(86_400, "2s"))) {
      engine.write(ORDERS.row(0, "o1, @0"), ORDERS.row(0, "o2, @1"), PAYMENTS.row(0, "o1, @2"));
      engine.start();
      AtomicInteger second = new AtomicInteger(90_000);
      engine.await(
          "the unpaid order",
          () -> {
            engine.write(PAYMENTS.row(1, "other, @" + second.incrementAndGet()));
            return engine.output().size() >= 2;
          });

      Multisets.assertSameRows(engine.rows(), List.of("o1, o1", "o2, NULL"));
    }
  }

  @Test
  void inputBehindAnOpenTransactionIsNotSilence() {
    Map<String, Object> slowWriter =
        Map.of("transactional.id", "slow-writer", "transaction.timeout.ms", 600_000);
    try (BrokerEngine engine = new BrokerEngine(unpaidAfter(1, "1s"));
        var producer = Cluster.shared().producer(slowWriter)) {
      engine.write(ORDERS.row(0, "o0, @0"), ORDERS.row(0, "o1, @0"), PAYMENTS.row(1, "o0, @0"));
      producer.initTransactions();
      producer.beginTransaction();
      Cluster.get(producer.send(engine.wire().encode(PAYMENTS.row(0, "o1, @0.5"))));
      engine.start();
      engine.awaitRows("o0, o0");
      engine.pass(Duration.ofSeconds(8));
      assertThat(engine.rows()).containsExactly("o0, o0");

      producer.commitTransaction();

      engine.awaitRows("o0, o0", "o1, o1");
    }
  }

  @Test
  void anAbsentBrokerIsNotSilence() {
    try (Cluster own = new Cluster();
        BrokerEngine engine = new BrokerEngine(unpaidAfter(1, "20s"), 1, own, own.registryUrl())) {
      engine.start();
      engine.awaitJoining();
      engine.write(ORDERS.row(0, "o0, @0"), ORDERS.row(0, "o1, @0"));
      engine.write(PAYMENTS.row(0, "o0, @0"), PAYMENTS.row(1, "other, @0"));
      engine.awaitRows("o0, o0");

      own.outage(Duration.ofSeconds(25));
      engine.pass(Duration.ofSeconds(3));
      engine.write(PAYMENTS.row(0, "o1, @0.5"));

      engine.awaitRows("o0, o0", "o1, o1");
      assertThat(engine.deadLetters()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aSkewedBacklogOfAWeekLosesNoRow(int instances) {
    String columns = "n int, id int, ts timestamp_ms";
    SourceSpec orders = SourceSpec.of("orders", columns, 4, "lateness: 5s");
    SourceSpec payments = SourceSpec.of("payments", columns, 3, "lateness: 5s");
    String query =
        """
        SELECT o.id, p.id AS paid FROM orders o
        JOIN payments p ON p.id = o.id AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '10' SECOND
        """;
    SplittableRandom random = new SplittableRandom(6);
    IntUnaryOperator skewed = count -> random.nextInt(10) < 7 ? 0 : random.nextInt(1, count);
    List<Event> events = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 100_000; id++) {
      Instant placed = Cells.ORIGIN.plusSeconds(6L * id);
      events.add(orders.row(skewed.applyAsInt(4), Cells.row(random.nextInt(), id, placed)));
      events.add(
          payments.row(
              skewed.applyAsInt(3), Cells.row(random.nextInt(), id, placed.plusSeconds(1))));
      expected.add(Cells.row(id, id));
    }
    try (Engine engine = new BrokerEngine(JobSpec.live(query, orders, payments), instances)) {
      engine.write(events);
      engine.start();
      engine.awaitRead();

      engine.awaitRows(expected);
      assertThat(engine.deadLetters()).isEmpty();
    }
  }

  @Test
  void retentionTakesNoFreshWriteOfAnOldEventTime() {
    Instant old = Instant.now().truncatedTo(ChronoUnit.MILLIS).minus(3 * 365, ChronoUnit.DAYS);
    Map<String, String> eagerRetention =
        Map.of(
            "log.retention.ms", WEEK_MILLIS,
            "log.retention.check.interval.ms", "200",
            "log.initial.task.delay.ms", "0");
    try (Cluster own = new Cluster(eagerRetention);
        BrokerEngine engine =
            new BrokerEngine(unpaidAfter(10, "never"), 1, own, own.registryUrl())) {
      engine.write(ORDERS.row(0, Cells.row("o1", old)).stamped(old));
      engine.start();
      engine.await("the order to be stored", () -> isHeldByTheJoin(engine.accounting()));
      engine.stop();
      own.configure(engine.topic(ORDERS), "retention.ms", WEEK_MILLIS);
      engine.await("retention of the order", () -> own.read(engine.topic(ORDERS)).isEmpty());
      awaitRetention(own, engine, old);
      engine.wipeLocalState();
      engine.write(PAYMENTS.row(0, Cells.row("o1", old.plusSeconds(2))).stamped(old));
      engine.start();

      engine.awaitRows("o1, o1");
      awaitRetention(own, engine, old);
      assertThat(engine.rows()).containsExactly("o1, o1");
    }
  }

  /** A pass may have been under way at the first record, so only the second shows a whole one. */
  private static void awaitRetention(Cluster cluster, Engine engine, Instant old) {
    if (cluster.topics(CANARY).isEmpty()) {
      cluster.create(List.of(Cluster.topic(CANARY, 1)));
    }
    for (int pass = 0; pass < 2; pass++) {
      cluster.send(List.of(new ProducerRecord<>(CANARY, 0, old.toEpochMilli(), null, new byte[1])));
      engine.await("retention", () -> cluster.read(CANARY).isEmpty());
    }
  }

  private static boolean isHeldByTheJoin(Accounting accounting) {
    return accounting.joins().stream().anyMatch(join -> join.waiting() == 1);
  }
}
