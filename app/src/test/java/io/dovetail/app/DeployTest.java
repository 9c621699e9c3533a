package io.dovetail.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dovetail.app.embedded.EmbeddedCluster;
import io.dovetail.app.embedded.Samples;
import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.serdes.registry.RestRegistry;
import io.dovetail.topology.deploy.Background;
import io.dovetail.topology.deploy.Deployed;
import io.dovetail.topology.deploy.Deployer;
import io.dovetail.topology.deploy.LocalState;
import io.dovetail.topology.layout.Deployment;
import io.dovetail.topology.layout.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/** Pinning, refusing and resetting, on a broker that the jobs take for an external one. */
class DeployTest {
  private static final AtomicInteger JOBS = new AtomicInteger(100);
  private static EmbeddedCluster cluster;
  private static Admin admin;

  @TempDir Path dir;
  private Shop shop;

  @BeforeAll
  static void startCluster(@TempDir Path data) {
    cluster = EmbeddedCluster.start(data);
    admin = Admin.create(Map.of("bootstrap.servers", cluster.bootstrapServers()));
  }

  @AfterAll
  static void stopCluster() {
    admin.close();
    cluster.close();
  }

  @BeforeEach
  void fillTopics() throws IOException {
    String endpoints =
        "kafka: {bootstrap.servers: '%s'}\nregistry: {schema.registry.url: '%s'}\n"
            .formatted(cluster.bootstrapServers(), cluster.registryUrl());
    shop = new Shop(dir, "shop" + JOBS.incrementAndGet(), endpoints);
    Samples.fill(shop.job());
  }

  private Deployment deploy(boolean bounded) {
    return Deployer.deploy(shop.job(), bounded, null).deployment();
  }

  /** The job's topics, less its name. */
  private List<String> topics() throws Exception {
    return admin.listTopics().names().get().stream()
        .filter(topic -> topic.startsWith(shop.name()))
        .map(topic -> topic.substring(shop.name().length()))
        .toList();
  }

  private void create(NewTopic topic) throws Exception {
    admin.createTopics(List.of(topic)).all().get();
    await().until(() -> admin.listTopics().names().get().contains(topic.name()));
  }

  private void assertRefused(String... parts) {
    assertThatThrownBy(() -> deploy(false))
        .isInstanceOf(JobException.class)
        .hasMessageContainingAll(parts);
  }

  @Test
  void laterRunsKeepThePlanThroughHarmlessChanges() {
    Deployment first = deploy(false);
    shop.edit("sink:", "planner: {broadcast_threshold: -1}\nsink:").edit("wait: 1s", "wait: 9s");
    assertThat(deploy(false)).isEqualTo(first);
    shop.edit("SELECT", "-- a comment\n  select");
    assertThat(deploy(false)).isEqualTo(first);
  }

  @Test
  void aChangeAfterTheLastJoinRunsOnTheSameState() {
    Deployment first = deploy(false);
    shop.edit("u.name", "UPPER(u.name) AS name");
    Deployment changed = deploy(false);
    assertThat(changed.generation()).isEqualTo(first.generation());
    assertThat(changed.plan().joins()).isEqualTo(first.plan().joins());
    assertThat(changed.plan().root().toString()).contains("UPPER");
  }

  @Test
  void anInterruptedBoundedRunKeepsItsQuery() {
    deploy(true);
    shop.edit("u.name", "UPPER(u.name) AS name");
    assertThatThrownBy(() -> deploy(true)).hasMessageContaining("another query's");
  }

