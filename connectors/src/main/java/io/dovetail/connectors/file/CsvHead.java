package io.dovetail.connectors.file;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.dovetail.connectors.file.Spelling.Form;
import io.dovetail.serdes.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The first rows of a CSV file that are not empty, as one separator cuts them. */
final class CsvHead {
  private static final int MOST_ROWS = 200;
  private static final int MOST_ROWS_ABOVE_HEADER = 50;

  /** A row, with its line among those of the head. */
  record Cells(long line, List<String> values) {
    int width() {
      return values.size();
    }

    long filled() {
      return values.stream().filter(value -> !value.isBlank()).count();
    }

    List<String> stripped() {
      return values.stream().map(String::strip).toList();
    }

    /** Its values as the names of columns, which a person must be able to type. */
    List<String> asNames() {
      return values.stream().map(Lookalikes::asTyped).toList();
    }

    boolean has(List<String> names) {
      return names.stream().allMatch(name -> asNames().stream().anyMatch(name::equalsIgnoreCase));
    }

    boolean hasNumberOrTime() {
      Spelling spelling = new Spelling('.');
      Row row = new Row(1);
      for (String value : stripped()) {
        row.setText(0, value);
        if (!value.isEmpty() && !Spelling.isTruth(row, 0) && spelling.judge(row, 0) != Form.TEXT) {
          return true;
        }
      }
      return false;
    }
  }

  final char separator;
  final List<Cells> rows = new ArrayList<>();

  /** The commonest number of cells in a row, and how many rows have it. */
  final int width;

  final long rowsOfWidth;

  CsvHead(String text, char separator) {
    this.separator = separator;
    try {
      for (CsvRecord cells : CsvLayout.parser(separator, true).ofCsvRecord(text)) {
        Cells row = new Cells(cells.getStartingLineNumber(), cells.getFields());
        if (row.filled() > 0 && rows.add(row) && rows.size() == MOST_ROWS) {
          break;
        }
      }
    } catch (CsvParseException wrongSeparatorOrCutShort) {
      // The rows so far are judged. If the file itself is broken, reading it says where.
    }
    Map<Integer, Long> widths =
        rows.stream().collect(Collectors.groupingBy(Cells::width, Collectors.counting()));
    Map.Entry<Integer, Long> commonest =
        widths.entrySet().stream()
            .max(
                Map.Entry.<Integer, Long>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey()))
            .orElse(Map.entry(0, 0L));
    width = commonest.getKey();
    rowsOfWidth = commonest.getValue();
  }

  /** The place among the rows of the first one that has all these names; or -1. */
  int rowWith(List<String> names) {
    return names.isEmpty() ? -1 : first(row -> row.has(names)).orElse(-1);
  }

  /** The place among the rows of the header: above it, titles and notes fill fewer cells. */
  int likelyHeader() {
    long most =
        rows.stream().filter(row -> row.width() == width).mapToLong(Cells::filled).max().orElse(0);
    int full = first(row -> row.filled() >= most).orElse(0);
    boolean standsOut =
        !rows.get(full).hasNumberOrTime()
            && rows.stream().skip(full + 1L).anyMatch(Cells::hasNumberOrTime);
    // Otherwise that row may be data, under a header that leaves a column unnamed.
    return standsOut ? full : first(row -> row.filled() * 2 > most).orElse(0);
  }

  private OptionalInt first(Predicate<Cells> test) {
    return IntStream.range(0, Math.min(rows.size(), MOST_ROWS_ABOVE_HEADER))
        .filter(i -> test.test(rows.get(i)))
        .findFirst();
  }
}
