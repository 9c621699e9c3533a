package io.dovetail.serdes.json;

import static io.dovetail.serdes.json.JsonText.FALSE;
import static io.dovetail.serdes.json.JsonText.NULL;
import static io.dovetail.serdes.json.JsonText.TRUE;

import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.ValueLimits;
import io.dovetail.serdes.text.EightBytes;
import java.util.Arrays;

/**
 * A reusable cursor over JSON that nobody has vouched for. It makes no objects. Whatever is not RFC
 * 8259 or passes a limit throws {@link BadValueException}; only the encoding of skipped strings
 * goes unchecked.
 */
public final class JsonInput {
  /** Any long holds so many digits. */
  private static final int MAX_PLAIN_DIGITS = 18;

  /** The {@link #readNumber scale} of a number that has an exponent or too many digits. */
  static final int NOT_PLAIN = -1;

  private final ByteWriter unescaped = new ByteWriter();
  private byte[] bytes = new byte[0];
  private int position;
  private int end;

  private byte[] text = bytes;
  private int textStart;
  private int textLength;
  private long unscaled;

  /** Starts on the JSON from {@code start} up to {@code limit}. */
  public void reset(byte[] source, int start, int limit) {
    bytes = source;
    position = start;
    end = limit;
  }

  /** Only white space may be left. */
  public void expectEnd() {
    skipSpace();
    if (position != end) {
      throw malformed();
    }
  }

  byte[] array() {
    return bytes;
  }

  int position() {
    return position;
  }

  /** Goes to a position that was passed before. */
  void seek(int earlier) {
    position = earlier;
  }

  /** The first byte of what comes next, after any white space. */
  byte peek() {
    if (position < end && bytes[position] > ' ') {
      return bytes[position];
    }
    skipSpace();
    if (position == end) {
      throw malformed();
    }
    return bytes[position];
  }

  boolean take(char mark) {
    boolean found = peek() == mark;
    if (found) {
      position++;
    }
    return found;
  }

  void expect(char mark) {
    if (!take(mark)) {
      throw malformed();
    }
  }

  /** Passes over these very bytes, if they come next. */
  boolean take(byte[] expected) {
    return take(expected, expected.length);
  }

  /** The same for the start of an array. Names are too short to repay a call of Arrays.equals. */
  boolean take(byte[] expected, int length) {
    if (length > end - position) {
      return false;
    }
    long differences = 0;
    if (length < Long.BYTES) {
      for (int i = 0; i < length; i++) {
        differences |= bytes[position + i] ^ expected[i];
      }
    } else {
      int last = length - Long.BYTES;
      differences = EightBytes.at(bytes, position + last) ^ EightBytes.at(expected, last);
      for (int i = 0; i < last && differences == 0; i += Long.BYTES) {
        differences = EightBytes.at(bytes, position + i) ^ EightBytes.at(expected, i);
      }
    }
    position += differences == 0 ? length : 0;
    return differences == 0;
  }

  public boolean takeNull() {
    return peek() == 'n' && take(NULL);
  }

  /** After an item or a member: whether another follows, or else the closing bracket did. */
  boolean hasAnother(char closing) {
    if (take(',')) {
      return true;
    }
    expect(closing);
    return false;
  }

  /** Reads a member's name and its colon. */
  void readName() {
    readString();
    expect(':');
  }

  /** Reads a string, which is then in {@link #text} until the next. */
  void readString() {
    expect('"');
    int start = position;
    boolean escaped = skipRestOfString();
    text = bytes;
    textStart = start;
    textLength = position - 1 - start;
    if (escaped) {
      Escapes.resolve(bytes, start, position - 1, unescaped);
      text = unescaped.array();
      textStart = 0;
      textLength = unescaped.size();
    }
  }

  byte[] text() {
    return text;
  }

  int textStart() {
    return textStart;
  }

  int textLength() {
    return textLength;
  }

  boolean textIs(byte[] expected) {
    return Arrays.equals(text, textStart, textStart + textLength, expected, 0, expected.length);
  }

  /** Puts a string's contents in a cell, or the JSON of any other value. */
  void readAsText(Row row, int column) {
    if (peek() != '"') {
      int start = position;
      skipValue();
      row.setSlice(column, bytes, start, position - start);
      return;
    }
    readString();
    if (text == bytes) {
      row.setSlice(column, bytes, textStart, textLength);
    } else {
      row.setCopy(column, text, 0, textLength);
    }
  }

