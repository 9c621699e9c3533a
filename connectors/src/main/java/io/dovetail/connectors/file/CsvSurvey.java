package io.dovetail.connectors.file;

import io.dovetail.config.JobException;
import io.dovetail.connectors.file.Spelling.Form;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Row;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads stretches of a CSV file for the types of some columns, and counts their rows. */
final class CsvSurvey {
  private final TextFile text;
  private final CsvLayout layout;
  private final List<Integer> cells;
  private final Evidence[] evidence;
  private final Lookalikes[] lookalikes;
  private final Spelling spelling;
  private final Row row = new Row(1);
  private long rows;
  private long flawed;
  private @Nullable JobException firstFlaw;

  /** The cells are the places in a row of the columns to judge. */
  CsvSurvey(TextFile text, CsvLayout layout, List<Integer> cells) {
    this.text = text;
    this.layout = layout;
    this.cells = cells;
    evidence = new Evidence[layout.names().size()];
    Arrays.setAll(evidence, unused -> new Evidence());
    lookalikes = new Lookalikes[evidence.length];
    Arrays.setAll(lookalikes, unused -> new Lookalikes());
    spelling = new Spelling(layout.numbers().mark());
  }

  void read(Stretch stretch) {
    int[] judged = cells.stream().mapToInt(Integer::intValue).toArray();
    try (CsvRecords records = new CsvRecords(text, layout, stretch, cells)) {
      while (records.next()) {
        rows++;
        String flaw = records.cells.flaw();
        if (flaw != null) {
          noteFlaw(flaw, records.line());
        } else if (records.cells.hasUndecodedText()) {
          text.refuseUnnamedEncoding(records.line());
        } else {
          for (int cell : judged) {
            records.cells.get(cell, row, 0);
            add(cell, records.line());
          }
        }
      }
    }
  }

  /** Good and bad ones. */
  long rows() {
    return rows;
  }

  boolean sawFlaws() {
    return flawed > 0;
  }

  /** A file in which no row fits the header is not bad data, but is read wrongly. */
  void requireAGoodRow() {
    if (firstFlaw != null && flawed == rows) {
      throw firstFlaw;
    }
  }

  Evidence evidence(int cell) {
    return evidence[cell];
  }

  Stream<String> warnings(int cell) {
    String name = layout.names().get(cell);
    Stream<String> ofText =
        evidence[cell].type().kind() == Kind.TEXT
            ? lookalikes[cell].warnings(text.file(), name, "give the source trim: true")
            : Stream.empty();
    return Stream.concat(evidence[cell].warning(text.file(), name).stream(), ofText);
  }

  private void noteFlaw(String flaw, long line) {
    if (flawed++ == 0) {
      firstFlaw =
          text.file()
              .line(line)
              .error(
                  "this row " + flaw + ", and no other row fits the header either.",
                  "Give the source its separator and header_line, or mend the file.");
    }
  }

  private void add(int cell, long line) {
    Evidence column = evidence[cell];
    if (!row.isNull(0) && Spelling.strip(row, 0) && !layout.trim()) {
      lookalikes[cell].addSpacesAround(line);
    }
    if (row.isNull(0) || row.length(0) == 0) {
      column.addNull();
      return;
    }
    lookalikes[cell].add(row, 0, line);
    if (column.isOpen()) {
      Form form = spelling.judge(row, 0);
      if (form == Form.TEXT) {
        layout.numbers().ungroup(row, 0);
        form = spelling.isNumber(row, 0) ? Form.NUMBER : Form.TEXT;
      }
      if (form == Form.TEXT) {
        column.addText(row.getText(0), line);
      } else {
        column.add(form, spelling, line);
      }
    }
  }
}
