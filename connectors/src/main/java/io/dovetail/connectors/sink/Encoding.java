package io.dovetail.connectors.sink;

import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.serdes.row.Row;
import java.io.IOException;
import java.io.OutputStream;

/** A format of result files. */
interface Encoding {
  /** Writes one row. Not thread-safe. */
  interface RowFormatter {
    void format(Row row, ByteWriter out);
  }

  RowFormatter formatter();

  /** Called once, before any rows. */
  default void begin(OutputStream out) throws IOException {}

  /** Writes formatted rows, each of which ends at one of the first {@code count} ends. */
  default void append(byte[] rows, int[] ends, int count, OutputStream out) throws IOException {
    out.write(rows, 0, ends[count - 1]);
  }

  default void end() throws IOException {}

  /** How often text got a leading {@code '}, so as not to be run as a formula. */
  default long guardedCells() {
    return 0;
  }
}
