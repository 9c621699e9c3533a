package io.dovetail.acceptance.state;

import io.dovetail.acceptance.data.Cells;
import io.dovetail.acceptance.data.Event;
import io.dovetail.acceptance.data.JobSpec;
import io.dovetail.acceptance.data.SourceSpec;
import io.dovetail.acceptance.engine.Variant;
import io.dovetail.acceptance.simulator.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Jobs that between them store something of every format. A released one is never changed. */
enum StoredJob {
  STREAMS("variables marks entries deletions versions held unfinished blocks matches runs pages"),
  JOURNALED_LOOKUP("written marks"),
  TABLES("journal marks"),
  SPILLED_TABLES("spilled"),
  UNTIMED("queued entries"),
  MERGE("queued place");

  private static final SourceSpec ORDERS =
      SourceSpec.of("orders", "id int not null, k int, ts timestamp", 2, "lateness: 5s, idle: 1m");
  private static final SourceSpec PAYMENTS =
      SourceSpec.of(
          "payments", "id int not null, k int, ts timestamp", 2, "lateness: 5s, idle: 1m");
  private static final SourceSpec OFFERS =
      SourceSpec.of("offers", "id int not null, k int", 2, "key: [id]");
  private static final SourceSpec RATES =
      SourceSpec.of(
          "rates",
          "k int not null, rate int, ts timestamp",
          1,
          "key: [k], time: ts, lateness: 5s, idle: 1m");
  private static final SourceSpec SHOPS =
      SourceSpec.of("shops", "id int not null, k int", 2, "key: [id]");
  private static final SourceSpec LINES = SourceSpec.of("lines", "id int not null, k int", 1, "");
  private static final SourceSpec HEADS = SourceSpec.of("heads", "id int not null, k int", 1, "");

  private final String shelves;

  StoredJob(String shelves) {
    this.shelves = shelves;
  }

  JobSpec spec() {
    return switch (this) {
      case STREAMS ->
          JobSpec.live(
              """
              SELECT /*+ SHUFFLE_HASH(f), BROADCAST(r), MERGE(p) */
                     o.id, f.id AS offer, r.rate, p.id AS payment
              FROM orders o
              LEFT JOIN offers f ON f.k = o.k
              LEFT JOIN rates FOR SYSTEM_TIME AS OF o.ts AS r ON r.k = o.k
              FULL JOIN payments p ON p.k = o.k AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '10' SECOND
              """,
              ORDERS,
              PAYMENTS,
              OFFERS,
              RATES);
      case JOURNALED_LOOKUP ->
          JobSpec.live(
              "SELECT /*+ SHUFFLE_HASH(f) */ o.id, f.id AS offer FROM orders o LEFT JOIN offers f ON f.k = o.k",
              ORDERS,
              OFFERS);
      case TABLES, SPILLED_TABLES ->
          JobSpec.live(
              "SELECT f.id, s.id AS shop FROM offers f FULL JOIN shops s ON s.k = f.k",
              OFFERS,
              SHOPS);
      case UNTIMED ->
          JobSpec.bounded(
              "SELECT o.id, f.id AS offer FROM orders o FULL JOIN offers f ON f.k = o.k",
              ORDERS,
              OFFERS);
      case MERGE ->
          JobSpec.bounded(
                  "SELECT l.id, h.id AS head FROM lines l FULL JOIN heads h ON h.k = l.k",
                  LINES,
                  HEADS)
              .with("runtime: {partitions: 1}");
    };
  }

  Variant variant() {
    return this == TABLES || this == JOURNALED_LOOKUP ? Variant.AS_PLANNED : Variant.CRAMPED;
  }

  List<Event> events() {
    List<Event> events = new ArrayList<>();
    for (int n = 0; n < 40; n++) {
      Instant time = Cells.ORIGIN.plusSeconds(n);
      Event order = ORDERS.row(n % 2, Cells.row(n, n % 5, time));
      String cells = Cells.row(n % 16, n % 3);
      Event offer = n % 9 == 8 ? OFFERS.delete(n % 2, cells) : OFFERS.row(n % 2, cells);
      events.addAll(
          switch (this) {
            case STREAMS ->
                List.of(
                    order,
                    PAYMENTS.row(n / 2 % 2, Cells.row(n, n % 7, time)),
                    RATES.row(0, Cells.row(n % 3, n, time)),
                    offer);
            case TABLES, SPILLED_TABLES ->
                List.of(offer, SHOPS.row(n % 2, Cells.row(n % 6, n % 4)));
            case JOURNALED_LOOKUP, UNTIMED -> List.of(order, offer);
            case MERGE ->
                List.of(LINES.row(0, Cells.row(n, n / 3)), HEADS.row(0, Cells.row(n, n / 2)));
          });
    }
    return events;
  }

  /** Whether a moment has this job's formats in its stores, and rows on their way. */
  boolean isWorthKeeping(Snapshot snapshot) {
    return snapshot.shelves().containsAll(List.of(shelves.split(" ", -1)))
        && (this != STREAMS || !snapshot.output().isEmpty())
        && snapshot.logs().stream()
            .anyMatch(log -> log.topic().endsWith("-shuffle") && !log.unread().isEmpty());
  }

  String fileName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-') + ".json.gz";
  }
}
