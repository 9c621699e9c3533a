package io.dovetail.connectors.sink;

import io.dovetail.config.RunException;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.serdes.row.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A sink whose writers format rows side by side, and take turns to append them in blocks. */
final class EncodedSink implements FileSink {
  private static final int BLOCK_BYTES = 256 << 10;
  private static final int BLOCK_ROWS = 8_192;

  private final Encoding encoding;
  private final Output output;
  private final Rejects rejects;
  private final List<BlockWriter> writers = new ArrayList<>();
  private boolean begun;
  private long rows;

  EncodedSink(Encoding encoding, Output output, Rejects rejects) {
    this.encoding = encoding;
    this.output = output;
    this.rejects = rejects;
  }

  @Override
  public synchronized RowWriter writer() {
    BlockWriter writer = new BlockWriter();
    writers.add(writer);
    return writer;
  }

  @Override
  public void reject(Reject reject) {
    try {
      rejects.add(reject);
    } catch (IOException e) {
      throw failed(rejects.path().toString(), e);
    }
  }

  @Override
  public synchronized Written commit() {
    writers.forEach(BlockWriter::flush);
    try {
      begin();
      encoding.end();
      output.prepare();
      // In this order, a result is never seen without its rejects.
      rejects.publish();
      output.publish();
      rejects.removeStale();
    } catch (IOException e) {
      throw failed(output.name(), e);
    }
    return new Written(rows, rejects.count(), notes());
  }

  @Override
  public synchronized void close() {
    rejects.discard();
    output.discard();
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    long guarded = encoding.guardedCells();
    if (guarded > 0) {
      notes.add(
          String.format(
              Locale.ROOT,
              "%,d %s a leading ', so that a spreadsheet does not run %s as a formula. For a file that only programs read, set sink.verbatim: true.",
              guarded,
              guarded == 1 ? "text value got" : "text values got",
              guarded == 1 ? "it" : "one"));
    }
    if (rejects.count() > 0) {
      notes.add("The rejected rows are in " + rejects.path() + ".");
    }
    return notes;
  }

  /** Not before the first rows, so that a run that fails early prints no header. */
  private void begin() throws IOException {
    if (!begun) {
      begun = true;
      encoding.begin(output.stream());
    }
  }

  private synchronized void append(byte[] block, int[] ends, int count) {
    try {
      begin();
      encoding.append(block, ends, count, output.stream());
      output.check();
      rows += count;
    } catch (IOException e) {
      throw failed(output.name(), e);
    }
  }

  private static RunException failed(String name, IOException cause) {
    return new RunException(
        name + " could not be written: " + cause.getMessage() + ".",
        "Check that its disk has room, or that the program reading it takes every row, and run the job again.");
  }

  private final class BlockWriter implements RowWriter {
    private final Encoding.RowFormatter formatter = encoding.formatter();
    private final ByteWriter block = new ByteWriter();
    private final int[] ends = new int[BLOCK_ROWS];
    private int count;

    @Override
    public void write(Row row) {
      try {
        formatter.format(row, block);
      } catch (BadValueException bad) {
        // This drops the half of a row that follows the whole ones.
        flush();
        throw bad;
      }
      ends[count++] = block.size();
      if (count == BLOCK_ROWS || block.size() >= BLOCK_BYTES) {
        flush();
      }
    }

    void flush() {
      if (count > 0) {
        append(block.array(), ends, count);
      }
      count = 0;
      block.clear();
    }
  }
}
