package io.dovetail.acceptance.differential;

import io.dovetail.acceptance.data.Cells;
import io.dovetail.acceptance.data.ColumnSpec;
import io.dovetail.acceptance.data.Event;
import io.dovetail.acceptance.data.SourceSpec;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The records of one generated source: few values, so that they collide, and none of them late. */
final class Records {
  private static final int SPAN_TICKS = 40;

  private final Dice dice;
  private final Tick tick;
  private final SourceSpec source;
  private final Role role;
  private final int latenessTicks;
  private final int strideTicks;
  private final boolean skewedKeys;
  private final boolean skewedPartitions;

  /** Whether a table key's history may span partitions, where record timestamps order it. */
  private final boolean scattered;

  private final Map<List<String>, Integer> homeOfKey = new HashMap<>();

  Records(Dice dice, Tick tick, SourceSpec source, Role role, int latenessTicks, int strideTicks) {
    this.dice = dice;
    this.tick = tick;
    this.source = source;
    this.role = role;
    this.latenessTicks = latenessTicks;
    this.strideTicks = strideTicks;
    skewedKeys = dice.percent(25);
    skewedPartitions = dice.percent(25);
    scattered = role == Role.STREAM || (role == Role.TABLE && dice.percent(30));
  }

  List<Event> generate() {
    int count = dice.percent(4) ? dice.between(0, 2) : dice.between(15, 50);
    List<Event> events = new ArrayList<>();
    for (int n = 0; n < count; n++) {
      Event event = record(n, n * SPAN_TICKS / count / strideTicks * strideTicks);
      events.add(event);
      if (dice.percent(5)) {
        events.add(event);
      }
    }
    return events;
  }

  private Event record(int n, int newestTick) {
    int ticksBehind = dice.pick(List.of(0, 0, latenessTicks, dice.between(0, latenessTicks)));
    Instant time = Cells.ORIGIN.plusMillis(tick.millis(newestTick - ticksBehind));
    if (role == Role.STREAM
        && column("ts").type().equals("timestamp")
        && ticksBehind < latenessTicks
        && dice.percent(15)) {
      // Just off the bounds that whole ticks fall on.
      time = time.minus(1, ChronoUnit.MICROS);
    }
    boolean tombstone = role != Role.STREAM && dice.percent(15);
    String cells =
        Cells.row(
            n,
            orNull("k", key()),
            orNull("c", dice.pick("a", "a", "a", "a", "A", "b", "é", "")),
            orNull("v", dice.between(0, 5)),
            tombstone ? time : orNull("ts", time));
    Event event = tombstone ? source.delete(0, cells) : source.row(0, cells);
    return event.inPartition(partition(event)).stamped(recordTimestamp(n, time));
  }

  private Number key() {
    int whole = skewedKeys && dice.percent(60) ? 1 : dice.between(-1, 3);
    boolean fractional = !column("k").type().endsWith("int") && dice.percent(15);
    return fractional ? BigDecimal.valueOf(whole + 0.5) : BigDecimal.valueOf(whole);
  }

  private Instant recordTimestamp(int n, Instant eventTime) {
    if (role == Role.VERSIONED_TABLE) {
      // A tombstone has no other time.
      return eventTime;
    }
    return Cells.ORIGIN.plusSeconds(role == Role.TABLE && scattered ? n : dice.between(0, 999));
  }

  private int partition(Event event) {
    int any = skewedPartitions && dice.percent(85) ? 0 : dice.between(0, source.partitions() - 1);
    List<String> key = source.key().stream().map(event::literal).toList();
    return scattered ? any : homeOfKey.computeIfAbsent(key, unused -> any);
  }

  private @Nullable Object orNull(String name, Object value) {
    return column(name).nullable() && dice.percent(12) ? null : value;
  }

  private ColumnSpec column(String name) {
    return source.columns().get(Sources.COLUMNS.indexOf(name));
  }
}
