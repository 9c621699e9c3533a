package io.dovetail.bench.data;

import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Sends the orders of a query with one join at a steady rate, stamped with the wall clock, and
 * knows what they must give. If the partner is a stream, an order's comes a second after it.
 */
public final class Trickle implements AutoCloseable {
  public static final Shop SHOP = new Shop(600_000, Shape.TRICKLE);

  private final Query query;
  private final int ordersPerSecond;
  private final KafkaProducer<String, byte[]> producer;
  private final Map<Input, Serializer<GenericRecord>> values = new EnumMap<>(Input.class);
  private final Queue<GenericRecord> unanswered = new ArrayDeque<>();
  private final Digest expected = new Digest();
  private long orders;

  /** Fills the table, and empties the streams. */
  public Trickle(Generator generator, Query query, int rowsPerSecond) {
    this.query = query;
    this.ordersPerSecond = query.partner().isTable() ? rowsPerSecond : rowsPerSecond / 2;
    Endpoints endpoints = generator.endpoints();
    for (Input input : query.inputs()) {
      String topic = input.topic(SHOP);
      if (input.isTable()) {
        generator.ensure(input, SHOP);
      } else {
        generator.topics().delete(topic::equals);
        generator.topics().create(topic);
        endpoints.register(topic + "-value", input.schema());
        values.put(input, new AvroSerde(endpoints, input.schema()).serializer());
      }
    }
    producer =
        new KafkaProducer<>(
            endpoints.clientProperties(), new StringSerializer(), new ByteArraySerializer());
  }

  public void feed(int seconds) throws InterruptedException {
    long started = System.currentTimeMillis();
    long before = orders;
    for (long now = started; now < started + seconds * 1000L; now = System.currentTimeMillis()) {
      while (orders - before < (now - started) * ordersPerSecond / 1000) {
        unanswered.add(send(Input.ORDERS, SHOP.order(orders++), now));
        if (query.partner().isTable() || unanswered.size() > ordersPerSecond) {
          answer(unanswered.remove(), now);
        }
      }
      Thread.sleep(2);
    }
    producer.flush();
  }

  /** The result of all that has been sent. */
  public Digest expected() {
    return expected;
  }

  private void answer(GenericRecord order, long now) {
    GenericRecord partner = query.partner().partnerOf(SHOP, order);
    if (partner != null && !query.partner().isTable()) {
      send(query.partner(), partner, now);
    }
    query.add(expected, order, unused -> partner);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A lost row shows in the check of the output.
  private GenericRecord send(Input input, GenericRecord row, long now) {
    row.put(input.time().orElseThrow(), now);
    String topic = input.topic(SHOP);
    byte[] value = Objects.requireNonNull(values.get(input)).serialize(topic, row);
    producer.send(new ProducerRecord<>(topic, null, now, input.recordKey(SHOP, row), value));
    return row;
  }

  @Override
  public void close() {
    producer.close();
  }
}
