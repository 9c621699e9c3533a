package io.dovetail.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.acceptance.data.Event;
import io.dovetail.acceptance.data.JobSpec;
import io.dovetail.acceptance.data.SourceSpec;
import io.dovetail.acceptance.engine.BrokerEngine;
import io.dovetail.acceptance.engine.Cluster;
import io.dovetail.acceptance.engine.JobProcess;
import io.dovetail.acceptance.engine.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens to a job's topics and files behind its back. */
class MishapsTest {
  private static final SourceSpec ORDERS =
      SourceSpec.of("orders", "id int not null, product int", 1, "");
  private static final SourceSpec PRODUCTS =
      SourceSpec.of("products", "id int not null, name text", 1, "key: [id]");

  private final Cluster cluster = Cluster.shared();

  private static JobSpec job(String strategy) {
    return JobSpec.live(
        "SELECT /*+ %s(p) */ o.id, p.name FROM orders o JOIN products p ON p.id = o.product"
            .formatted(strategy),
        ORDERS,
        PRODUCTS);
  }

  private static BrokerEngine afterOneOrder(JobSpec job) {
    BrokerEngine engine = new BrokerEngine(job);
    engine.write(PRODUCTS.row(0, "1, tea"), ORDERS.row(0, "100, 1"));
    engine.start();
    engine.awaitRows("100, tea");
    engine.stop();
    return engine;
  }

  /**
   * With fresh metadata Kafka Streams sees the new partitions first, and otherwise the job does.
   */
  @ParameterizedTest
  @ValueSource(ints = {100, 300_000})
  void addedPartitionsStopTheJobUntilItIsReset(int metadataMillis) {
    JobSpec job =
        job("SHUFFLE_HASH")
            .with(
                "kafka: {session.timeout.ms: 4000, metadata.max.age.ms: %d}"
                    .formatted(metadataMillis));
    try (BrokerEngine engine = new BrokerEngine(job)) {
      engine.write(PRODUCTS.row(0, "1, tea"), ORDERS.row(0, "100, 1"));
      try (JobProcess process = engine.spawn()) {
        process.await("a row", () -> !engine.output().isEmpty());
        NewPartitions two = NewPartitions.increaseTo(2);
        var more = Map.of(engine.topic(ORDERS), two, engine.topic(PRODUCTS), two);
        Cluster.get(cluster.admin().createPartitions(more).all());
        engine.write(PRODUCTS.row(1, "1, coffee"), ORDERS.row(1, "101, 1"));

        assertThat(process.awaitExit().assertStatus(1).err()).contains("partitions", "reset");
      }
      engine.execute("run").assertFailed(2, "partitions", "reset");
      assertThat(engine.rows()).containsExactly("100, tea");

      // An instance that failed counts as running until its session has timed out.
      engine.await("the reset", () -> engine.execute("reset", "--yes").status() == 0);
      engine.start();
      engine.awaitRows("100, tea", "100, coffee", "101, coffee");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"orders", "products"})
  void retentionOfUnreadInputStopsTheJob(String source) {
    try (BrokerEngine engine = afterOneOrder(job("SHUFFLE_HASH"))) {
      engine.write(PRODUCTS.row(0, "2, jam"), PRODUCTS.row(0, "3, egg"));
      engine.write(ORDERS.row(0, "101, 2"), ORDERS.row(0, "102, 3"));
      String topic = JobSpec.topic(engine.name(), source);
      new Offsets(cluster, engine).deleteBefore(Map.of(new TopicPartition(topic, 0), 2L));

      assertThat(engine.execute("run").assertStatus(1).err())
          .contains(topic, "offset 1", "retention", "reset");
      assertThat(engine.rows()).containsExactly("100, tea");
    }
  }

  @Test
  void sigtermHalfwayThroughABroadcastTableKeepsWhatWasLoaded() {
    int half = 20_000;
    List<Event> products =
        IntStream.range(0, 2 * half).mapToObj(id -> PRODUCTS.row(0, id + ", p" + id)).toList();
    try (BrokerEngine engine = new BrokerEngine(job("BROADCAST"));
        var slow =
            cluster.producer(
                Map.of(
                    "transactional.id",
                    engine.name() + "-slow",
                    "transaction.timeout.ms",
                    600_000))) {
      Offsets offsets = new Offsets(cluster, engine);
      engine.write(products.subList(0, half));
      engine.write(ORDERS.row(0, "100, 0"), ORDERS.row(0, "101, " + (2 * half - 1)));
      // The load cannot end while this is open, however fast the machine is.
      slow.initTransactions();
      slow.beginTransaction();
      products.subList(half, 2 * half).stream()
          .map(product -> slow.send(engine.wire().encode(product)))
          .toList()
          .forEach(Cluster::get);
      try (JobProcess process = engine.spawn()) {
        process.await("some of the table", () -> offsets.read(PRODUCTS) > 0);
        process.await("progress", () -> process.errors().contains("Loading tables: "));
        process.terminate().assertStatus(0);
      }
      assertThat(engine.output()).isEmpty();

      // A load that began again would now lack product 0.
      offsets.deleteBefore(offsets.committed(PRODUCTS));
      slow.commitTransaction();
      engine.start();
      engine.awaitRows("100, p0", "101, p" + (2 * half - 1));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {".*\\.sst", "MANIFEST.*", "kafka-streams-process-metadata|member-id"})
  void spoiltStateIsRebuiltOrStopsTheJobWithARemedy(String files) throws IOException {
    try (BrokerEngine engine = afterOneOrder(job("SHUFFLE_HASH"))) {
      spoil(engine.stateDirectory(), files);
      engine.write(ORDERS.row(0, "101, 1"));
      try (JobProcess process = engine.spawn()) {
        Patience.await(
            "a row or a stop",
            () -> !process.isAlive() || engine.output().size() > 1,
            process::errors);
        if (!process.isAlive()) {
          assertThat(process.awaitExit().assertStatus(1).err())
              .contains(engine.stateDirectory().toString(), "remove")
              .doesNotContain("\tat ");
          engine.wipeLocalState();
          engine.start();
        }
        engine.awaitRows("100, tea", "101, tea");
      }
    }
  }

  private static void spoil(Path directory, String names) throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      List<Path> files = all.filter(file -> file.getFileName().toString().matches(names)).toList();
      assertThat(files).isNotEmpty();
      for (Path file : files) {
        byte[] noise = new byte[(int) Files.size(file)];
        new SplittableRandom(1).nextBytes(noise);
        Files.write(file, noise);
      }
    }
  }
}
