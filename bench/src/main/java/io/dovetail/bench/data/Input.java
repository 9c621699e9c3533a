package io.dovetail.bench.data;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** A generated topic, and how the orders join it. */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes the schemas or the lists.
public enum Input {
  ORDERS(Schemas.ORDER, List.of(), "order_id", "amount_cents", "placed_at"),
  PAYMENTS(Schemas.PAYMENT, List.of("order_id"), "method", "paid_at"),
  SHIPMENTS(Schemas.SHIPMENT, List.of("reference"), "carrier", "shipped_at"),
  PRODUCTS(Schemas.PRODUCT, List.of("product_id"), "name", "category"),
  /** Nine products in ten. */
  LISTED_PRODUCTS(Schemas.PRODUCT, List.of("product_id"), "name", "category"),
  OFFERS(Schemas.OFFER, List.of("product_id", "channel"), "campaign", "discount_percent"),
  PRICES(Schemas.PRICE, List.of("product_id"), "price_cents", "valid_from"),
  CUSTOMERS(Schemas.CUSTOMER, List.of("customer_id"), "name", "country"),
  /** Customers that no order names. */
  NEW_CUSTOMERS(Schemas.CUSTOMER, List.of("customer_id"), "name", "country");

  public static final String TOPIC_PREFIX = "input-";

  private final Schema schema;
  private final List<String> joinKeys;
  private final List<String> columns;
  private final Optional<String> time;

  Input(Schema schema, List<String> joinKeys, String... columns) {
    this.schema = schema;
    this.joinKeys = joinKeys;
    this.columns = List.of(columns);
    this.time = schema.getFields().stream().filter(Schemas::isTime).map(f -> f.name()).findFirst();
  }

  /** The fields that it has in every shape. */
  public Schema schema() {
    return schema;
  }

  public Schema schema(Shop shop) {
    return this == ORDERS && shop.shape() == Shape.WIDE ? WideOrders.SCHEMA : schema;
  }

  /** The fields that equal the order's of the same names. They are a table's key. */
  public List<String> joinKeys() {
    return joinKeys;
  }

  /** The fields that a result has. */
  public List<String> columns() {
    return columns;
  }

  /** The field of the event time. */
  public Optional<String> time() {
    return time;
  }

  /** Its name in a query. */
  public String source() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String topic(Shop shop) {
    return "%sv%d-%d-%s-%s"
        .formatted(TOPIC_PREFIX, Shop.VERSION, shop.orders(), shop.shape(), source())
        .toLowerCase(Locale.ROOT)
        .replace('_', '-');
  }

  public boolean isTable() {
    return this != ORDERS && this != PAYMENTS && this != SHIPMENTS;
  }

  public Stream<GenericRecord> rows(Shop shop) {
    return ids(shop).mapToObj(id -> row(shop, id));
  }

  public LongStream ids(Shop shop) {
    return switch (this) {
      case ORDERS -> shop.orderIds();
      case PAYMENTS, SHIPMENTS -> shop.paymentIds();
      case PRODUCTS -> LongStream.range(0, Shop.PRODUCTS);
      case LISTED_PRODUCTS -> PRODUCTS.ids(shop).filter(Shop::isListed);
      case OFFERS -> LongStream.range(0, Shop.OFFERS);
      case PRICES -> LongStream.range(0, shop.prices());
      case CUSTOMERS -> LongStream.range(0, shop.customers());
      case NEW_CUSTOMERS -> PRODUCTS.ids(shop).map(id -> shop.customers() + id);
    };
  }

  public GenericRecord row(Shop shop, long id) {
    return switch (this) {
      case ORDERS -> shop.shape() == Shape.WIDE ? WideOrders.of(shop.order(id)) : shop.order(id);
      case PAYMENTS -> shop.payment(id);
      case SHIPMENTS -> shop.shipment(id);
      case PRODUCTS, LISTED_PRODUCTS -> Shop.product(id);
      case OFFERS -> Shop.offer(id);
      case PRICES -> Shop.price(id);
      case CUSTOMERS, NEW_CUSTOMERS -> Shop.customer(id);
    };
  }

  /** The one row that joins an order, if there is one. */
  public @Nullable GenericRecord partnerOf(Shop shop, GenericRecord order) {
    long id = (Long) order.get("order_id");
    long product = (Long) order.get("product_id");
    return switch (this) {
      case ORDERS -> order;
      case PAYMENTS, SHIPMENTS -> shop.isPaid(id) ? row(shop, Shop.paymentOf(id)) : null;
      case PRODUCTS -> row(shop, product);
      case LISTED_PRODUCTS -> Shop.isListed(product) ? row(shop, product) : null;
      case OFFERS -> row(shop, Shop.offerOf(product, order.get("channel").toString()));
      case PRICES -> row(shop, Shop.priceOf(product, (Long) order.get("placed_at")));
      case CUSTOMERS -> row(shop, (Long) order.get("customer_id"));
      case NEW_CUSTOMERS -> null;
    };
  }

  /** Its join key if it {@link #isKeyedForJoin}, and otherwise its own id. */
  public String recordKey(Shop shop, GenericRecord row) {
    return isKeyedForJoin(shop) ? joinKeyIn(row) : row.get(0).toString();
  }

  /** Whether the record key is the join key, so that the DSL need not repartition. */
  public boolean isKeyedForJoin(Shop shop) {
    return isTable() || (this == PAYMENTS && shop.shape() == Shape.CLOSING);
  }

  /** Its join key as text, from one of its own rows or from an order. */
  public String joinKeyIn(GenericRecord row) {
    return joinKeys.size() == 1
        ? row.get(joinKeys.get(0)).toString()
        : joinKeys.stream().map(key -> row.get(key).toString()).collect(Collectors.joining("/"));
  }

  /** The event time, or else one before every event, which makes the DSL load a table first. */
  public long timestamp(GenericRecord row) {
    return time.map(field -> (Long) row.get(field)).orElse(Shop.START - 1);
  }
}
