package io.dovetail.connectors.file;

import io.dovetail.config.JobException;
import io.dovetail.connectors.file.CsvCursor.CellPlan;
import io.dovetail.connectors.source.Binding;
import io.dovetail.connectors.source.Cursor;
import io.dovetail.connectors.source.Schemas;
import io.dovetail.connectors.source.Size;
import io.dovetail.connectors.source.WrongGuessException;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Names;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import io.dovetail.serdes.source.Field;
import io.dovetail.serdes.source.SourceSchema;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A CSV or TSV file. The types of the columns that are not declared come from all of its rows. For
 * a large file they may be guessed from some, and are then checked in every cell that is read, so
 * that a run either sees the values that all rows would have given it, or is told to start again.
 */
final class CsvSource extends TextSource {
  private static final int WINDOWS = 16;
  private static final long WINDOW_BYTES = 64 << 10;
  private static final long LEAST_GUESSED_BYTES = 4 << 20;

  private final Typing typing;
  private final CsvLayout layout;
  private final boolean guessed;
  private final CsvSurvey survey;
  private final long rows;
  private final List<Column> columns;

  CsvSource(TextFile text, CsvLayout layout, Typing typing, boolean mayGuess) {
    super(text);
    this.typing = typing;
    this.layout = layout;
    refuseUnknownDeclared();
    List<Integer> undeclared =
        layout.columnNames().stream()
            .filter(name -> typing.declaredType(name).isEmpty())
            .map(layout.names()::indexOf)
            .toList();
    boolean inferring = !undeclared.isEmpty() && typing.pinned().isEmpty();
    boolean whole =
        text.file().size() < LEAST_GUESSED_BYTES
            || !text.hasAsciiBytes()
            || (inferring && !mayGuess);
    List<Stretch> stretches = whole ? List.of(text.whole()) : cleanWindows();
    guessed = inferring && !stretches.equals(List.of(text.whole()));
    survey = new CsvSurvey(text, layout, undeclared);
    stretches.forEach(survey::read);
    survey.requireAGoodRow();
    long surveyed = stretches.stream().mapToLong(Stretch::length).sum();
    rows = Math.round((double) survey.rows() * text.whole().length() / Math.max(1, surveyed));
    columns = layout.columnNames().stream().map(name -> new Column(name, typeOf(name))).toList();
  }

  @Override
  public SourceSchema schema() {
    return Schemas.of(columns);
  }

  @Override
  public List<String> warnings(List<Field> used) {
    Stream<String> ofColumns =
        used.stream()
            .filter(field -> field.time() == null && typing.pinned().isEmpty())
            .flatMap(field -> Names.find(columns, field.path().get(0)).stream())
            .filter(column -> typing.declaredType(column.name()).isEmpty())
            .map(column -> layout.names().indexOf(column.name()))
            .distinct()
            .filter(cell -> !guessed || !survey.evidence(cell).isEmpty())
            .flatMap(survey::warnings);
    return Stream.concat(layout.notes().stream(), ofColumns).toList();
  }

  @Override
  public Size size() {
    return new Size(rows, text.file().size());
  }

  @Override
  Cursor open(List<Field> fields, Stretch stretch) {
    Binding binding = new Binding(fields, columns, headerLine().toString());
    return new CsvCursor(
        text, layout, stretch, binding, binding.stored().stream().map(this::plan).toList());
  }

  @Override
  Optional<Splitter> splitter() {
    return layout.trim()
        ? Optional.empty()
        : Optional.of(new Splitter(layout.separator(), layout.headerLine()));
  }

  @Override
  boolean hasRowsOfOneLine() {
    return !layout.multiline();
  }

  private Line headerLine() {
    return text.file().line(layout.headerLine());
  }

  private void refuseUnknownDeclared() {
    for (Column column : typing.declared()) {
      if (!Names.contains(layout.columnNames(), column.name())) {
        throw headerLine()
            .error(
                "the header has no column " + column.name() + ", which the source's columns name.",
                "Use the header's names in columns. If this line is not the header, give the source a header_line, or add one to the file.");
      } else if (column.type().kind() == Kind.NESTED) {
        throw headerLine()
            .error(
                "the source's columns give "
                    + column.name()
                    + " a nested type, which a CSV cannot hold.",
                "Make it VARCHAR, or use JSON Lines.");
      }
    }
  }

  /** Those that do not seem to start or end inside a value; the whole file if there are none. */
  private List<Stretch> cleanWindows() {
    List<Stretch> windows =
        text.windows(WINDOWS, WINDOW_BYTES).stream().filter(this::isClean).toList();
    return windows.isEmpty() ? List.of(text.whole()) : windows;
  }

  private boolean isClean(Stretch window) {
    CsvSurvey trial = new CsvSurvey(text, layout, List.of());
    try {
      trial.read(window);
      return trial.rows() > 0 && !trial.sawFlaws();
    } catch (JobException insideAValue) {
      return false;
    }
  }

  private Type typeOf(String name) {
    return Names.find(typing.pinned(), name)
        .map(Column::type)
        .or(() -> typing.declaredType(name))
        .orElseGet(
            () -> {
              Type seen = evidence(name).type();
              return guessed ? seen.withNullable(true) : typing.allowingChange(name, seen);
            });
  }

  private CellPlan plan(Field field) {
    String name = field.path().get(0);
    Type type = field.type();
    boolean isText = type.kind() == Kind.TEXT;
    Conversion parser = isText ? textCheck(name) : parser(name, type);
    return new CellPlan(layout.names().indexOf(name), name, type.nullable(), !isText, parser);
  }

  private @Nullable Conversion textCheck(String name) {
    boolean mayBeOtherwise =
        guessed && typing.declaredType(name).isEmpty() && evidence(name).isEmpty();
    return mayBeOtherwise ? firstValueIsText(name) : null;
  }

  private Conversion parser(String name, Type type) {
    return typing.declaredType(name).isPresent()
        ? new DeclaredParser(type, layout.numbers(), typing.timeFormat(), typing.zone())
        : inferred(name, type);
  }

  private Evidence evidence(String name) {
    return survey.evidence(layout.names().indexOf(name));
  }

  private Conversion inferred(String name, Type type) {
    PlainParser parser = new PlainParser(type, layout.numbers());
    return (row, cell) -> {
      if (!parser.parse(row, cell)) {
        throw guessed
            ? wrongGuess(name)
            : new BadValueException(
                "does not fit the type "
                    + Types.describe(type)
                    + " that the column had before; the source's columns can give it another");
      }
    };
  }

  /** Checks a column that was guessed to be text only because it had no values. */
  private Conversion firstValueIsText(String name) {
    Spelling spelling = new Spelling(layout.numbers().mark());
    AtomicBoolean settled = new AtomicBoolean();
    return (row, cell) -> {
      if (!settled.getPlain()) {
        byte first = row.array(cell)[row.offset(cell)];
        if (first == ' '
            || layout.numbers().grouped()
            || spelling.judge(row, cell) != Spelling.Form.TEXT) {
          throw wrongGuess(name);
        }
        settled.setPlain(true);
      }
    };
  }

  private WrongGuessException wrongGuess(String column) {
    return new WrongGuessException(
        "%s: the type of %s was guessed from part of the file, and does not hold for all of it. Naming it in the source's columns saves reading the file again."
            .formatted(name(), column));
  }
}
