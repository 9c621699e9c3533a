package io.dovetail.acceptance.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.acceptance.data.Cells;
import io.dovetail.acceptance.data.JobSpec;
import io.dovetail.acceptance.data.SourceSpec;
import io.dovetail.acceptance.engine.BrokerEngine;
import io.dovetail.acceptance.engine.Cluster;
import io.dovetail.acceptance.engine.ConfluentRegistry;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;

class SinkTest {
  private static final SourceSpec ORDERS =
      SourceSpec.of("orders", "id int not null, product int, ts timestamp_ms", 3, "");
  private static final JobSpec JOB =
      JobSpec.bounded(
          "SELECT o.id, p.id AS product, o.ts FROM orders o LEFT JOIN products p ON p.id = o.product",
          ORDERS,
          Lookup.PRODUCTS);

  private final Cluster cluster = Cluster.shared();

  @Test
  void byDefaultRecordsHaveNoKeyAndTheTimeOfWriting() {
    long began = System.currentTimeMillis();
    try (BrokerEngine engine = run(JOB.with("runtime: {partitions: 2}"), 0, "7, 1, @5")) {
      ProducerRecord<byte[], byte[]> record = engine.output().get(0);

      assertThat(record.key()).isNull();
      assertThat(record.timestamp()).isBetween(began, System.currentTimeMillis());
      assertThat(record.headers()).isEmpty();
      assertThat(cluster.partitions(engine.sinkTopic())).hasSize(2);
      assertThat(engine.wire().schema(record.value()).getFields())
          .map(field -> field.name() + (field.schema().isNullable() ? "?" : ""))
          .containsExactly("id", "product?", "ts?");
    }
  }

  @Test
  void keysTimestampsPartitionsAndSubjectAreAsConfigured() throws Exception {
    JobSpec job =
        JOB.with("sink: {key: [id], timestamp: ts, partitions: 5, subject: joined.Order}");
    String[] orders = IntStream.range(0, 30).mapToObj(n -> n + ", 1, @" + n).toArray(String[]::new);
    try (BrokerEngine engine = run(job, 0, orders)) {
      assertThat(cluster.partitions(engine.sinkTopic())).hasSize(5);
      assertThat(engine.output())
          .hasSize(30)
          .allSatisfy(
              record -> {
                List<String> cells = Cells.split(engine.wire().decode(record.value()));
                assertThat(record.key()).asString(UTF_8).isEqualTo(cells.get(0));
                assertThat(record.timestamp())
                    .isEqualTo(Cells.instant(cells.get(2)).toEpochMilli());
                assertThat(record.partition())
                    .isEqualTo(Utils.toPositive(Utils.murmur2(record.key())) % 5);
              });
      assertThat(new ConfluentRegistry(cluster.registryUrl()).client().getAllSubjects())
          .contains("joined.Order")
          .doesNotContain(engine.sinkTopic() + "-value");
    }
  }

  @Test
  void byDefaultItHasThePartitionsOfTheLargestSource() {
    SourceSpec products =
        new SourceSpec("products", Lookup.PRODUCTS.columns(), 2, Lookup.PRODUCTS.settings());
    try (BrokerEngine engine = run(JobSpec.bounded(JOB.query(), ORDERS, products), 0, "7, 1, @5")) {
      assertThat(cluster.partitions(engine.sinkTopic())).hasSize(ORDERS.partitions());
    }
  }

  @Test
  void aKeyInKafkasOwnFormat() {
    try (BrokerEngine engine =
        run(JOB.with("sink: {key: [id], key_format: kafka}"), 0, "7, 1, @5")) {
      assertThat(engine.output().get(0).key()).containsExactly(0, 0, 0, 7);
    }
  }

  @Test
  void aKeyOfSeveralColumnsIsJson() {
    try (BrokerEngine engine = run(JOB.with("sink: {key: [id, product]}"), 0, "7, 1, @5")) {
      assertThat(engine.output().get(0).key())
          .asString(UTF_8)
          .isEqualTo("{\"id\":7,\"product\":1}");
    }
  }

  @Test
  void aKeyInAvro() {
    JobSpec job = JOB.with("sink: {key: [id, product], key_format: avro}");
    try (BrokerEngine engine = run(job, 0, "7, 1, @5")) {
      assertThat(engine.wire().decode(engine.output().get(0).key())).isEqualTo("7, 1");
    }
  }

  @Test
  void aTimestampThatTheBrokerWouldRefuseIsADeadLetter() {
    JobSpec job = JOB.with("sink: {timestamp: ts}");
    try (BrokerEngine engine = run(job, 3, "7, 1, 2200-01-01T00:00:00", "8, 1, @5")) {
      assertThat(engine.rows()).containsExactly("8, 1, @5");
      assertThat(engine.deadLetters()).singleElement().asString().contains("orders/0#0");
    }
  }

  private static BrokerEngine run(JobSpec job, int status, String... orders) {
    BrokerEngine engine = new BrokerEngine(job);
    engine.write(Lookup.PRODUCTS.row(0, "1, tea"));
    engine.write(Stream.of(orders).map(cells -> ORDERS.row(0, cells)).toList());
    engine.execute("run", "--bounded").assertStatus(status);
    return engine;
  }
}
