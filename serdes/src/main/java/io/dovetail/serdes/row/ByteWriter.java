package io.dovetail.serdes.row;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing byte array, written from the front and reused. */
public final class ByteWriter {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int MAX_VARINT_BYTES = 10;

  private byte[] bytes = new byte[64];
  private int size;

  /** The array written so far. Growing replaces it, and leaves the old one as it was. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Adds room for the caller to fill, and returns where it starts in {@link #array}. */
  public int grow(int length) {
    reserve(length);
    size += length;
    return size - length;
  }

  public void writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  public void writeBytes(byte[] source) {
    writeBytes(source, 0, source.length);
  }

  public void writeBytes(byte[] source, int offset, int length) {
    reserve(length + Long.BYTES);
    if (length <= Long.BYTES && source.length - offset >= Long.BYTES) {
      // Most cells are numbers, for which calling the copying routine costs more than the copy.
      LONGS.set(bytes, size, (long) LONGS.get(source, offset));
    } else {
      System.arraycopy(source, offset, bytes, size, length);
    }
    size += length;
  }

  /** Writes a zig-zag varint, as Avro does an int or a long. */
  public void writeLong(long value) {
    reserve(MAX_VARINT_BYTES);
    long rest = (value << 1) ^ (value >> 63);
    int at = size;
    while ((rest & ~0x7FL) != 0) {
      bytes[at++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[at++] = (byte) rest;
    size = at;
  }

  /** As {@link #writeLong}, and quicker for what mostly takes one byte, as a length does. */
  public void writeInt(int value) {
    int zigzag = (value << 1) ^ (value >> 31);
    if ((zigzag & ~0x7F) == 0) {
      writeByte(zigzag);
    } else {
      writeLong(value);
    }
  }

  /** Writes a length and then the bytes, as Avro does a string. */
  public void writeSized(byte[] source, int offset, int length) {
    writeInt(length);
    writeBytes(source, offset, length);
  }

  public void writeFixedInt(int value) {
    reserve(Integer.BYTES);
    INTS.set(bytes, size, value);
    size += Integer.BYTES;
  }

  public void writeFixedLong(long value) {
    reserve(Long.BYTES);
    LONGS.set(bytes, size, value);
    size += Long.BYTES;
  }

  private void reserve(int more) {
    if (bytes.length - size < more) {
      bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, size + more));
    }
  }
}
