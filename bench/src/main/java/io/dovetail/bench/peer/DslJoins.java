package io.dovetail.bench.peer;

import io.dovetail.bench.data.AvroSerde;
import io.dovetail.bench.data.ChangeEvents;
import io.dovetail.bench.data.Input;
import io.dovetail.bench.data.Join;
import io.dovetail.bench.data.Query;
import io.dovetail.bench.data.Shape;
import io.dovetail.bench.data.Shop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.JoinWindows;
import org.apache.kafka.streams.kstream.Joined;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.StreamJoined;
import org.apache.kafka.streams.kstream.ValueJoiner;
import org.apache.kafka.streams.state.DslStoreSuppliers;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/**
 * A query in the Kafka Streams DSL. Each input is cut to the columns it needs as it is decoded, and
 * only a side whose record key is not the join key is repartitioned.
 */
final class DslJoins {
  // The repartition reorders a backlog, and with little grace the join drops rows without a word.
  private static final Duration GRACE = Duration.ofHours(1);
  private static final Duration LATENESS = Duration.ofSeconds(5);
  private static final Duration HISTORY = Duration.ofDays(1);
  private static final Set<Input> SMALL = Set.of(Input.PRODUCTS, Input.OFFERS);
  private static final Serde<String> KEYS = Serdes.String();

  private final StreamsBuilder builder = new StreamsBuilder();
  private final PeerTask task;
  private final Query query;
  private final DslStoreSuppliers stores;

  DslJoins(PeerTask task, DslStoreSuppliers stores) {
    this.task = task;
    this.query = task.query();
    this.stores = stores;
  }

  StreamsBuilder streamJoins() {
    KStream<String, GenericRecord> rows = builder.stream(topic(Input.ORDERS), read(Input.ORDERS));
    Schema left = used(Input.ORDERS);
    for (Join join : query.joins()) {
      Schema joined = schemaAfter(join, left);
      rows =
          join.partner().isTable()
              ? lookup(rows, join, left, joiner(join, left, joined))
              : window(rows, join, left, joiner(join, left, joined));
      left = joined;
    }
    rows.to(task.sink(), Produced.with(KEYS, serde(left)));
    return builder;
  }

  /** The result is not stored, and the inputs' own topics serve as their changelogs. */
  StreamsBuilder foreignKeyJoin(String orders, String partners) {
    Input partner = query.partner();
    Serde<GenericRecord> results = serde(query.result());
    builder
        .table(orders, read(Input.ORDERS), table(Input.ORDERS))
        .join(
            builder.table(partners, read(partner), table(partner)),
            (key, order) -> partner.joinKeyIn(order),
            joiner(query.joins().get(0), used(Input.ORDERS), query.result()),
            Materialized.<String, GenericRecord, KeyValueStore<Bytes, byte[]>>with(KEYS, results)
                .withStoreType(stores))
        .toStream()
        .to(task.sink(), Produced.with(KEYS, results));
    return builder;
  }

  private KStream<String, GenericRecord> lookup(
      KStream<String, GenericRecord> rows, Join join, Schema left, Joiner joiner) {
    Input partner = join.partner();
    if (SMALL.contains(partner)) {
      return rows.join(
          builder.globalTable(topic(partner), read(partner), table(partner)),
          (key, row) -> partner.joinKeyIn(row),
          joiner);
    }
    Materialized<String, GenericRecord, KeyValueStore<Bytes, byte[]>> store =
        join.kind() == Join.Kind.AS_OF
            ? Materialized.as(Stores.persistentVersionedKeyValueStore(partner.source(), HISTORY))
            : table(partner);
    return byOrder(
        byJoinKey(rows, partner)
            .join(
                builder.table(topic(partner), read(partner), store),
                joiner,
                Joined.with(KEYS, serde(left), serde(used(partner)))));
  }

