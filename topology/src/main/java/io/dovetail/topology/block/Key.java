package io.dovetail.topology.block;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A join key: packed cells, as a slice of another array. A key that can match nothing, since a part
 * of it is null, is absent. Reused like a row.
 */
public final class Key {
  private static final int ABSENT = -1;
  private static final long ODD_MIXER = 0x9E3779B97F4A7C15L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = {};
  private int offset;
  private int length;

  public static Key of(byte[] bytes) {
    Key key = new Key();
    key.set(bytes, 0, bytes.length);
    return key;
  }

  public void set(byte[] array, int start, int size) {
    bytes = array;
    offset = start;
    length = size;
  }

  public void setAbsent() {
    length = ABSENT;
  }

  public boolean isAbsent() {
    return length == ABSENT;
  }

  public int size() {
    return Math.max(length, 0);
  }

  public void write(ByteWriter out) {
    out.writeInt(length);
    if (length > 0) {
      out.writeBytes(bytes, offset, length);
    }
  }

  public void read(ByteReader in) {
    length = in.readInt();
    if (length != ABSENT) {
      bytes = in.array();
      offset = in.skip(length);
    }
  }

  /** Something read from its array, for a {@link Prefetch}. */
  public int touch() {
    return bytes.length;
  }

  public boolean sameAs(Key other) {
    return Arrays.equals(
        bytes, offset, offset + length, other.bytes, other.offset, other.offset + other.length);
  }

  /** A copy of its cells. */
  public byte[] bytes() {
    return Arrays.copyOfRange(bytes, offset, offset + size());
  }

  /** The bytes that {@link #write} gives. */
  public byte[] packed() {
    ByteWriter out = new ByteWriter();
    write(out);
    return out.toArray();
  }

  /** Part of the stored formats: it places rows in partitions and in sorted runs. */
  public long hash() {
    long hash = length;
    int at = offset;
    int end = offset + length;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      hash = mix(hash ^ (long) LONGS.get(bytes, at));
    }
    long tail = 0;
    for (; at < end; at++) {
      tail = tail << Byte.SIZE | (bytes[at] & 0xFF);
    }
    return mix(hash * ODD_MIXER + tail);
  }

  /** Takes the hash's high half, which leaves the low half evenly spread within a partition. */
  public int partition(int partitions) {
    return (int) (((hash() >>> Integer.SIZE) * partitions) >>> Integer.SIZE);
  }

  /** Spreads every bit of a number over all bits. */
  public static long mix(long value) {
    long mixed = (value ^ (value >>> 32)) * ODD_MIXER;
    mixed = (mixed ^ (mixed >>> 29)) * ODD_MIXER;
    return mixed ^ (mixed >>> 32);
  }
}
