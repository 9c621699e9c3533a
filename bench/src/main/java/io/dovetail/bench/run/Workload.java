package io.dovetail.bench.run;

import static io.dovetail.bench.run.Contender.DSL_HEAP;
import static io.dovetail.bench.run.Contender.DSL_ROCKSDB;
import static io.dovetail.bench.run.Contender.FLINK;
import static io.dovetail.bench.run.Contender.FLOOR;
import static io.dovetail.bench.run.Contender.SPARK;
import static io.dovetail.bench.run.Contender.SPARK_BATCH;

import io.dovetail.bench.data.Query;
import io.dovetail.bench.data.Shape;
import io.dovetail.bench.data.Shop;
import java.util.List;
import java.util.Locale;

/** A query, its data, how it is run, and who runs it beside Dovetail. */
@SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
public enum Workload {
  BROADCAST(Query.PRODUCT_LOOKUP, Shape.PLAIN, DSL_HEAP, DSL_ROCKSDB, FLINK, SPARK, FLOOR),
  SHUFFLE(Query.CUSTOMER_LOOKUP, Shape.PLAIN, DSL_HEAP, DSL_ROCKSDB, FLINK, SPARK),
  WINDOW(Query.WINDOW, Shape.PLAIN, DSL_HEAP, DSL_ROCKSDB, FLINK, SPARK),
  OUTER(Query.LEFT_WINDOW, Shape.CLOSING, DSL_ROCKSDB, FLINK, SPARK),
  ANTI(Query.ANTI_WINDOW, Shape.CLOSING, DSL_ROCKSDB, FLINK, SPARK),
  AS_OF(Query.PRICE_AS_OF, Shape.PLAIN, DSL_ROCKSDB, FLINK),
  FOUR_WAY(Query.FOUR_WAY, Shape.PLAIN, DSL_ROCKSDB, FLINK, SPARK),
  TEXT_KEY(Query.SHIPMENT_WINDOW, Shape.PLAIN, DSL_ROCKSDB, FLINK, SPARK),
  COMPOSITE_KEY(Query.OFFER_LOOKUP, Shape.PLAIN, DSL_HEAP, FLINK, SPARK),
  SKEWED(Query.CUSTOMER_LOOKUP, Shape.SKEWED, DSL_HEAP, FLINK, SPARK),
  WIDE(Query.CUSTOMER_LOOKUP, Shape.WIDE, DSL_HEAP, FLINK, SPARK),
  JSON_BROADCAST(Query.PRODUCT_LOOKUP, Shape.JSON, DSL_HEAP, FLINK, SPARK),
  JSON_SHUFFLE(Query.CUSTOMER_LOOKUP, Shape.JSON, DSL_HEAP, FLINK, SPARK),
  DEBEZIUM(Query.CUSTOMER_LOOKUP, Shape.DEBEZIUM, DSL_HEAP, FLINK, SPARK),
  ONE_PARTITION(Query.CUSTOMER_LOOKUP, Shape.ONE_PARTITION, DSL_HEAP, FLINK, SPARK),
  MANY_PARTITIONS(Query.CUSTOMER_LOOKUP, Shape.MANY_PARTITIONS, DSL_HEAP, FLINK, SPARK),
  WINDOW_HOUR(Query.HOUR_WINDOW, Shape.PLAIN, DSL_ROCKSDB, FLINK, SPARK),
  STAR(Query.STAR, Shape.PLAIN, DSL_HEAP, FLINK, SPARK),
  MANY_PARTITIONS_WINDOW(Query.WINDOW, Shape.MANY_PARTITIONS, DSL_ROCKSDB, FLINK, SPARK),
  WINDOW_HOUR_10X(Query.TEN_HOUR_WINDOW, Shape.PLAIN),
  MISSES_1X(Query.MISSES, Shape.PLAIN),
  MISSES_10X(Query.MISSES, Shape.PLAIN),
  RESTART_INTACT(Query.HOUR_WINDOW, Shape.PLAIN, DSL_ROCKSDB),
  RESTART_WIPED(Query.HOUR_WINDOW, Shape.PLAIN, DSL_ROCKSDB),
  BOUNDED_BROADCAST(Query.PRODUCT_LOOKUP, Shape.PLAIN, SPARK_BATCH),
  BOUNDED_SHUFFLE(Query.CUSTOMER_LOOKUP, Shape.PLAIN, SPARK_BATCH),
  BOUNDED_WINDOW(Query.WINDOW, Shape.PLAIN, SPARK_BATCH),
  BOUNDED_LEFT_LOOKUP(Query.LEFT_PRODUCT_LOOKUP, Shape.PLAIN, SPARK_BATCH),
  BOUNDED_LEFT_WINDOW(Query.LEFT_WINDOW, Shape.PLAIN, SPARK_BATCH),
  BOUNDED_FULL_WINDOW(Query.FULL_WINDOW, Shape.PLAIN, SPARK_BATCH);

  final Query query;
  final boolean bounded = name().startsWith("BOUNDED_");
  private final Shape shape;
  private final List<Contender> peers;

  Workload(Query query, Shape shape, Contender... peers) {
    this.query = query;
    this.shape = shape;
    this.peers = List.of(peers);
  }

  Shop shop(long rows) {
    return new Shop(this == MISSES_1X ? rows / 10 : rows * length(), shape);
  }

  /** How many times the usual orders and time limit it has. Seven fill a window of ten hours. */
  int length() {
    return this == WINDOW_HOUR_10X ? 7 : 1;
  }

  boolean restarts() {
    return this == RESTART_INTACT || this == RESTART_WIPED;
  }

  boolean suits(Contender contender) {
    return contender == Contender.DOVETAIL || peers.contains(contender);
  }

  /** The time that is compared: from the first row to the last, or from the launch if it ends. */
  double seconds(Outcome.Timed run) {
    return bounded ? run.lastRow() : run.span();
  }

  /** How many times as fast as the fastest peer Dovetail is meant to be. */
  double goal() {
    return switch (this) {
      case WINDOW, OUTER -> 5;
      case AS_OF, FOUR_WAY -> 3;
      default -> 2;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
