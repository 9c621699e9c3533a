package io.dovetail.connectors.file;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.RecordType;
import io.dovetail.serdes.row.Row;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Takes each row's cells from the parser: the wanted ones as UTF-8, with no {@code String} between,
 * and of the others only what tells a good row from a bad one.
 */
final class CsvCells extends CsvCallbackHandler<CsvCells> {
  private static final int MOST_ROW_BYTES = 64 << 20;

  private final CsvLayout layout;
  private final boolean trim;
  private final int leastCells;
  private final boolean[] wanted;
  private final boolean[] unnamed;
  private final char[][] header;
  private final int[] starts;
  private final int[] ends;
  private byte[] bytes = new byte[1024];
  private int size;
  private int count;
  private long line;
  private boolean blank;
  private boolean repeatsHeader;
  private boolean undecoded;
  private int stray;

  CsvCells(CsvLayout layout, Collection<Integer> wantedCells) {
    this.layout = layout;
    this.trim = layout.trim();
    this.leastCells = layout.leastCells();
    int width = layout.names().size();
    wanted = new boolean[width];
    unnamed = new boolean[width];
    for (int cell = 0; cell < width; cell++) {
      unnamed[cell] = layout.names().get(cell).isEmpty();
    }
    wantedCells.forEach(cell -> wanted[cell] = true);
    header = layout.header().stream().map(String::toCharArray).toArray(char[][]::new);
    starts = new int[width];
    ends = new int[width];
  }

  /** Counted from where the parser started. */
  long line() {
    return line;
  }

  boolean isBlank() {
    return blank;
  }

  boolean hasUndecodedText() {
    return undecoded;
  }

  /** What is wrong with the row as a whole, completing a sentence about it; null if nothing is. */
  @Nullable String flaw() {
    if (stray >= 0 && count <= wanted.length) {
      return "has a value in column %d, which the header on line %d does not name"
          .formatted(stray + 1, layout.headerLine());
    }
    if (count < leastCells || count > wanted.length) {
      return wrongCount();
    }
    return repeatsHeader && leastCells > 1 ? "repeats the header" : null;
  }

  private String wrongCount() {
    String hint =
        count < leastCells
            ? "it may be a note, or cut short"
            : "a value that holds the separator needs quotes";
    return "has %d cells, and the header on line %d has %d; %s"
        .formatted(count, layout.headerLine(), header.length, hint);
  }

  /** Points a row's cell at a wanted cell of a row without a flaw. An empty one is null. */
  void get(int cell, Row row, int column) {
    if (ends[cell] == starts[cell]) {
      row.setNull(column);
    } else {
      row.setSlice(column, bytes, starts[cell], ends[cell] - starts[cell]);
    }
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = startingLine;
    size = 0;
    count = 0;
    stray = -1;
    blank = true;
    repeatsHeader = true;
    undecoded = false;
  }

  @Override
  protected void addField(char[] chars, int offset, int length, boolean quoted) {
    int cell = count++;
    if (blank || repeatsHeader) {
      // In a file of one column, a pair of quotes is the only way to write a row with no value.
      blank &= isBlank(chars, offset, length) && !(quoted && wanted.length == 1);
      repeatsHeader &=
          cell < header.length
              && Arrays.equals(
                  header[cell], 0, header[cell].length, chars, offset, offset + length);
    }
    if (cell >= wanted.length) {
      return;
    }
    if (wanted[cell]) {
      starts[cell] = size;
      keep(chars, offset, offset + length, trim && !quoted);
      ends[cell] = size;
    } else if (unnamed[cell] && !isBlank(chars, offset, length)) {
      stray = cell;
    }
  }

  private void keep(char[] chars, int start, int end, boolean strip) {
    int from = start;
    int to = end;
    while (strip && from < to && chars[from] <= ' ') {
      from++;
    }
    while (strip && to > from && chars[to - 1] <= ' ') {
      to--;
    }
    reserve(to - from);
    byte[] out = bytes;
    int shift = size - from;
    int seen = 0;
    for (int at = from; at < to; at++) {
      seen |= chars[at];
      out[at + shift] = (byte) chars[at];
    }
    if (seen < 0x80) {
      size += to - from;
    } else {
      keepEncoded(new String(chars, from, to - from));
    }
  }

  private void keepEncoded(String value) {
    undecoded |= value.indexOf(TextFile.UNDECODED) >= 0;
    byte[] encoded = value.getBytes(StandardCharsets.UTF_8);
    reserve(encoded.length);
    System.arraycopy(encoded, 0, bytes, size, encoded.length);
    size += encoded.length;
  }

  private void reserve(int more) {
    if (bytes.length - size < more) {
      if (size + more > MOST_ROW_BYTES) {
        throw new CsvParseException("a row is too long");
      }
      bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, size + more));
    }
  }

  private static boolean isBlank(char[] chars, int offset, int length) {
    for (int at = offset; at < offset + length; at++) {
      if (chars[at] != ' ' && chars[at] != '\t') {
        return false;
      }
    }
    return true;
  }

  @Override
  protected void setComment(char[] chars, int offset, int length) {
    throw new IllegalStateException("comments are not turned on");
  }

  @Override
  protected void setEmpty() {}

  @Override
  protected CsvCells buildRecord() {
    return this;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return count;
  }
}
