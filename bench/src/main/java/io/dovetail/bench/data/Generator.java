package io.dovetail.bench.data;

import java.util.Arrays;
import java.util.Properties;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Fills input topics, unless an earlier run has left them whole. */
public record Generator(Endpoints endpoints, Topics topics) {
  public void ensure(Input input, Shop shop) {
    String topic = input.topic(shop);
    if (!isWhole(topic, input.ids(shop).count())) {
      fill(
          topic,
          shop.shape().partitions(),
          values(input, shop),
          input
              .rows(shop)
              .map(
                  row ->
                      new ProducerRecord<>(
                          topic, null, input.timestamp(row), input.recordKey(shop, row), row)));
    }
  }

  /** The Avro schema of a topic's values. */
  public static Schema written(Input input, Shop shop) {
    return shop.shape() == Shape.DEBEZIUM
        ? ChangeEvents.schema(input.schema())
        : input.schema(shop);
  }

  private Serializer<GenericRecord> values(Input input, Shop shop) {
    Schema written = written(input, shop);
    Serializer<GenericRecord> avro = new AvroSerde(endpoints, written).serializer();
    return switch (shop.shape()) {
      case JSON -> (topic, row) -> JsonRows.write(row);
      case DEBEZIUM ->
          (topic, row) ->
              avro.serialize(topic, ChangeEvents.insert(written, row, input.timestamp(row)));
      default -> avro;
    };
  }

  /** The topic's name must start with {@link Input#TOPIC_PREFIX}, and change with its data. */
  public <V> void ensure(
      String topic,
      long rows,
      Serializer<V> values,
      Supplier<Stream<ProducerRecord<String, V>>> records) {
    if (!isWhole(topic, rows)) {
      fill(topic, Topics.USUAL_PARTITIONS, values, records.get());
    }
  }

  /**
   * The same where counting the rows takes as long as sending them. An empty topic marks the end.
   */
  public <V> void ensure(
      String topic, Serializer<V> values, Supplier<Stream<ProducerRecord<String, V>>> records) {
    String mark = topic + "-whole";
    if (!topics.names().contains(mark)) {
      fill(topic, Topics.USUAL_PARTITIONS, values, records.get());
      topics.create(mark);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The rows are counted afterwards.
  private <V> void fill(
      String topic,
      int partitions,
      Serializer<V> values,
      Stream<ProducerRecord<String, V>> records) {
    System.err.println("Generating " + topic);
    topics.delete(topic::equals);
    topics.create(topic, partitions);
    LongAdder sent = new LongAdder();
    Properties settings = endpoints.producerProperties();
    // With more in flight, a new partition's first batches can be refused as out of order.
    settings.setProperty("max.in.flight.requests.per.connection", "1");
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), values)) {
      records.forEach(
          record -> {
            producer.send(record);
            sent.increment();
          });
    }
    if (!isWhole(topic, sent.sum())) {
      throw new IllegalStateException(topic + " did not take all of its rows");
    }
  }

  private boolean isWhole(String topic, long rows) {
    return topics.names().contains(topic)
        && Arrays.stream(topics.endOffsets(topic, IsolationLevel.READ_UNCOMMITTED)).sum() == rows;
  }
}
