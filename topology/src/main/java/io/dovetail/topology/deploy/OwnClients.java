package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.topology.streams.ClientSettings;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes the clients that work beside Kafka Streams' own, from the job's properties. */
final class OwnClients {
  private OwnClients() {}

  static Admin admin(Job job) {
    return new BrokerErrors(job).connect(() -> Admin.create(ClientSettings.of(job).admin()));
  }

  /** A reader of committed records, outside any group. The tuning overrides the job's. */
  static KafkaConsumer<byte[], byte[]> consumer(Job job, Map<String, Object> tuning) {
    Map<String, Object> settings = new HashMap<>(ClientSettings.of(job).consumer());
    settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
    settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    settings.put(ConsumerConfig.FETCH_MIN_BYTES_CONFIG, 1);
    settings.putAll(tuning);
    var bytes = new ByteArrayDeserializer();
    return new BrokerErrors(job).connect(() -> new KafkaConsumer<>(settings, bytes, bytes));
  }

  /** A consumer that fetches little and waits little, for reading a few records here and there. */
  static KafkaConsumer<byte[], byte[]> peekingConsumer(Job job) {
    return consumer(
        job,
        Map.of(
            ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 64 << 10,
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10,
            ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 100));
  }

  /** The settings are all that it gets. */
  static Producer<byte[], byte[]> producer(Job job, Map<String, Object> settings) {
    var bytes = new ByteArraySerializer();
    return new BrokerErrors(job).connect(() -> new KafkaProducer<>(settings, bytes, bytes));
  }
}
