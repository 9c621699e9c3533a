package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.topology.layout.InternalTopic;
import io.dovetail.topology.streams.ClientSettings;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;

/**
 * The topic where a run's plan is pinned. It has one partition and never expires, and its first
 * record is the plan, so instances that propose plans at once all end with the same one. Later
 * records are the losing proposals, and marks of how the run has fared, told apart by their keys.
 */
final class PlanTopic {
  /** How far a run has come; each but the first is the key of a record. */
  enum Stage {
    PINNED,
    FINISHED,
    RESETTING
  }

  /** What the topic holds. */
  record Stored(Pin pin, Stage stage) {}

  private static final String BOUNDED = "-bounded";
  private static final String TO_FILE = "-export";
  private static final int MAX_PLAN_BYTES = 8 << 20;
  private static final int MAX_RECORDS = 10_000;
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Job job;
  private final String applicationId;

  /** A run to a file is apart from one to a topic, which must remember that it has finished. */
  PlanTopic(Job job, boolean bounded) {
    this(job, !bounded ? "" : job.sink().isTopic() ? BOUNDED : TO_FILE);
  }

  private PlanTopic(Job job, String suffix) {
    this.job = job;
    applicationId = job.name() + suffix;
  }

  /** Of every kind of run, whatever the job's sink is now. */
  static List<PlanTopic> all(Job job) {
    return Stream.of("", BOUNDED, TO_FILE).map(suffix -> new PlanTopic(job, suffix)).toList();
  }

  static PlanTopic ofRunToFile(Job job) {
    return new PlanTopic(job, TO_FILE);
  }

  String applicationId() {
    return applicationId;
  }

  String name() {
    return applicationId + "-plan";
  }

  InternalTopic topic() {
    return new InternalTopic(
        name(),
        1,
        Map.of(
            TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE,
            TopicConfig.RETENTION_MS_CONFIG, "-1",
            TopicConfig.RETENTION_BYTES_CONFIG, "-1"));
  }

  /** This job's plan; empty if there is none, or if the topic is somebody else's. */
  Optional<Stored> read(Cluster cluster, TopicReader reader) {
    return cluster.find(name()).flatMap(exists -> read(reader));
  }

  private Optional<Stored> read(TopicReader reader) {
    return reader.read(name(), List.of(0L), 1, PATIENCE).stream()
        .filter(first -> first.offset() == 0)
        .flatMap(first -> Pin.parse(name(), first.value()).stream())
        .filter(pin -> pin.job().equals(job.name()))
        .map(pin -> new Stored(pin, stage(reader)))
        .findFirst();
  }

  private Stage stage(TopicReader reader) {
    List<ConsumerRecord<byte[], byte[]>> later =
        reader.read(name(), List.of(1L), MAX_RECORDS, PATIENCE);
    return Stream.of(Stage.RESETTING, Stage.FINISHED)
        .filter(
            stage -> later.stream().anyMatch(record -> Arrays.equals(record.key(), keyOf(stage))))
        .findFirst()
        .orElse(Stage.PINNED);
  }

  /**
   * Whether a plan may be written: the topic is missing, or is empty and as this class makes it.
   */
  boolean isVacant(Cluster cluster) {
    TopicDescription topic = cluster.find(name()).orElse(null);
    return topic == null
        || (cluster.offsets(topic, OffsetSpec.latest()).equals(List.of(0L))
            && cluster.settings(name()).get(TopicConfig.RETENTION_MS_CONFIG).value().equals("-1"));
  }

  /** Offers a plan, and returns the one that came first. */
  Stored propose(Pin pin, Cluster cluster, TopicReader reader) {
    cluster.create(List.of(topic()));
    if (append(Stage.PINNED, pin.toJson()) == 0) {
      return new Stored(pin, Stage.PINNED);
    }
    return read(reader).orElseThrow(() -> taken("topic " + name()));
  }

  void mark(Stage stage) {
    append(stage, Instant.now().toString().getBytes(StandardCharsets.UTF_8));
  }

  private long append(Stage stage, byte[] value) {
    Map<String, Object> settings = new HashMap<>(ClientSettings.of(job).producer());
    settings.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
    settings.put(ProducerConfig.ACKS_CONFIG, "all");
    settings.put(ProducerConfig.LINGER_MS_CONFIG, 0);
    settings.put(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 20);
    settings.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "gzip");
    settings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, MAX_PLAN_BYTES);
    // A record written twice does no harm here, and a producer id takes time to get.
    settings.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false);
    Producer<byte[], byte[]> producer = OwnClients.producer(job, settings);
    try {
      return Background.await(producer.send(new ProducerRecord<>(name(), 0, keyOf(stage), value)))
          .offset();
    } catch (KafkaException e) {
      throw new BrokerErrors(job).explain("write to topic " + name(), e);
    } finally {
      producer.close(Duration.ZERO);
    }
  }

  private static byte[] keyOf(Stage stage) {
    return stage.name().toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8);
  }

  /** The error for something that the job needs for itself and did not make. */
  JobException taken(String what) {
    return new JobException(
        job.places().of("name"),
        "job %s needs %s for itself, and that is in use with no plan of this job behind it."
            .formatted(job.name(), what),
        "Give the job another name, or delete that if nothing else needs it.");
  }
}
