package io.dovetail.acceptance.differential;

import io.dovetail.acceptance.data.ColumnSpec;
import io.dovetail.acceptance.data.Event;
import io.dovetail.acceptance.data.SourceSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes a case's sources and their records. Each has the columns {@code n} (a serial number),
 * {@code k} (a number of any type), {@code c} (text), {@code v} (an integer) and {@code ts}.
 */
final class Sources {
  static final List<String> COLUMNS = List.of("n", "k", "c", "v", "ts");

  private static final int LONGEST_LATENESS_TICKS = 10;

  private record Made(SourceSpec spec, Role role, int latenessTicks) {}

  private final Dice dice;
  private final Tick tick;
  private final Setting setting;
  private final List<Made> made = new ArrayList<>();

  /** Time goes forward this far at once. A long stride puts many rows on each watermark. */
  private final int strideTicks;

  Sources(Dice dice, Tick tick, Setting setting) {
    this.dice = dice;
    this.tick = tick;
    this.setting = setting;
    boolean rowsArriveWhileItRuns = !setting.onBroker() && !setting.bounded();
    strideTicks = rowsArriveWhileItRuns && dice.percent(40) ? LONGEST_LATENESS_TICKS : 1;
  }

  List<SourceSpec> all() {
    return made.stream().map(Made::spec).toList();
  }

  /** A new source, or now and then one that the query already uses. */
  SourceSpec next(Role role) {
    List<Made> reusable = made.stream().filter(source -> source.role() == role).toList();
    if (!reusable.isEmpty() && dice.percent(15)) {
      return dice.pick(reusable).spec();
    }
    List<String> key =
        role == Role.STREAM
            ? List.of()
            : dice.pick(List.of(List.of("k"), List.of("k"), List.of("k", "c"), List.of("v")));
    String keyType =
        key.contains("k")
            ? dice.pick("int", "bigint")
            : dice.pick("int", "int", "bigint", "bigint", "decimal(9,2)", "double", "real");
    List<ColumnSpec> columns =
        List.of(
            new ColumnSpec("n", "int", false),
            new ColumnSpec("k", keyType, !key.contains("k") && dice.percent(75)),
            new ColumnSpec("c", "text", !key.contains("c") && dice.percent(60)),
            new ColumnSpec("v", "int", !key.contains("v") && dice.percent(60)),
            new ColumnSpec("ts", dice.pick("timestamp_ms", "timestamp"), dice.percent(40)));
    int latenessTicks =
        dice.pick(
            strideTicks == 1 ? List.of(0, 1, 3, LONGEST_LATENESS_TICKS) : List.of(0, strideTicks));
    SourceSpec spec =
        new SourceSpec(
            (role == Role.STREAM ? "stream" : "table") + made.size(),
            columns,
            dice.between(1, setting.onBroker() ? 3 : 5),
            settings(role, key, latenessTicks));
    made.add(new Made(spec, role, latenessTicks));
    return spec;
  }

  private Map<String, Object> settings(Role role, List<String> key, int latenessTicks) {
    Map<String, Object> settings = new LinkedHashMap<>();
    if (role != Role.STREAM) {
      settings.put("key", key);
      settings.put("wait", dice.pick("0s", "500ms"));
    }
    if (role == Role.VERSIONED_TABLE) {
      settings.put("time", "ts");
    }
    if (role != Role.TABLE && (!setting.bounded() || dice.percent(70))) {
      settings.put("lateness", tick.millis(latenessTicks) + "ms");
      settings.put("idle", setting.idle());
    }
    return settings;
  }

  /** The records of a source, in the order of writing. */
  List<Event> events(SourceSpec source) {
    Made own = made.stream().filter(other -> other.spec().equals(source)).findFirst().orElseThrow();
    return new Records(dice, tick, source, own.role(), own.latenessTicks(), strideTicks).generate();
  }

  boolean isPlainTable(SourceSpec source) {
    return source.isTable() && !source.settings().containsKey("time");
  }
}
