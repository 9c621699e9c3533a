package io.dovetail.acceptance.broker;

import static io.dovetail.acceptance.broker.Lookup.ORDERS;
import static io.dovetail.acceptance.broker.Lookup.PRODUCTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.acceptance.data.Cells;
import io.dovetail.acceptance.data.Event;
import io.dovetail.acceptance.data.JobSpec;
import io.dovetail.acceptance.data.Multisets;
import io.dovetail.acceptance.data.SourceSpec;
import io.dovetail.acceptance.engine.BrokerEngine;
import io.dovetail.acceptance.engine.Cluster;
import io.dovetail.acceptance.engine.Engine;
import io.dovetail.acceptance.engine.Exit;
import io.dovetail.acceptance.engine.JobProcess;
import io.dovetail.acceptance.engine.SimulatedEngine;
import io.dovetail.acceptance.engine.Variant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeadLettersTest {
  private static final byte[] GARBAGE = "secret garbage".getBytes(UTF_8);

  private final Cluster cluster = Cluster.shared();
  private final Random random = new Random(5);

  @Test
  void aDeadLetterKeepsItsHeadersAndTheOutputDoesNot() {
    try (BrokerEngine engine = Lookup.withOneOrder(Lookup.BOUNDED)) {
      var bad = new ProducerRecord<>(engine.topic(ORDERS), 1, GARBAGE, GARBAGE);
      var good = engine.wire().encode(ORDERS.row(1, "101, 1"));
      bad.headers().add("trace", "abc".getBytes(UTF_8));
      good.headers().add("trace", "def".getBytes(UTF_8));
      engine.writeRecords(List.of(bad, good));

      Exit exit = engine.execute("run", "--bounded").assertStatus(3);

      assertThat(engine.deadLetters()).containsExactly("undecodable orders/1#0 payload");
      assertThat(Engine.header(engine.deadLetterRecords().get(0), "trace")).isEqualTo("abc");
      assertThat(engine.output()).hasSize(2).allSatisfy(row -> assertThat(row.headers()).isEmpty());
      assertThat(exit.out() + exit.err()).doesNotContain("secret");
    }
  }

  @Test
  void aDeadLetterThatWouldNotFitIsAPointer() {
    try (BrokerEngine engine = Lookup.withOneOrder(Lookup.BOUNDED)) {
      cluster.create(
          List.of(
              Cluster.topic(engine.name() + "-dead-letters", 1)
                  .configs(Map.of("max.message.bytes", "2000"))));
      engine.writeRecords(
          List.of(
              new ProducerRecord<>(engine.topic(ORDERS), 1, null, noise(3_000).getBytes(UTF_8)),
              new ProducerRecord<>(engine.topic(ORDERS), 1, null, GARBAGE)));

      engine.execute("run", "--bounded").assertStatus(3);

      assertThat(engine.deadLetters())
          .containsExactly("undecodable orders/1#0 pointer", "undecodable orders/1#1 payload");
    }
  }

  @Test
  void neitherAPointerNorAVerboseLogHoldsARowsContents() {
    String query =
        "SELECT o.id, CAST(p.name AS INT) AS n FROM orders o JOIN products p ON p.id = o.product";
    JobSpec job = JobSpec.bounded(query, ORDERS, PRODUCTS).with("dead_letters: {payload: false}");
    try (BrokerEngine engine = new BrokerEngine(job)) {
      engine.write(PRODUCTS.row(0, "1, hunter2"), ORDERS.row(0, "100, 1"));
      engine.writeRecords(List.of(new ProducerRecord<>(engine.topic(ORDERS), 1, GARBAGE, GARBAGE)));

      try (JobProcess process = engine.spawn("--bounded", "--verbose")) {
        assertThat(process.awaitExit().assertStatus(3).err())
            .contains("INFO")
            .doesNotContain("hunter2", "garbage");
      }

      assertThat(engine.deadLetters())
          .containsExactlyInAnyOrder(
              "expression orders/0#0 pointer", "undecodable orders/1#0 pointer");
      assertThat(engine.deadLetterRecords())
          .map(letter -> Engine.header(letter, "__streams.errors.message"))
          .noneMatch(message -> message.contains("hunter2") || message.contains("garbage"));
    }
  }

  @Test
  void oneGoodRecordEndsARunOfUndecodableOnes() {
    try (Engine engine = new SimulatedEngine(Lookup.BOUNDED, 0, Variant.AS_PLANNED)) {
      var bad =
          Collections.nCopies(999, new ProducerRecord<>(engine.topic(ORDERS), 0, GARBAGE, GARBAGE));
      engine.writeRecords(bad);
      engine.write(PRODUCTS.row(0, "1, tea"), ORDERS.row(0, "100, 1"));
      engine.writeRecords(bad);
      engine.start();
      engine.drain();

      assertThat(engine.rows()).containsExactly("100, tea");
      assertThat(engine.deadLetters()).hasSize(2 * 999);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"BROADCAST", "SHUFFLE_HASH"})
  void twoRowsThatFitAloneButNotTogether(String strategy) {
    SourceSpec orders = SourceSpec.of("orders", "id int, product int, note text", 1, "");
    String query = Lookup.hinted(Lookup.QUERY.replace("o.id,", "o.id, o.note,"), strategy);
    try (BrokerEngine engine = new BrokerEngine(JobSpec.bounded(query, orders, PRODUCTS))) {
      engine.write(
          PRODUCTS.row(0, "1, " + noise(600_000)),
          PRODUCTS.row(0, "2, tea"),
          orders.row(0, "100, 1, " + noise(600_000)),
          orders.row(0, "101, 2, small"));

      engine.execute("run", "--bounded").assertStatus(3);

      assertThat(engine.rows()).containsExactly("101, small, tea");
      assertThat(engine.deadLetters()).containsExactly("too-large orders/0#0 pointer");
    }
  }

  @Test
  void aSinkThatTakesLessThanAProducersBatch() {
    try (BrokerEngine engine = new BrokerEngine(Lookup.BOUNDED)) {
      cluster.create(
          List.of(
              Cluster.topic(engine.sinkTopic(), 1).configs(Map.of("max.message.bytes", "2000"))));
      List<Event> events = new ArrayList<>();
      List<String> expected = new ArrayList<>();
      for (int id = 0; id < 1_000; id++) {
        String name = noise(id == 500 ? 3_000 : 100);
        events.add(PRODUCTS.row(0, Cells.row(id, name)));
        events.add(ORDERS.row(0, Cells.row(id, id)));
        expected.add(Cells.row(id, name));
      }
      expected.remove(500);
      engine.write(events);

      engine.execute("run", "--bounded").assertStatus(3);

      Multisets.assertSameRows(engine.rows(), expected);
      assertThat(engine.deadLetters()).containsExactly("too-large orders/0#500 pointer");
    }
  }

  @ParameterizedTest
  @CsvSource({"BROADCAST, j1-broadcast", "SHUFFLE_HASH, j1-shuffle"})
  void anUnreadableInternalRecordStopsTheJob(String strategy, String internalTopic) {
    JobSpec job = JobSpec.live(Lookup.hinted(Lookup.QUERY, strategy), ORDERS, PRODUCTS);
    try (BrokerEngine engine = Lookup.withOneOrder(job)) {
      engine.start();
      engine.awaitRows("100, tea");
      engine.stop();
      String topic = engine.name() + "-" + internalTopic;
      cluster.send(List.of(new ProducerRecord<>(topic, 0, GARBAGE, GARBAGE)));

      engine.execute("run").assertFailed(1, "reset");

      assertThat(engine.deadLetters()).isEmpty();
    }
  }

  /** Letters that compression cannot shrink much. */
  private String noise(int length) {
    return random.ints(length, 'a', 'z' + 1).mapToObj(Character::toString).collect(joining());
  }
}
