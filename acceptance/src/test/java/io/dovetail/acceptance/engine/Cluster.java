package io.dovetail.acceptance.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.acceptance.data.Yaml;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A broker and a registry, which jobs see as external ones. */
public final class Cluster implements AutoCloseable {
  private static final class Shared {
    static final Cluster INSTANCE = new Cluster();

    static {
      Runtime.getRuntime().addShutdownHook(new Thread(INSTANCE::close));
    }
  }

  private final Scratch data = new Scratch();
  private final Function<Path, Servers> starter;
  private final Admin admin;
  private final Producer<byte[], byte[]> producer;
  private volatile Servers servers;

  public Cluster() {
    this(Map.of());
  }

  public Cluster(Map<String, String> brokerSettings) {
    this(data -> Servers.inThisProcess(data, brokerSettings));
  }

  private Cluster(Function<Path, Servers> starter) {
    this.starter = starter;
    servers = starter.apply(data.resolve("cluster"));
    admin = Admin.create(clientSettings(Map.of()));
    producer = producer(Map.of());
  }

  /** One whose outages start with SIGKILL. */
  public static Cluster inOwnProcess() {
    return new Cluster(Servers::inOwnProcess);
  }

  /** The one that serves every test that leaves its broker running. */
  public static Cluster shared() {
    return Shared.INSTANCE;
  }

  /** Stops the broker and the registry, and starts them again at the same addresses. */
  public void outage(Duration length) {
    String brokers = brokers();
    servers.stop().run();
    // If it does not start again, closing must not hide why.
    servers = new Servers(brokers, registryUrl(), () -> {});
    Patience.pass(length);
    servers = starter.apply(data.resolve("cluster"));
    assertThat(brokers()).isEqualTo(brokers);
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
    admin.close(Duration.ZERO);
    servers.stop().run();
    data.close();
  }

  public String brokers() {
    return servers.brokers();
  }

  public String registryUrl() {
    return servers.registryUrl();
  }

  public Admin admin() {
    return admin;
  }

  public Producer<byte[], byte[]> producer(Map<String, Object> settings) {
    return new KafkaProducer<>(
        // With more in flight, a new partition's first batches can be refused as out of order.
        clientSettings(Yaml.merge(Map.of("max.in.flight.requests.per.connection", 1), settings)),
        new ByteArraySerializer(),
        new ByteArraySerializer());
  }

  private Map<String, Object> clientSettings(Map<String, Object> more) {
    return Yaml.merge(Map.of("bootstrap.servers", brokers()), more);
  }

  /** Returns once the broker knows them, which is a moment after the controller does. */
  public void create(List<NewTopic> topics) {
    get(admin.createTopics(topics).all());
    List<String> names = topics.stream().map(NewTopic::name).toList();
    Patience.await("new topics", () -> topics("").containsAll(names), () -> names);
  }

  public static NewTopic topic(String name, int partitions) {
    return new NewTopic(name, partitions, (short) 1);
  }

  public void configure(String topic, String setting, String value) {
    var change = new AlterConfigOp(new ConfigEntry(setting, value), AlterConfigOp.OpType.SET);
    get(admin.incrementalAlterConfigs(Map.of(resource(topic), List.of(change))).all());
  }

  public String setting(String topic, String setting) {
    ConfigResource resource = resource(topic);
    return get(admin.describeConfigs(List.of(resource)).all()).get(resource).get(setting).value();
  }

  private static ConfigResource resource(String topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic);
  }

  public List<String> topics(String prefix) {
    return get(admin.listTopics().names()).stream()
        .filter(name -> name.startsWith(prefix))
        .sorted()
        .toList();
  }

  public List<TopicPartition> partitions(String topic) {
    return get(admin.describeTopics(List.of(topic)).allTopicNames())
        .get(topic)
        .partitions()
        .stream()
        .map(partition -> new TopicPartition(topic, partition.partition()))
        .toList();
  }

  /** Returns once the broker has acknowledged them all. */
  public void send(List<ProducerRecord<byte[], byte[]>> records) {
    records.stream().map(producer::send).toList().forEach(Cluster::get);
  }

  /** The committed records of a topic; none if it does not exist. */
  public List<ProducerRecord<byte[], byte[]>> read(String topic) {
    if (!topics(topic).contains(topic)) {
      return List.of();
    }
    try (var consumer = committedReader(topic)) {
      Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
      List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
      while (ends.keySet().stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(50))) {
          records.add(
              new ProducerRecord<>(
                  topic,
                  record.partition(),
                  record.timestamp(),
                  record.key(),
                  record.value(),
                  record.headers()));
        }
      }
      return records;
    }
  }

  public KafkaConsumer<byte[], byte[]> committedReader(String topic) {
    Map<String, Object> settings =
        Map.of(
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest",
            "fetch.max.wait.ms",
            20,
            "enable.metrics.push",
            false);
    var consumer =
        new KafkaConsumer<>(
            clientSettings(settings), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    consumer.assign(partitions(topic));
    return consumer;
  }

  public static <T> T get(Future<T> future) {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