  private KStream<String, GenericRecord> window(
      KStream<String, GenericRecord> rows, Join join, Schema left, Joiner joiner) {
    Input partner = join.partner();
    KStream<String, GenericRecord> read = builder.stream(topic(partner), read(partner));
    boolean inPlace = partner.isKeyedForJoin(task.shop());
    var partners = inPlace ? read : byJoinKey(read, partner);
    var window =
        JoinWindows.ofTimeDifferenceAndGrace(join.bound(), inPlace ? LATENESS : GRACE)
            .before(Duration.ZERO);
    var sides =
        StreamJoined.with(KEYS, serde(left), serde(used(partner))).withDslStoreSuppliers(stores);
    if (!partner.joinKeys().equals(List.of("order_id"))) {
      return byOrder(byJoinKey(rows, partner).join(partners, joiner, window, sides));
    }
    return switch (join.kind()) {
      case INNER -> rows.join(partners, joiner, window, sides);
      case LEFT -> rows.leftJoin(partners, joiner, window, sides);
      case ANTI -> rows.leftJoin(partners, joiner, window, sides).filter((key, row) -> row != null);
      case FULL, AS_OF -> throw new IllegalArgumentException("There is no DSL form of " + query);
    };
  }

  private static KStream<String, GenericRecord> byJoinKey(
      KStream<String, GenericRecord> rows, Input partner) {
    return rows.selectKey((key, row) -> partner.joinKeyIn(row));
  }

  private static KStream<String, GenericRecord> byOrder(KStream<String, GenericRecord> rows) {
    return rows.selectKey((key, row) -> row.get("order_id").toString());
  }

  /** The result after the last join, and before it all that came in and the partner's columns. */
  private Schema schemaAfter(Join join, Schema left) {
    Schema result = query.result();
    if (query.joins().indexOf(join) == query.joins().size() - 1) {
      return result;
    }
    List<Schema.Field> fields = new ArrayList<>(left.getFields());
    query.columns().stream()
        .filter(column -> column.from() == join.partner())
        .forEach(column -> fields.add(result.getField(column.name())));
    fields.replaceAll(field -> new Schema.Field(field.name(), field.schema()));
    return Schema.createRecord("Joined", null, null, false, fields);
  }

  private Joiner joiner(Join join, Schema left, Schema joined) {
    int[] ofLeft =
        joined.getFields().stream()
            .limit(joined.getFields().size() - join.columns().size())
            .mapToInt(field -> left.getField(field.name()).pos())
            .toArray();
    return new Joiner(joined, ofLeft, join.kind() == Join.Kind.ANTI);
  }

  /** The partner's output columns come last in the result, and first in its own row. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Joiner(Schema joined, int[] ofLeft, boolean anti)
      implements ValueJoiner<GenericRecord, GenericRecord, GenericRecord> {
    @Override
    public @Nullable GenericRecord apply(GenericRecord left, @Nullable GenericRecord partner) {
      if (anti && partner != null) {
        return null;
      }
      GenericRecord row = new GenericData.Record(joined);
      for (int i = 0; i < ofLeft.length; i++) {
        row.put(i, left.get(ofLeft[i]));
      }
      for (int i = ofLeft.length; partner != null && i < joined.getFields().size(); i++) {
        row.put(i, partner.get(i - ofLeft.length));
      }
      return row;
    }
  }

  private Materialized<String, GenericRecord, KeyValueStore<Bytes, byte[]>> table(Input input) {
    return Materialized.<String, GenericRecord, KeyValueStore<Bytes, byte[]>>as(input.source())
        .withStoreType(stores);
  }

  private Consumed<String, GenericRecord> read(Input input) {
    if (task.shop().shape() != Shape.DEBEZIUM) {
      return Consumed.with(KEYS, serde(used(input)));
    }
    // A table's store holds events too, since its changelog is the topic.
    Schema envelope = ChangeEvents.rowOnly(used(input));
    Serde<GenericRecord> events = serde(envelope);
    Deserializer<GenericRecord> reader = events.deserializer();
    return Consumed.with(
        KEYS,
        Serdes.serdeFrom(
            (topic, row) -> events.serializer().serialize(topic, Shop.row(envelope, row)),
            (topic, bytes) -> (GenericRecord) reader.deserialize(topic, bytes).get(0)));
  }

  private String topic(Input input) {
    return input.topic(task.shop());
  }

  private Schema used(Input input) {
    return query.usedSchema(input);
  }

  private Serde<GenericRecord> serde(Schema schema) {
    return new AvroSerde(task.endpoints(), schema);
  }
}