  @Test
  void explainAndTuneChangeNothing() throws Exception {
    Set<String> before = admin.listTopics(new ListTopicsOptions().listInternal(true)).names().get();
    JsonNode plan = json("explain");
    assertThat(plan.at("/joins/0/id").asText()).isEqualTo("j1");
    assertThat(plan.at("/joins/0/type").asText()).isEqualTo("inner");
    assertThat(plan.at("/joins/0/strategy").asText()).isEqualTo("broadcast");
    assertThat(plan.at("/joins/0/master")).hasToString("[\"u\"]");
    assertThat(plan.at("/joins/0/detail")).hasToString("[\"o\"]");
    assertThat(plan.at("/joins/0/rows").asInt()).isEqualTo(2);
    assertThat(plan.at("/sources/1/name").asText()).isEqualTo("users");
    assertThat(plan.at("/sources/1/rows").asInt()).isEqualTo(2);
    assertThat(plan.at("/sources/1/bytes").asInt()).isEqualTo(7);
    assertThat(plan.at("/state/exists").asBoolean(true)).isFalse();
    assertThat(json("tune").get("recommendations")).isEmpty();
    assertThat(admin.listTopics(new ListTopicsOptions().listInternal(true)).names().get())
        .isEqualTo(before);
    assertThat(RestRegistry.of(shop.job()).latest(shop.job().sink().subject())).isEmpty();

    deploy(false);
    assertThat(admin.listTopics().names().get())
        .containsAll(plan.get("internal_topics").valueStream().map(JsonNode::asText).toList());
  }

  @Test
  void explainShowsThePinnedPlanAndWhetherTheStateFits() throws IOException {
    deploy(false);
    shop.edit("sink:", "planner: {broadcast_threshold: -1}\nsink:");
    assertThat(shop.command("explain").out()).contains("j1, inner join by broadcast", "It fits.");
    assertThat(shop.command("tune").out()).contains("planner:\n  broadcast_threshold: 1MB\n");
    shop.edit("= o.user_id", "= o.order_id");
    JsonNode changed = json("explain");
    assertThat(changed.at("/joins/0/strategy").asText()).isEqualTo("shuffle-hash");
    assertThat(changed.at("/state/fits").asBoolean(true)).isFalse();
    assertThat(changed.at("/state/message").asText()).contains("the key of j1", "dovetail reset");
  }

  @Test
  void estimatesAMuchUpdatedTableFromASample() throws IOException {
    Files.writeString(
        dir.resolve("users.csv"),
        IntStream.range(0, 30_000)
            .mapToObj(i -> i % 500 + ",user" + (10_000 + i))
            .collect(Collectors.joining("\n", "user_id,name\n", "\n")));
    Samples.fill(shop.job());
    shop.edit("sink:", "planner: {broadcast_threshold: 20KB}\nsink:");
    JsonNode plan = json("explain");
    assertThat(plan.at("/sources/1/rows").asInt()).isBetween(450, 550);
    assertThat(plan.at("/sources/1/sampled_records").asInt()).isLessThan(5_000);
    assertThat(deploy(false).plan().joins().get(0).reason())
        .isEqualTo(plan.at("/joins/0/reason").asText())
        .contains(", under the broadcast_threshold");
  }

  private JsonNode json(String command) throws IOException {
    Shop.Outcome outcome = shop.command(command, "--json");
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return new ObjectMapper().readTree(outcome.out());
  }

