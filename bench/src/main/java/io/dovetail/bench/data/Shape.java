package io.dovetail.bench.data;

/** The one way in which a shop's topics differ from the plain ones. */
public enum Shape {
  PLAIN,
  /** The customer of rank r places orders in proportion to 1/r. */
  SKEWED,
  /** Orders also have twenty numbers, a nested record and an array of records. */
  WIDE,
  /**
   * The last orders come two hours after the rest and are all paid, so that every contender's clock
   * passes the unpaid ones. Payments are keyed by their order, since the DSL would drop rows if it
   * had to repartition a backlog across that gap.
   */
  CLOSING,
  JSON,
  /** Every row is a change event in Avro. */
  DEBEZIUM,
  ONE_PARTITION,
  MANY_PARTITIONS,
  /** The streams start empty, and are fed while the contender runs. */
  TRICKLE;

  public int partitions() {
    return switch (this) {
      case ONE_PARTITION -> 1;
      case MANY_PARTITIONS -> 48;
      default -> Topics.USUAL_PARTITIONS;
    };
  }
}
