package io.dovetail.bench.data;

import io.dovetail.bench.data.Join.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** A query over the shop, as SQL and as the rows that it must give. */
@SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
public enum Query {
  PRODUCT_LOOKUP(Join.of(Kind.INNER, Input.PRODUCTS)),
  LEFT_PRODUCT_LOOKUP(Join.of(Kind.LEFT, Input.LISTED_PRODUCTS)),
  CUSTOMER_LOOKUP(Join.of(Kind.INNER, Input.CUSTOMERS)),
  OFFER_LOOKUP(Join.of(Kind.INNER, Input.OFFERS)),
  PRICE_AS_OF(Join.of(Kind.AS_OF, Input.PRICES)),
  MISSES(Join.of(Kind.LEFT, Input.NEW_CUSTOMERS)),
  WINDOW(Join.of(Kind.INNER, Input.PAYMENTS)),
  LEFT_WINDOW(Join.of(Kind.LEFT, Input.PAYMENTS)),
  FULL_WINDOW(Join.of(Kind.FULL, Input.PAYMENTS)),
  ANTI_WINDOW(Join.of(Kind.ANTI, Input.PAYMENTS)),
  SHIPMENT_WINDOW(Join.of(Kind.INNER, Input.SHIPMENTS)),
  HOUR_WINDOW(new Join(Kind.INNER, Input.PAYMENTS, Duration.ofHours(1))),
  TEN_HOUR_WINDOW(new Join(Kind.INNER, Input.PAYMENTS, Duration.ofHours(10))),
  STAR(
      Join.of(Kind.INNER, Input.PRODUCTS),
      Join.of(Kind.INNER, Input.OFFERS),
      Join.of(Kind.INNER, Input.CUSTOMERS)),
  // In the order that suits the peers: the orders' record key is the first join's.
  FOUR_WAY(
      Join.of(Kind.INNER, Input.PAYMENTS),
      Join.of(Kind.INNER, Input.PRODUCTS),
      Join.of(Kind.INNER, Input.CUSTOMERS));

  /** A column of the result, which has another name than its field if that is taken. */
  public record Column(String name, Input from, String field, boolean nullable) {}

  private final List<Join> joins;

  Query(Join... joins) {
    this.joins = List.of(joins);
  }

  public List<Join> joins() {
    return joins;
  }

  /** The first join's. */
  public Input partner() {
    return joins.get(0).partner();
  }

  public List<Input> inputs() {
    return Stream.concat(Stream.of(Input.ORDERS), joins.stream().map(Join::partner)).toList();
  }

  /** Whether any join goes by event time. */
  public boolean isTimed() {
    return joins.stream().anyMatch(join -> join.partner().time().isPresent());
  }

  /** The fields of an input that the query uses, with its output columns first. */
  public Schema usedSchema(Input input) {
    Stream<String> keys =
        input == Input.ORDERS
            ? joins.stream().flatMap(join -> join.partner().joinKeys().stream())
            : input.joinKeys().stream();
    return Schemas.narrow(
        input.schema(), Stream.concat(input.columns().stream(), keys).distinct().toList());
  }

  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    boolean full = joins.stream().anyMatch(join -> join.kind() == Kind.FULL);
    Input.ORDERS.columns().forEach(name -> columns.add(new Column(name, Input.ORDERS, name, full)));
    for (Join join : joins) {
      for (String field : join.columns()) {
        boolean taken = columns.stream().anyMatch(column -> column.name().equals(field));
        String name = taken ? join.partner().source() + "_" + field : field;
        columns.add(new Column(name, join.partner(), field, join.isOuter()));
      }
    }
    return columns;
  }

  /** What the peers write. */
  public Schema result() {
    var fields = SchemaBuilder.record("Result").fields();
    for (Column column : columns()) {
      Schema type = column.from().schema().getField(column.field()).schema();
      fields.name(column.name()).type(column.nullable() ? Schemas.orNull(type) : type).noDefault();
    }
    return fields.endRecord();
  }

  /** With {@code forPeer}, as Flink and Spark take it. */
  public String sql(boolean forPeer) {
    String quote = forPeer ? "`" : "\"";
    return columns().stream()
            .map(
                column ->
                    "%s.%s AS %s"
                        .formatted(
                            column.from() == Input.ORDERS ? "o" : column.from().source(),
                            quote + column.field() + quote,
                            quote + column.name() + quote))
            .collect(Collectors.joining(", ", "SELECT ", " FROM orders o "))
        + joins.stream().map(join -> join.sql(!forPeer)).collect(Collectors.joining(" "));
  }

  /** Every partner in a stream has an order, so a full join gives the rows of a left one. */
  public Digest expected(Shop shop) {
    Digest digest = new Digest();
    shop.orderIds()
        .mapToObj(shop::order)
        .forEach(order -> add(digest, order, partner -> partner.partnerOf(shop, order)));
    return digest;
  }

  /** What a plain copy of the orders must give. */
  public static Digest copyOfOrders(Shop shop) {
    Digest digest = new Digest();
    shop.orderIds().forEach(id -> digest.add(Long.toString(id), shop.order(id)));
    return digest;
  }

  /** Adds the row that an order gives with these partners, if it gives one. */
  public void add(
      Digest digest, GenericRecord order, Function<Input, @Nullable GenericRecord> partners) {
    List<@Nullable Object> values = new ArrayList<>();
    Input.ORDERS.columns().forEach(column -> values.add(order.get(column)));
    for (Join join : joins) {
      GenericRecord match = partners.apply(join.partner());
      if (!join.keeps(match != null)) {
        return;
      }
      join.columns().forEach(column -> values.add(match == null ? null : match.get(column)));
    }
    digest.add(order.get("order_id").toString(), values);
  }
}
