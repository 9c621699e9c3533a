package io.dovetail.serdes.row;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A reusable cursor over what a {@link ByteWriter} or Avro wrote. Reading past the end of the
 * array, or a malformed varint, throws {@link IndexOutOfBoundsException}.
 */
public final class ByteReader {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes;
  private int position;

  public ByteReader() {
    this(new byte[0]);
  }

  public ByteReader(byte[] bytes) {
    this.bytes = bytes;
  }

  public void reset(byte[] source, int start) {
    bytes = source;
    position = start;
  }

  /** Another cursor at the same place. */
  public ByteReader copy() {
    ByteReader copy = new ByteReader();
    copy.reset(bytes, position);
    return copy;
  }

  public byte[] array() {
    return bytes;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return bytes.length - position;
  }

  /** Passes over {@code length} bytes and returns where they start. */
  public int skip(long length) {
    if (length < 0 || length > remaining()) {
      throw new IndexOutOfBoundsException("a length of " + length + " does not fit the record");
    }
    int start = position;
    position += (int) length;
    return start;
  }

  public byte readByte() {
    return bytes[position++];
  }

  public long readLong() {
    int at = position;
    long bits = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = bytes[at++];
      bits |= (long) (next & 0x7F) << shift;
      if (next >= 0) {
        position = at;
        return (bits >>> 1) ^ -(bits & 1);
      }
    }
    throw new IndexOutOfBoundsException("a number is longer than ten bytes");
  }

  /** As {@link #readLong}, and quicker for what mostly takes one byte, as a length does. */
  public int readInt() {
    byte first = bytes[position];
    if (first < 0) {
      return (int) readLong();
    }
    position++;
    return (first >>> 1) ^ -(first & 1);
  }

  /** Reads a length and returns a copy of that many bytes. */
  public byte[] readSized() {
    int start = skip(readInt());
    return Arrays.copyOfRange(bytes, start, position);
  }

  public int readFixedInt() {
    return (int) INTS.get(bytes, skip(Integer.BYTES));
  }

  public long readFixedLong() {
    return (long) LONGS.get(bytes, skip(Long.BYTES));
  }
}
