package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.JobException;
import io.dovetail.topology.layout.InternalTopic;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.streams.StreamsConfig;

/** The topics of a job's broker, as blocking calls that fail with errors for the user. */
final class Cluster implements AutoCloseable {
  /** For the first request of any command, so that a wrong address is reported soon. */
  private static final int REACH_TIMEOUT_MS = 12_000;

  private final Job job;
  private final Answers answers;
  private final Admin admin;

  Cluster(Job job) {
    this.job = job;
    answers = new Answers(new BrokerErrors(job));
    admin = OwnClients.admin(job);
  }

  /** Those of the topics that exist, by name. */
  Map<String, TopicDescription> describe(Collection<String> topics) {
    Map<String, TopicDescription> found = new TreeMap<>();
    admin
        .describeTopics(Set.copyOf(topics), new DescribeTopicsOptions().timeoutMs(REACH_TIMEOUT_MS))
        .topicNameValues()
        .forEach(
            (topic, answer) ->
                answers
                    .awaitUnless(
                        UnknownTopicOrPartitionException.class, "look up topic " + topic, answer)
                    .ifPresent(description -> found.put(topic, description)));
    return found;
  }

  Optional<TopicDescription> find(String topic) {
    return Optional.ofNullable(describe(List.of(topic)).get(topic));
  }

  Set<String> topicNames() {
    return answers.await("list topics", () -> admin.listTopics().names());
  }

  /** An offset for each partition, counting uncommitted records; -1 where no record fits. */
  List<Long> offsets(TopicDescription topic, OffsetSpec which) {
    List<TopicPartition> partitions =
        TopicReader.partitions(topic.name(), topic.partitions().size());
    var request =
        partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> which));
    var found =
        answers.await(
            "read the offsets of " + topic.name(), () -> admin.listOffsets(request).all());
    return partitions.stream()
        .map(partition -> Objects.requireNonNull(found.get(partition)).offset())
        .toList();
  }

  /** A topic's settings, the broker's defaults included. */
  Config settings(String topic) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    return Objects.requireNonNull(
        answers
            .await(
                "read the settings of " + topic,
                () -> admin.describeConfigs(List.of(resource)).all())
            .get(resource));
  }

  /** Fails as {@link #create} would, and creates nothing. */
  void checkCreatable(List<InternalTopic> topics) {
    create(topics, new CreateTopicsOptions().validateOnly(true));
  }

  /** Creates topics, or finds that another instance just has, and waits until they are visible. */
  void create(List<InternalTopic> topics) {
    create(topics, new CreateTopicsOptions());
    List<String> names = topics.stream().map(InternalTopic::name).toList();
    var unused =
        answers.await(
            "find the topics just created", () -> admin.describeTopics(names).allTopicNames());
  }

  private void create(List<InternalTopic> topics, CreateTopicsOptions options) {
    Optional<Short> replicas = replicationFactor();
    List<NewTopic> requests =
        topics.stream()
            .map(
                topic ->
                    new NewTopic(topic.name(), Optional.of(topic.partitions()), replicas)
                        .configs(topic.settings()))
            .toList();
    admin
        .createTopics(requests, options)
        .values()
        .forEach(
            (topic, answer) ->
                answers.awaitUnless(TopicExistsException.class, "create topic " + topic, answer));
  }

  private Optional<Short> replicationFactor() {
    try {
      return Optional.ofNullable(job.kafka().get(StreamsConfig.REPLICATION_FACTOR_CONFIG))
          .map(text -> Short.valueOf(text.strip()));
    } catch (NumberFormatException e) {
      throw new JobException(
          job.places().of("kafka", StreamsConfig.REPLICATION_FACTOR_CONFIG),
          "kafka.replication.factor is not a number of replicas.",
          "Write one such as 3, or remove it to take the broker's default.");
    }
  }

  /** Deletes those of the topics that exist, and waits until they are gone. */
  void delete(Collection<String> topics) {
    admin
        .deleteTopics(topics)
        .topicNameValues()
        .forEach(
            (topic, answer) ->
                answers.awaitUnless(
                    UnknownTopicOrPartitionException.class, "delete topic " + topic, answer));
    Answers.awaitChange(() -> describe(topics).isEmpty());
  }

  ConsumerGroup group(String id) {
    return new ConsumerGroup(id, admin, answers);
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