  boolean atNumber() {
    byte first = peek();
    return first == '-' || (first >= '0' && first <= '9');
  }

  /** Reads a number into {@link #unscaled}, and returns its scale or {@link #NOT_PLAIN}. */
  int readNumber() {
    boolean negative = take('-');
    int first = position;
    unscaled = 0;
    int whole = readDigits();
    if (whole > 1 && bytes[first] == '0') {
      throw malformed();
    }
    int scale = takeAdjacent('.') ? readDigits() : 0;
    unscaled = negative ? -unscaled : unscaled;
    if (takeAdjacent('e') || takeAdjacent('E')) {
      var unused = takeAdjacent('+') || takeAdjacent('-');
      readDigits();
      return NOT_PLAIN;
    }
    return whole + scale <= MAX_PLAIN_DIGITS ? scale : NOT_PLAIN;
  }

  long unscaled() {
    return unscaled;
  }

  void skipValue() {
    // The commonest values are kept apart from the recursion, so that they are inlined.
    byte first = peek();
    if (first == '"') {
      position++;
      skipRestOfString();
    } else if (first < '1' || first > '9' || !skipInteger()) {
      skip(1);
    }
  }

  /** Passes over digits that a comma follows, eight bytes at a time, and says whether it did. */
  private boolean skipInteger() {
    for (int at = position; at <= end - Long.BYTES; at += Long.BYTES) {
      long others = EightBytes.markFirstNonDigit(EightBytes.at(bytes, at));
      if (others != 0) {
        int after = at + EightBytes.indexOf(others);
        position = bytes[after] == ',' ? after : position;
        return position == after;
      }
    }
    return false;
  }

  /** Passes over a value that is inside {@code depth} objects and arrays. */
  private void skip(int depth) {
    switch (peek()) {
      case '"' -> skipString();
      case '{' -> skipItems('}', depth + 1);
      case '[' -> skipItems(']', depth + 1);
      case 'n' -> skipWord(NULL);
      case 't' -> skipWord(TRUE);
      case 'f' -> skipWord(FALSE);
      default -> readNumber();
    }
  }

  private void skipItems(char closing, int depth) {
    ValueLimits.checkDepth(depth);
    position++;
    for (boolean more = !take(closing); more; more = hasAnother(closing)) {
      if (closing == '}') {
        skipString();
        expect(':');
      }
      skip(depth);
    }
  }

  private void skipWord(byte[] word) {
    if (!take(word)) {
      throw malformed();
    }
  }

  private void skipString() {
    expect('"');
    skipRestOfString();
  }

  /** Goes past the closing quote, and says whether there was an escape. */
  private boolean skipRestOfString() {
    boolean escaped = false;
    int at = nextSpecial(position);
    while (bytes[at] == '\\') {
      escaped = true;
      at = nextSpecial(at + Escapes.length(bytes, at, end));
    }
    if (bytes[at] != '"') {
      throw malformed();
    }
    position = at + 1;
    return escaped;
  }

  /** Finds the next quote, backslash or control character, eight bytes at a time. */
  private int nextSpecial(int from) {
    int at = from;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      long word = EightBytes.at(bytes, at);
      long found =
          EightBytes.markFirst(word, '"')
              | EightBytes.markFirst(word, '\\')
              | EightBytes.markFirstBelow(word, ' ');
      if (found != 0) {
        return at + EightBytes.indexOf(found);
      }
    }
    for (; at < end; at++) {
      if (bytes[at] == '"' || bytes[at] == '\\' || (bytes[at] >= 0 && bytes[at] < ' ')) {
        return at;
      }
    }
    throw malformed();
  }

  private int readDigits() {
    int start = position;
    int at = start;
    long value = unscaled;
    for (; at < end && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
      value = value * 10 + (bytes[at] - '0');
    }
    if (at == start) {
      throw malformed();
    }
    unscaled = value;
    position = at;
    return at - start;
  }

  private boolean takeAdjacent(char mark) {
    boolean found = position < end && bytes[position] == mark;
    if (found) {
      position++;
    }
    return found;
  }

  private void skipSpace() {
    while (position < end && isSpace(bytes[position])) {
      position++;
    }
  }

  private static boolean isSpace(byte next) {
    return next == ' ' || next == '\n' || next == '\r' || next == '\t';
  }

  static BadValueException malformed() {
    return new BadValueException("is not JSON");
  }
}
