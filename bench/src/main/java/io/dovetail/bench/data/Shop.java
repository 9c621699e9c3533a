package io.dovetail.bench.data;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/**
 * The benchmark's data as a pure function of a row's number, so that the generator and the expected
 * results need no memory and no join.
 *
 * <p>Order {@code i} is placed at millisecond {@code i}. Nine orders in ten are paid: those of each
 * 30 seconds during the next 30, in a scrambled order. So both streams are in perfect time order,
 * and every payment comes within 60 seconds.
 */
public record Shop(long orders, Shape shape) {
  /** Change it with the data, so that kept topics are not taken for current. */
  static final int VERSION = 2;

  static final long PRODUCTS = 10_000;
  static final long OFFERS = PRODUCTS * 4;
  public static final long START = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();

  private static final long SEED = 20_260_101;
  static final long BLOCK = 30_000;
  private static final long STRIDE_COPRIME_TO_BLOCK = 7_919;
  private static final long INVERSE_STRIDE =
      BigInteger.valueOf(STRIDE_COPRIME_TO_BLOCK).modInverse(BigInteger.valueOf(BLOCK)).longValue();
  private static final long CLOSING_GAP = Duration.ofHours(2).toMillis();

  /** One product's price changes so often, and so each product's once a minute. */
  private static final long PRICE_MILLIS = 6;

  private static final long FIRST_PRICE = START - PRODUCTS * PRICE_MILLIS;
  private static final List<String> STATUSES = List.of("placed", "confirmed", "packed", "shipped");
  private static final List<String> CHANNELS = List.of("web", "mobile", "store", "phone");
  private static final List<String> STREETS =
      List.of("Mill Lane", "High Street", "Station Road", "Park Avenue", "Church Walk");
  private static final List<String> CITIES =
      List.of("Leeds", "Rotterdam", "Gothenburg", "Turin", "Lyon", "Hamburg");
  private static final List<String> CATEGORIES =
      List.of("saws", "planes", "chisels", "clamps", "timber", "finishes");
  private static final List<String> COUNTRIES = List.of("GB", "NL", "SE", "IT", "FR", "DE");
  private static final List<String> CARRIERS = List.of("post", "courier", "freight", "pickup");
  private static final List<String> METHODS = List.of("card", "transfer", "wallet", "invoice");

  public Shop(long orders) {
    this(orders, Shape.PLAIN);
  }

  /** They go on for a minute after the last order, so that its price is known to be final. */
  long prices() {
    return 2 * PRODUCTS + orders / PRICE_MILLIS;
  }

  public long customers() {
    return Math.max(1, orders / 6);
  }

  LongStream orderIds() {
    return LongStream.range(0, orders);
  }

  LongStream paymentIds() {
    return LongStream.range(0, orders + BLOCK)
        .filter(id -> orderOf(id) < orders && isPaid(orderOf(id)));
  }

  public GenericRecord order(long id) {
    return row(
        Schemas.ORDER,
        id,
        shape == Shape.SKEWED ? skewedCustomer(id) : draw(id, 1, customers()),
        draw(id, 2, PRODUCTS),
        1 + (int) draw(id, 3, 9),
        100 + draw(id, 4, 50_000),
        START + delay(id) + id,
        pick(id, 5, STATUSES),
        pick(id, 6, CHANNELS),
        (1 + draw(id, 7, 300)) + " " + pick(id, 8, STREETS) + ", " + pick(id, 9, CITIES),
        orderReference(id));
  }

  public static GenericRecord product(long id) {
    return row(
        Schemas.PRODUCT, id, "Product " + id, pick(id, 11, CATEGORIES), 100 + draw(id, 12, 20_000));
  }

  public static GenericRecord customer(long id) {
    return row(
        Schemas.CUSTOMER,
        id,
        "Customer " + id,
        pick(id, 13, COUNTRIES),
        "customer" + id + "@example.com");
  }

  public GenericRecord payment(long id) {
    return row(
        Schemas.PAYMENT, id, orderOf(id), pick(id, 14, METHODS), paidAt(id), reference(id, 15));
  }

  /** An order is shipped as it is paid. */
  GenericRecord shipment(long id) {
    return row(
        Schemas.SHIPMENT,
        id,
        orderReference(orderOf(id)),
        pick(id, 14, CARRIERS),
        paidAt(id),
        reference(id, 15));
  }

  static GenericRecord offer(long id) {
    return row(
        Schemas.OFFER,
        id / CHANNELS.size(),
        CHANNELS.get((int) (id % CHANNELS.size())),
        "Campaign " + draw(id, 11, 500),
        draw(id, 12, 40));
  }

  static long offerOf(long productId, String channel) {
    return productId * CHANNELS.size() + CHANNELS.indexOf(channel);
  }

  static GenericRecord price(long id) {
    return row(
        Schemas.PRICE, id % PRODUCTS, 100 + draw(id, 12, 20_000), FIRST_PRICE + id * PRICE_MILLIS);
  }

  static long priceOf(long productId, long time) {
    long latest = (time - FIRST_PRICE) / PRICE_MILLIS;
    return latest - Math.floorMod(latest - productId, PRODUCTS);
  }

  boolean isPaid(long orderId) {
    return orderId % 10 != 9 || delay(orderId) > 0;
  }

  static long paymentOf(long orderId) {
    return orderId / BLOCK * BLOCK + orderId * INVERSE_STRIDE % BLOCK;
  }

  private long paidAt(long paymentId) {
    return START + delay(paymentId) + BLOCK + paymentId;
  }

  /** An order and its payment have numbers in one block, and so the same delay. */
  private long delay(long id) {
    return shape == Shape.CLOSING && id / BLOCK >= orders / BLOCK - 1 ? CLOSING_GAP : 0;
  }

  /** A rank whose logarithm is uniform, which is Zipf's law in the continuous. */
  private long skewedCustomer(long id) {
    return (long) Math.pow((double) customers(), draw(id, 1, 1 << 30) / (double) (1 << 30)) - 1;
  }

  private static String orderReference(long id) {
    return "ORDER-2026-" + reference(id, 10);
  }

  static boolean isListed(long productId) {
    return productId % 10 != 9;
  }

  static long orderOf(long paymentId) {
    return paymentId / BLOCK * BLOCK + paymentId * STRIDE_COPRIME_TO_BLOCK % BLOCK;
  }

  public static GenericRecord row(Schema schema, Object... values) {
    GenericRecord row = new GenericData.Record(schema);
    for (int i = 0; i < values.length; i++) {
      row.put(i, values[i]);
    }
    return row;
  }

  private static String reference(long id, int column) {
    return HexFormat.of().toHexDigits(draw(id, column, Long.MAX_VALUE));
  }

  private static String pick(long id, int column, List<String> choices) {
    return choices.get((int) draw(id, column, choices.size()));
  }

  private static long draw(long id, int column, long bound) {
    return new SplittableRandom(SEED + id * 16 + column).nextLong(bound);
  }
}
