package io.dovetail.connectors.source;

import io.dovetail.config.JobException;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.Conversions;
import io.dovetail.serdes.avro.Selection;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import io.dovetail.serdes.source.Field;
import io.dovetail.serdes.text.TextParsers;
import io.dovetail.serdes.text.TextPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the fields that a plan wants among a source's columns, and gives them the plan's types. */
public final class Binding {
  private record Step(int cell, String name, boolean nullable, Conversion conversion) {}

  private final List<Field> stored = new ArrayList<>();
  private final Step[] steps;

  /** Throws {@link JobException} at {@code place} if a field is gone, or cannot have its type. */
  public Binding(List<Field> wanted, List<Column> columns, String place) {
    List<Step> needed = new ArrayList<>();
    for (Field field : wanted) {
      Field found = find(field, columns, place);
      Conversion conversion =
          conversion(found.type(), field).orElseThrow(() -> unconvertible(found, field, place));
      if (!conversion.equals(Conversion.NONE)
          || (found.type().nullable() && !field.type().nullable())) {
        needed.add(
            new Step(stored.size(), found.dottedName(), field.type().nullable(), conversion));
      }
      stored.add(found);
    }
    steps = needed.toArray(Step[]::new);
  }

  /** The wanted fields with the names and types that they have in the source. */
  public List<Field> stored() {
    return stored;
  }

  /** The same, for readers of nested values. */
  public Selection selection() {
    Selection selection = new Selection();
    for (int cell = 0; cell < stored.size(); cell++) {
      selection.add(stored.get(cell).path(), cell);
    }
    return selection;
  }

  /** Turns a row of {@link #stored} into a row of the wanted fields. */
  void finish(Row row) {
    for (Step step : steps) {
      try {
        if (!row.isNull(step.cell)) {
          step.conversion.apply(row, step.cell);
        } else if (!step.nullable) {
          throw missing();
        }
      } catch (BadValueException bad) {
        throw bad.inField(step.name);
      }
    }
  }

  /** The problem of a null in a column that has none. */
  public static BadValueException missing() {
    return new BadValueException("has no value, and its type is NOT NULL");
  }

  private static Field find(Field field, List<Column> columns, String place) {
    List<Column> level = columns;
    List<String> path = new ArrayList<>();
    Type type = field.type();
    boolean nullable = false;
    for (String name : field.path()) {
      Column column = Names.find(level, name).orElseThrow(() -> gone(field, place));
      path.add(column.name());
      type = column.type();
      nullable |= type.nullable();
      level = type.kind() == Kind.NESTED ? AvroTypes.fieldsOf(type) : List.of();
    }
    return new Field(field.origin(), List.copyOf(path), type.withNullable(nullable), null);
  }

  private static Optional<Conversion> conversion(Type from, Field field) {
    Type to = field.type();
    Field.TimeText time = field.time();
    if (time != null) {
      return Optional.of(time.conversion(from, to));
    }
    if (from.withNullable(false).equals(to.withNullable(false))) {
      return Optional.of(Conversion.NONE);
    }
    if (from.kind() == Kind.NESTED || to.kind() == Kind.NESTED) {
      return Optional.empty();
    }
    Conversion parse = TextParsers.to(to);
    Conversion throughText =
        (row, cell) -> {
          row.setBytes(cell, TextPrinter.print(row, cell, from));
          parse.apply(row, cell);
        };
    return Optional.of(Conversions.between(from, to).orElse(throughText));
  }

  private static JobException gone(Field field, String place) {
    return new JobException(
        place,
        "the column " + field.dottedName() + " is no longer there.",
        "Put it back, or take it out of the query.");
  }

  private static JobException unconvertible(Field found, Field wanted, String place) {
    return new JobException(
        place,
        "the column %s is %s, which cannot be read as %s."
            .formatted(
                found.dottedName(), Types.describe(found.type()), Types.describe(wanted.type())),
        "Change its type in the source's columns. If a running job knew it as the latter, reset the job.");
  }
}
