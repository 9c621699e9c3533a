package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.KeyFormat;
import io.dovetail.config.Origin;
import io.dovetail.config.Source;
import io.dovetail.serdes.source.SourceSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** The settings of a job that its pinned plan and its state depend on, by dotted name. */
final class Definition {
  private static final String ABSENT = "not given";

  private static final List<String> PLANNED =
      List.of(".key", ".time", ".time_format", ".timezone", ".lateness", ".idle");

  private Definition() {}

  /** Of the job, and those of the named sources that it has. */
  static Map<String, String> of(Job job, Collection<String> sourceNames) {
    Map<String, String> settings = new TreeMap<>();
    settings.put("query", job.query());
    if (job.sink().isTopic()) {
      settings.put("sink.topic", job.sink().topic());
      settings.put("sink.format", job.sink().format().label());
      settings.put("sink.key_format", job.sink().keyFormat().label());
      settings.put("sink.timestamp", Objects.toString(job.sink().timestamp(), ABSENT));
      settings.put("sink.schema", job.sink().schema().name().toLowerCase(Locale.ROOT));
    }
    settings.put("sink.key", job.sink().key().toString());
    for (Source source : job.sources().values()) {
      if (sourceNames.contains(source.name())) {
        ofSource(job, source)
            .forEach((name, value) -> settings.put("sources." + source.name() + "." + name, value));
      }
    }
    return settings;
  }

  private static Map<String, String> ofSource(Job job, Source source) {
    Map<String, String> settings = new TreeMap<>(origin(job, source));
    settings.put("columns", source.columns().toString());
    settings.put("ops", source.ops().toString());
    settings.put("sorted_by", source.sortedBy().toString());
    settings.put("key", source.key().toString());
    settings.put("time", Objects.toString(source.time(), ABSENT));
    settings.put("time_format", Objects.toString(source.timeFormat(), ABSENT));
    settings.put("timezone", source.timezone().getId());
    // Their values may change freely, but the planner must see to it if one goes missing.
    settings.put("lateness", source.lateness() == null ? ABSENT : "given");
    settings.put("idle", source.idle() == null ? ABSENT : "given");
    return settings;
  }

  /** A database's URL is left out: it may hold a password, and its server may move. */
  private static Map<String, String> origin(Job job, Source source) {
    if (source.origin() instanceof Origin.Database database) {
      return Map.of("jdbc.table", database.table());
    } else if (source.origin() instanceof Origin.File file) {
      // The job's folder is in another place on another machine.
      Path folder =
          Objects.requireNonNull(job.places().file().toAbsolutePath().normalize().getParent());
      Path path = file.path().toAbsolutePath().normalize();
      String shown = (path.startsWith(folder) ? folder.relativize(path) : path).toString();
      return Map.of("file", shown, "format", source.format().label());
    }
    return Map.of("topic", source.topic(), "format", source.format().label());
  }

  /** A setting that differs from the pinned one. */
  record Change(String setting, String was, String now) {
    /** Whether a new plan shows if the change is harmless. */
    boolean showsInPlan() {
      return setting.equals("query")
          || setting.equals("sink.timestamp")
          || (setting.startsWith("sources.") && PLANNED.stream().anyMatch(setting::endsWith));
    }

    boolean readsTimesOf(String source) {
      String prefix = "sources." + source;
      return setting.equals(prefix + ".time_format") || setting.equals(prefix + ".timezone");
    }

    String describe() {
      return setting.equals("query")
          ? "the query has changed"
          : "%s was %s and is now %s".formatted(setting, was, now);
    }
  }

  static List<Change> changes(Job job, Pin pin) {
    Map<String, String> now = of(job, pin.sourceNames());
    List<Change> changes = new ArrayList<>();
    new TreeMap<>(pin.definition())
        .forEach(
            (setting, was) ->
                changes.add(new Change(setting, was, now.getOrDefault(setting, ABSENT))));
    pin.deployment()
        .plan()
        .schemas()
        .forEach((name, schema) -> ofKeyFormat(job, name, schema).ifPresent(changes::add));
    if (job.runtime().partitions() != null) {
      changes.add(
          new Change(
              "runtime.partitions",
              String.valueOf(pin.deployment().partitions()),
              job.runtime().partitions().toString()));
    }
    return changes.stream().filter(change -> !change.was().equals(change.now())).toList();
  }

  /** A key format is part of the state only where columns are read by it, not just deletes. */
  private static Optional<Change> ofKeyFormat(Job job, String name, SourceSchema pinned) {
    KeyFormat was = pinned.keyFormat();
    KeyFormat now = job.sources().containsKey(name) ? job.source(name).keyFormat() : null;
    return was == null || now == null
        ? Optional.empty()
        : Optional.of(new Change("sources." + name + ".key_format", was.label(), now.label()));
  }
}
