package io.dovetail.connectors.file;

import io.dovetail.serdes.text.EightBytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a text file between rows. It counts lines and follows quotes over the bytes, several times
 * faster than they can be parsed, so a cut is never inside a value and every line has its number.
 */
final class Splitter {
  private static final int BUFFER_BYTES = 1 << 16;

  private final char separator;
  private final long firstLineWithQuotes;
  private long line = 1;
  private boolean quoted;
  private boolean justClosed;
  private byte previous = '\n';

  /** Quotes mean nothing above {@code firstLineWithQuotes}. */
  Splitter(char separator, long firstLineWithQuotes) {
    this.separator = separator;
    this.firstLineWithQuotes = firstLineWithQuotes;
  }

  /** For a file in which every line is a row. */
  static Splitter ofLines() {
    return new Splitter(',', Long.MAX_VALUE);
  }

  /** So many stretches that make the whole file; the last ones may be empty. */
  List<Stretch> cut(TextFile text, int count) {
    Stretch whole = text.whole();
    List<Stretch> cuts = new ArrayList<>();
    Stretch rest = whole;
    byte[] buffer = new byte[BUFFER_BYTES];
    try (InputStream in = text.bytes(whole)) {
      for (long start = whole.from();
          cuts.size() < count - 1 && start < whole.to();
          start += BUFFER_BYTES) {
        int length = in.readNBytes(buffer, 0, BUFFER_BYTES);
        int at = 0;
        if (start >= whole.length() / count * (cuts.size() + 1)) {
          while (at < length && !startsRow(buffer[at])) {
            step(buffer[at++]);
          }
          if (at < length) {
            cuts.add(new Stretch(rest.from(), start + at, rest.firstLine()));
            rest = new Stretch(start + at, whole.to(), line);
          }
        }
        pass(buffer, at, length);
      }
    } catch (IOException e) {
      throw text.file().failed(e);
    }
    cuts.add(rest);
    while (cuts.size() < count) {
      cuts.add(new Stretch(whole.to(), whole.to(), line));
    }
    return cuts;
  }

  private boolean startsRow(byte next) {
    return !quoted && (previous == '\n' || (previous == '\r' && next != '\n'));
  }

  private void pass(byte[] bytes, int from, int to) {
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = EightBytes.at(bytes, at);
      if ((EightBytes.markAll(word, '"') | EightBytes.markAll(word, '\r')) != 0
          || previous == '\r') {
        for (int i = 0; i < Long.BYTES; i++) {
          step(bytes[at + i]);
        }
      } else {
        line += Long.bitCount(EightBytes.markAll(word, '\n'));
        previous = bytes[at + Long.BYTES - 1];
        justClosed = false;
      }
    }
    for (; at < to; at++) {
      step(bytes[at]);
    }
  }

  /**
   * As the parser has it: a quote opens only at the start of a cell, or as the second of a pair.
   */
  private void step(byte next) {
    boolean closes = next == '"' && quoted;
    if (closes) {
      quoted = false;
    } else if (next == '"') {
      boolean startsCell = previous == separator || previous == '\n' || previous == '\r';
      quoted = (justClosed || startsCell) && line >= firstLineWithQuotes;
    } else if (next == '\r' || (next == '\n' && previous != '\r')) {
      line++;
    }
    justClosed = closes;
    previous = next;
  }
}
