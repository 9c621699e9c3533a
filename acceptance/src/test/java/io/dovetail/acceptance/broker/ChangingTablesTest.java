package io.dovetail.acceptance.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.acceptance.data.Event;
import io.dovetail.acceptance.data.JobSpec;
import io.dovetail.acceptance.data.SourceSpec;
import io.dovetail.acceptance.engine.BrokerEngine;
import io.dovetail.acceptance.engine.Cluster;
import io.dovetail.acceptance.engine.ConfluentRegistry;
import io.dovetail.acceptance.engine.Engine;
import io.dovetail.acceptance.engine.JobProcess;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.serdes.row.Row;
import io.dovetail.topology.block.Key;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Joins of changing tables on a real broker. */
class ChangingTablesTest {
  private static final SourceSpec MEMBERS =
      SourceSpec.of("members", "id int not null, tier int", 1, "key: [id]");
  private static final SourceSpec TIERS =
      SourceSpec.of("tiers", "id int not null, name text", 1, "key: [id]");
  private static final JobSpec JOB =
      JobSpec.live(
              "SELECT m.id, t.name FROM members m JOIN tiers t ON t.id = m.tier", MEMBERS, TIERS)
          .with("runtime: {partitions: 2}");

  private final Cluster cluster = Cluster.shared();

  @Test
  void aRowThatKeepsMovingBetweenPartitionsEndsOnItsLastPartner() {
    int far =
        IntStream.range(2, 99)
            .filter(tier -> partitionOf(tier) != partitionOf(1))
            .min()
            .orElseThrow();
    try (BrokerEngine engine = new BrokerEngine(JOB, 2)) {
      engine.write(TIERS.row(0, "1, Near"), TIERS.row(0, far + ", Far"));
      engine.start();
      engine.awaitJoining();
      engine.write(MEMBERS.row(0, "7, 1"));
      engine.awaitRows("7, Near");

      engine.write(
          IntStream.range(0, 1_000)
              .mapToObj(n -> MEMBERS.row(0, "7, " + (n % 2 == 0 ? 1 : far)))
              .toList());
      engine.drain();

      assertThat(engine.rows()).containsExactly("7, Far");
      assertThat(engine.output()).allMatch(record -> record.value() != null);
    }
  }

  @Test
  void anOldRowFollowsItsPartnerAfterItsTableGainsAField() {
    try (BrokerEngine engine = new BrokerEngine(JOB)) {
      engine.write(TIERS.row(0, "1, Gold"), MEMBERS.row(0, "7, 1"));
      engine.start();
      engine.awaitRows("7, Gold");
      assertThat(cluster.setting(engine.sinkTopic(), "cleanup.policy")).isEqualTo("compact");

      engine.writeRecords(List.of(withANewField(engine, MEMBERS.row(0, "8, 1"))));
      engine.awaitRows("7, Gold", "8, Gold");
      engine.write(TIERS.row(0, "1, Platinum"));
      engine.drain();

      assertThat(engine.rows()).containsExactlyInAnyOrder("7, Platinum", "8, Platinum");
      assertThat(engine.execute("explain").assertStatus(0).out())
          .contains("j1, inner join by shuffle-hash", "master: tiers t", "keyed by id", "It fits");
      engine.stop();
      engine.redeploy(
          JobSpec.live(JOB.query().replace("t.name", "UPPER(t.name) AS name"), MEMBERS, TIERS));
      assertThat(engine.execute("run").assertStatus(2).err()).contains("its result is a table");
    }
  }

  @Test
  void aBoundedRunThatBroadcastsKeysItsRowsAsALiveOneWould() {
    String query = "SELECT /*+ BROADCAST(t) */ t.name FROM members m JOIN tiers t ON t.id = m.tier";
    try (BrokerEngine engine = new BrokerEngine(JobSpec.bounded(query, MEMBERS, TIERS))) {
      engine.write(TIERS.row(0, "1, Gold"), MEMBERS.row(0, "7, 2"), MEMBERS.row(0, "7, 1"));
      assertThat(engine.execute("explain", "--bounded").assertStatus(0).out())
          .contains("by broadcast", "as final rows keyed by id");

      engine.execute("run", "--bounded").assertStatus(0);

      assertThat(engine.rows()).containsExactly("Gold");
      assertThat(engine.output().get(0).key()).asString(UTF_8).isEqualTo("7");
      assertThat(cluster.setting(engine.sinkTopic(), "cleanup.policy")).isEqualTo("compact");
    }
  }