  @Test
  void instancesThatStartTogetherAgree() {
    Job job = shop.job();
    List<Future<Deployment>> instances =
        IntStream.range(0, 4)
            .mapToObj(i -> Background.start(() -> Deployer.deploy(job, false, null).deployment()))
            .toList();
    assertThat(instances.stream().map(Background::await).distinct()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          u.name           | u.name, o.total               | what is kept of orders into j1 was [o.order_id, o.user_id] and is now
          u.name           | u.name, u.user_id             | what is kept of users for j1 was [u.name] and is now
          = o.user_id      | = o.order_id                  | the key of j1 was o.user_id = u.user_id and is now o.order_id = u.user_id
          .out}            | .out2}                        | sink.topic was
          .out}            | .out, key: name}              | sink.key was [] and is now [name]
          sink:            | runtime: {partitions: 7}~sink: | runtime.partitions was
          """)
  void refusesAChangeThatStateDependsOn(String from, String to, String message) {
    deploy(false);
    shop.edit(from, to.replace('~', '\n'));
    assertRefused("job.yaml:", message, "dovetail reset", "new name");
  }

  @Test
  void refusesAnotherKeyFormat() {
    shop.edit(".out}", ".out, key: name}");
    deploy(false);
    shop.edit("key: name}", "key: name, key_format: json}");
    assertRefused("sink.key_format was string and is now json", "dovetail reset");
  }

  @ParameterizedTest
  @CsvSource({"u.seen, false", "u.name, true"})
  void aTableOfJsonIsRefusedAnotherTimezoneIfItsTimesAreStored(String column, boolean runs) {
    shop.edit("u.name", column)
        .edit(
            "wait: 1s",
            "wait: 1s, format: json, columns: {user_id: INT, name: TEXT, seen: TIMESTAMP}");
    Deployment first = deploy(false);
    shop.edit("wait: 1s", "wait: 1s, timezone: Europe/Berlin");
    if (runs) {
      assertThat(deploy(false)).isEqualTo(first);
    } else {
      assertRefused("timezone was", "Europe/Berlin", "times that it holds of users");
    }
  }

  @Test
  void aTableIsRefusedAnotherKeyFormatOnlyIfItReadsColumnsByIt() {
    shop.edit("wait: 1s", "wait: 1s, key_format: string");
    Deployment first = deploy(false);
    shop.edit("key_format: string", "key_format: json");
    assertThat(deploy(false)).isEqualTo(first);

    shop.edit("name: " + shop.name(), "name: " + shop.name() + "keys")
        .edit("key: [user_id]", "key: [code]")
        .edit("key_format: json", "key_format: string")
        .edit("u.user_id = o.user_id", "u.code = CAST(o.user_id AS VARCHAR)");
    deploy(false);
    shop.edit("key_format: string", "key_format: json");
    assertRefused("sources.users.key_format was string and is now json");
  }

  @Test
  void namesAColumnThatThePinnedSchemaLacks() throws IOException {
    deploy(false);
    Files.writeString(
        dir.resolve("users.jsonl"), "{\"user_id\": 1, \"name\": \"Ann\", \"city\": \"Oslo\"}\n");
    shop.edit("users.csv", "users.jsonl").edit("u.name", "u.name, u.city");
    Samples.fill(shop.job());
    assertRefused("in the schemas that it keeps from that run, u has no column city.");
  }

  @Test
  void namesTheSourcesThatAQueryHasGainedOrLost() {
    deploy(false);
    shop.edit(", u.name", "").edit(" JOIN users u ON u.user_id = o.user_id", "");
    assertRefused("its sources were [orders, users] and are now [orders]");
  }

  @Test
  void checksASinkTimestampThatIsAddedLater() {
    shop.edit("u.name", "u.name, o._timestamp AS placed");
    deploy(false);
    shop.edit(".out}", ".out, timestamp: name}");
    assertRefused("the sink's timestamp name is TEXT, not a time");
    shop.edit("timestamp: name}", "timestamp: placed}");
    assertThat(deploy(false).plan().output()).hasSize(3);
  }

  @Test
  void reportsAMistakeRatherThanAdvisingAReset() {
    deploy(false);
    shop.edit("u.name", "u.nmae");
    assertThatThrownBy(() -> deploy(false))
        .hasMessageContaining("nmae")
        .hasMessageNotContaining("reset");
  }

  @Test
  void refusesASourceThatGainedPartitions() throws Exception {
    deploy(false);
    String orders = shop.name() + ".orders";
    admin.createPartitions(Map.of(orders, NewPartitions.increaseTo(11))).all().get();
    await().untilAsserted(() -> assertRefused("job.yaml:3", "has 11 partitions", "dovetail reset"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .orders,      | .ordres,                       | Did you mean
          .orders,      | .orders, subject: none,        | none
          u.name        | u.nmae                         | nmae
          .out}         | .out, key: absent}             | absent
          kafka: {      | kafka: {replication.factor: 3, | replication.factor
          kafka: {      | kafka: {num.stream.threads: x, | num.stream.threads
          """)
  void aRefusedJobLeavesNothingBehind(String from, String to, String message) throws Exception {
    Shop.Outcome outcome = shop.edit(from, to).command("run", "--bounded");
    assertThat(outcome.status()).isIn(1, 2);
    assertThat(outcome.err()).contains("job.yaml:", message).doesNotContain("\tat ");
    assertThat(topics()).containsExactlyInAnyOrder(".orders", ".users");
  }

  @ParameterizedTest
  @CsvSource({"earliest, 3", "latest, 0", "2001-01-01T00:00:00Z, 3", "2999-01-01T00:00:00Z, 0"})
  void aBoundedRunReadsFromItsStartToThePresentEnd(String start, long rows) {
    shop.edit(".orders,", ".orders, start: " + start + ",");
    Deployment.Input orders = deploy(true).input(shop.name() + ".orders");
    assertThat(sum(orders.end())).isEqualTo(3);
    assertThat(sum(orders.start())).isEqualTo(3 - rows);
  }

  private static long sum(List<Long> offsets) {
    return offsets.stream().mapToLong(offset -> offset).sum();
  }

  @Test
  void aFinishedBoundedRunIsRefusedUntilReset() {
    Deployment live = deploy(false);
    Deployed bounded = Deployer.deploy(shop.job(), true, null);
    assertThat(deploy(true)).isEqualTo(bounded.deployment());
    bounded.markFinished();
    assertThatThrownBy(() -> deploy(true))
        .hasMessageContainingAll("has finished", "dovetail reset");
    assertThat(deploy(false)).isEqualTo(live);
    assertThat(shop.command("reset", "--yes").status()).isZero();
    assertThat(deploy(true).generation()).isNotEqualTo(bounded.deployment().generation());
  }

  @Test
  void resetRemovesExactlyTheJobsOwn() throws Exception {
    create(new NewTopic(shop.name() + "-other-changelog", 1, (short) 1));
    deploy(true);
    Path state;
    try (LocalState slot = LocalState.claim(shop.job(), deploy(false))) {
      state = Files.createDirectory(slot.directory());
      assertThat(shop.command("reset", "--yes").err()).contains("is running");
    }
    assertThat(shop.command("reset").status()).isEqualTo(2);
    assertThat(topics()).contains("-plan", "-bounded-plan");
    assertThat(shop.command("reset", "--yes").status()).isZero();
    assertThat(topics())
        .containsExactlyInAnyOrder(
            ".orders", ".users", ".out", "-dead-letters", "-other-changelog");
    assertThat(state).doesNotExist();
  }

  @Test
  void resetListsWhatItWouldRemoveAndWaitsForAYes() throws Exception {
    deploy(false);

    for (String no : Arrays.asList("", "n", "yesterday", null)) {
      Shop.Outcome declined = shop.answering(no, "reset");
      assertThat(declined.status()).isEqualTo(1);
      assertThat(declined.err()).contains(shop.name() + "-plan", "Nothing was removed");
    }
    assertThat(topics()).contains("-plan");

    assertThat(shop.answering("Y", "reset").status()).isZero();
    assertThat(topics()).doesNotContain("-plan");
  }

  @Test
  void aSampleFillsNoTopicOfAnExternalBroker() throws Exception {
    shop.edit(".orders,", ".absent,");

    for (String command : List.of("run", "explain", "tune")) {
      Shop.Outcome outcome = shop.command(command);
      assertThat(outcome.status()).isEqualTo(2);
      assertThat(outcome.err()).contains(".absent of source orders does not exist");
    }
    assertThat(topics()).containsExactlyInAnyOrder(".orders", ".users");
  }

  @Test
  void tuneGivesEachSettingAValueAndEvidence() throws IOException {
    shop.edit("sink:", "planner: {broadcast_threshold: -1}\nsink:");

    JsonNode advice = json("tune").at("/recommendations/0");

    assertThat(advice.path("setting").asText()).isEqualTo("planner.broadcast_threshold");
    assertThat(advice.path("value").asText()).isEqualTo("1MB");
    assertThat(advice.path("evidence").asText()).contains("users");
  }

  @Test
  void leavesAStrangersTopicAlone() throws Exception {
    create(
        new NewTopic(shop.name() + "-plan", 1, (short) 1)
            .configs(Map.of("retention.ms", "86400000")));
    assertRefused("another name", shop.name() + "-plan");
    assertThat(shop.command("reset", "--yes").out()).contains("no state");
    assertThat(topics()).contains("-plan");
  }

  @Test
  void doesNotTakeAnotherJobsBoundedRunForItsOwn() {
    deploy(true);
    shop.edit("name: " + shop.name(), "name: " + shop.name() + "-bounded");
    assertRefused("another name");
    assertThat(shop.command("reset", "--yes").out()).contains("no state");
  }

  @Test
  void refusesToRunOnHalfItsState() throws Exception {
    Deployment deployment = deploy(false);
    admin
        .alterConsumerGroupOffsets(
            shop.name(),
            Map.of(new TopicPartition(shop.name() + ".orders", 0), new OffsetAndMetadata(1)))
        .all()
        .get();
    String internal = Layout.of(shop.job(), deployment).internalTopics().get(0).name();
    admin.deleteTopics(List.of(internal)).all().get();
    await().untilAsserted(() -> assertRefused(internal, "was deleted"));
  }

  @Test
  void refusesACompactedSinkWithNoKey() throws Exception {
    create(
        new NewTopic(shop.name() + ".out", 1, (short) 1)
            .configs(Map.of("cleanup.policy", "compact", "max.message.bytes", "5000")));
    assertRefused("is compacted");
    shop.edit(".out}", ".out, key: order_id}");
    assertThat(Deployer.deploy(shop.job(), false, null).limits().recordBytes()).isEqualTo(5000);
  }

  @ParameterizedTest
  @CsvSource({"compact, 0", "delete, 1", "'compact,delete', 1"})
  void warnsOfASinkThatWouldLoseATablesRows(String policy, int warnings) throws Exception {
    create(
        new NewTopic(shop.name() + ".out", 1, (short) 1)
            .configs(Map.of("cleanup.policy", policy, "retention.ms", "3600000")));
    shop.edit("sample: orders.csv", "sample: orders.csv, key: [order_id]");
    assertThat(warningsOfDeploying())
        .filteredOn(warning -> warning.contains("cleanup.policy to compact"))
        .hasSize(warnings);
  }

  @Test
  void warnsOfAShortTopicInAnotherFormat() {
    Samples.fill(shop.job());
    shop.edit(
        ", sample: users.csv",
        ", format: json, key_format: string, columns: {user_id: INT, name: TEXT}");
    assertThat(warningsOfDeploying()).singleElement().asString().contains("can be read as json");
  }

  private List<String> warningsOfDeploying() {
    Logger logger = (Logger) LoggerFactory.getLogger(Deployer.class.getPackageName());
    ListAppender<ILoggingEvent> logged = new ListAppender<>();
    logged.start();
    logger.addAppender(logged);
    try {
      deploy(false);
    } finally {
      logger.detachAppender(logged);
    }
    return logged.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
  }

  @Test
  void explainNamesASubjectOnlyWhereTheSinkHasOne() {
    assertThat(shop.command("explain").out()).contains(".out, under the subject");
    shop.edit(".out}", ".out, format: json}");
    assertThat(shop.command("explain").out()).contains(".out, as json:");
  }

  @Test
  void changeEventsReadAsRowsAreToldTheirFormat() {
    shop.edit(
        "wait: 1s",
        "wait: 1s, format: json, columns: {user_id: INT, before: JSON, after: JSON, op: TEXT}");
    assertRefused("u has no column name", "set the source's format to debezium-avro");
  }

  @Test
  void instancesGetSlotsOfTheirOwnAndOldGenerationsGo() throws IOException {
    Deployment deployment = deploy(false);
    LocalState first = LocalState.claim(shop.job(), deployment);
    assertThat(
            PosixFilePermissions.toString(Files.getPosixFilePermissions(dir.resolve(".dovetail"))))
        .isEqualTo("rwx------");
    Path stale =
        Files.createDirectories(
            dir.resolve(".dovetail/state/" + shop.name() + "/" + UUID.randomUUID() + "/0"));
    try (LocalState second = LocalState.claim(shop.job(), deployment)) {
      assertThat(second.directory()).endsWithRaw(Path.of(deployment.generation(), "1"));
      assertThat(stale.getParent()).doesNotExist();
      first.close();
      try (LocalState restarted = LocalState.claim(shop.job(), deployment)) {
        assertThat(restarted.directory()).isEqualTo(first.directory());
      }
    }
  }
}
