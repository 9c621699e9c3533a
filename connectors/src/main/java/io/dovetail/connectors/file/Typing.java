package io.dovetail.connectors.file;

import io.dovetail.config.Job;
import io.dovetail.config.Source;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.source.DeclaredColumns;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a source's settings say of its file's columns.
 *
 * @param declared the source's {@code columns}
 * @param knownNames the columns that any setting mentions
 * @param changes whether later versions of the file are read with the types found now
 * @param pinned the types to keep from an earlier version of the file; empty to infer them
 */
record Typing(
    List<Column> declared,
    List<String> knownNames,
    List<String> key,
    @Nullable String timeFormat,
    ZoneId zone,
    boolean changes,
    List<Column> pinned) {
  static final Typing INFERRED =
      new Typing(List.of(), List.of(), List.of(), null, ZoneOffset.UTC, false, List.of());

  static Typing of(Job job, Source source, List<Column> pinned) {
    List<String> known =
        Stream.of(source.columns().keySet(), source.key(), source.sortedBy())
            .flatMap(Collection::stream)
            .toList();
    return new Typing(
        DeclaredColumns.of(job, source),
        known,
        source.key(),
        source.timeFormat(),
        source.timezone(),
        source.refresh() != null,
        pinned);
  }

  Optional<Type> declaredType(String name) {
    return Names.find(declared, name).map(Column::type);
  }

  /** An inferred type, with room for the nulls of later versions. */
  Type allowingChange(String name, Type inferred) {
    return changes && !Names.contains(key, name) ? inferred.withNullable(true) : inferred;
  }
}