  /** {@code -Dhot.rows=1000000} is the full size. */
  @Test
  void aHotKeyIsRenamedInASmallHeap() {
    int members = Integer.getInteger("hot.rows", 30_000);
    // Below the full size, a small budget makes the rows spill all the same.
    JobSpec job = members < 1_000_000 ? JOB.with("runtime: {memory: 18MB}") : JOB;
    try (BrokerEngine engine = new BrokerEngine(job)) {
      engine.write(TIERS.row(0, "1, Old"));
      for (int first = 0; first < members; first += 10_000) {
        engine.write(
            IntStream.range(first, Math.min(members, first + 10_000))
                .mapToObj(id -> MEMBERS.row(0, id + ", 1"))
                .toList());
      }
      cluster.create(List.of(Cluster.topic(engine.sinkTopic(), 1)));
      try (JobProcess process = engine.spawn(List.of("-Xmx256m"));
          var sink = cluster.committedReader(engine.sinkTopic())) {
        awaitEachOnce(members, "Old", process, sink, engine);
        engine.write(TIERS.row(0, "1, New"));
        awaitEachOnce(members, "New", process, sink, engine);

        assertThat(process.terminate().assertStatus(0).err()).doesNotContainIgnoringCase("fenced");
      }
    }
  }

  @Test
  void aStreamsNullKeyOnACompactedSinkIsADeadLetter() {
    SourceSpec visits = SourceSpec.of("visits", "id int not null, member int", 1, "");
    JobSpec job =
        JobSpec.bounded("SELECT id, v.member FROM visits v", visits).with("sink: {key: [member]}");
    try (BrokerEngine engine = new BrokerEngine(job)) {
      cluster.create(
          List.of(
              Cluster.topic(engine.sinkTopic(), 1).configs(Map.of("cleanup.policy", "compact"))));
      engine.write(visits.row(0, "1, NULL"), visits.row(0, "2, 7"));

      engine.execute("run", "--bounded").assertStatus(3);

      assertThat(engine.rows()).containsExactly("2, 7");
      assertThat(engine.deadLetters()).containsExactly("expression visits/0#0 payload");
    }
  }

  private static void awaitEachOnce(
      int members,
      String name,
      JobProcess process,
      KafkaConsumer<byte[], byte[]> sink,
      Engine engine) {
    BitSet seen = new BitSet();
    process.await(
        "every member to be " + name,
        () -> {
          for (int polled = -1; polled != 0; ) {
            ConsumerRecords<byte[], byte[]> records = sink.poll(Duration.ofMillis(50));
            for (ConsumerRecord<byte[], byte[]> record : records) {
              int id = Integer.parseInt(new String(record.key(), UTF_8));
              assertThat(engine.wire().decode(record.value())).isEqualTo(id + ", " + name);
              assertThat(seen.get(id)).as("written before").isFalse();
              seen.set(id);
            }
            polled = records.count();
          }
          return seen.cardinality() == members;
        });
  }

  /** In a schema with one more optional field, whose null takes one zero byte. */
  private ProducerRecord<byte[], byte[]> withANewField(Engine engine, Event event) {
    Schema newer =
        SchemaBuilder.record("members_value")
            .namespace("test")
            .fields()
            .requiredInt("id")
            .optionalInt("tier")
            .optionalString("nickname")
            .endRecord();
    ProducerRecord<byte[], byte[]> old = engine.wire().encode(event);
    int id = new ConfluentRegistry(cluster.registryUrl()).register(old.topic() + "-value", newer);
    byte[] value =
        ByteBuffer.wrap(Arrays.copyOf(old.value(), old.value().length + 1)).putInt(1, id).array();
    return new ProducerRecord<>(old.topic(), old.partition(), old.key(), value);
  }

  private static int partitionOf(int tier) {
    Row row = new Row(1);
    row.setLong(0, tier);
    ByteWriter key = new ByteWriter();
    row.pack(key);
    return Key.of(key.toArray()).partition(2);
  }
}
