package io.dovetail.serdes.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dovetail.serdes.row.ByteWriter;

/** JSON's three words, and the writing of its strings. */
final class JsonText {
  static final byte[] NULL = "null".getBytes(UTF_8);
  static final byte[] TRUE = "true".getBytes(UTF_8);
  static final byte[] FALSE = "false".getBytes(UTF_8);

  private static final byte[] HEX = "0123456789abcdef".getBytes(UTF_8);
  private static final byte[] CONTROL = {'\\', 'u', '0', '0'};

  private JsonText() {}

  /** Quotes text that is UTF-8 already. */
  static void quote(byte[] text, int offset, int length, ByteWriter out) {
    out.writeByte('"');
    int plainFrom = offset;
    for (int at = offset; at < offset + length; at++) {
      byte next = text[at];
      if (next == '"' || next == '\\') {
        out.writeBytes(text, plainFrom, at - plainFrom);
        out.writeByte('\\');
        plainFrom = at;
      } else if (next >= 0 && next < ' ') {
        out.writeBytes(text, plainFrom, at - plainFrom);
        out.writeBytes(CONTROL);
        out.writeByte(HEX[next >> 4]);
        out.writeByte(HEX[next & 0xF]);
        plainFrom = at + 1;
      }
    }
    out.writeBytes(text, plainFrom, offset + length - plainFrom);
    out.writeByte('"');
  }

  static void quote(byte[] text, ByteWriter out) {
    quote(text, 0, text.length, out);
  }

  /** All that stands before the value of an object's member, such as <code>,"id":</code>. */
  static byte[] opening(String name, boolean first) {
    ByteWriter out = new ByteWriter();
    if (!first) {
      out.writeByte(',');
    }
    quote(name.getBytes(UTF_8), out);
    out.writeByte(':');
    return out.toArray();
  }
}
