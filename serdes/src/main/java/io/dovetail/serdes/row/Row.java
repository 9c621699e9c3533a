package io.dovetail.serdes.row;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A reusable row whose cells are slices of other arrays, encoded as {@link Kind} says. Nothing is
 * copied or decoded until someone asks. A cell is valid until its source is reused, which is at the
 * next row: whoever keeps a row packs it.
 *
 * <p>Packed, a cell is its length as a varint, -1 for null, and then its bytes.
 */
public final class Row {
  private static final int NULL = -1;

  private final byte[][] arrays;
  private final int[] offsets;
  private final int[] lengths;
  private final ByteWriter scratch = new ByteWriter();
  private final ByteReader reader = new ByteReader();

  public Row(int width) {
    arrays = new byte[width][];
    offsets = new int[width];
    lengths = new int[width];
    Arrays.fill(arrays, new byte[0]);
    Arrays.fill(lengths, NULL);
  }

  public int width() {
    return lengths.length;
  }

  /** The bytes in all cells together. */
  public long size() {
    long size = 0;
    for (int length : lengths) {
      size += Math.max(length, 0);
    }
    return size;
  }

  /** Frees the room of computed values. Call it before filling the row again. */
  public void recycle() {
    scratch.clear();
  }

  public boolean isNull(int column) {
    return lengths[column] == NULL;
  }

  public byte[] array(int column) {
    return arrays[column];
  }

  public int offset(int column) {
    return offsets[column];
  }

  public int length(int column) {
    return lengths[column];
  }

  /** Whether the cell is these bytes. */
  public boolean holds(int column, byte[] value) {
    int offset = offsets[column];
    return lengths[column] == value.length
        && Arrays.equals(arrays[column], offset, offset + value.length, value, 0, value.length);
  }

  public void setNull(int column) {
    lengths[column] = NULL;
  }

  public void setSlice(int column, byte[] array, int offset, int length) {
    // Rows of one block share their array, and storing a reference costs the collector's barrier.
    if (arrays[column] != array) {
      arrays[column] = array;
    }
    offsets[column] = offset;
    lengths[column] = length;
  }

  public void setCell(int column, Row source, int sourceColumn) {
    setSlice(
        column,
        source.arrays[sourceColumn],
        source.offsets[sourceColumn],
        source.lengths[sourceColumn]);
  }

  public boolean getBoolean(int column) {
    return arrays[column][offsets[column]] != 0;
  }

  public void setBoolean(int column, boolean value) {
    int start = scratch.size();
    scratch.writeByte(value ? 1 : 0);
    setComputed(column, start);
  }

  public long getLong(int column) {
    return readerAt(column).readLong();
  }

  public void setLong(int column, long value) {
    int start = scratch.size();
    scratch.writeLong(value);
    setComputed(column, start);
  }

  public float getFloat(int column) {
    return Float.intBitsToFloat(readerAt(column).readFixedInt());
  }

  public void setFloat(int column, float value) {
    int start = scratch.size();
    scratch.writeFixedInt(Float.floatToIntBits(value));
    setComputed(column, start);
  }

  public double getDouble(int column) {
    return Double.longBitsToDouble(readerAt(column).readFixedLong());
  }

  public void setDouble(int column, double value) {
    int start = scratch.size();
    scratch.writeFixedLong(Double.doubleToLongBits(value));
    setComputed(column, start);
  }

  public BigDecimal getDecimal(int column, int scale) {
    return new BigDecimal(new BigInteger(arrays[column], offsets[column], lengths[column]), scale);
  }

  /** The value must already have the column's scale. */
  public void setDecimal(int column, BigDecimal value) {
    setBytes(column, value.unscaledValue().toByteArray());
  }

  /** Sets a decimal, given without its point. */
  public void setUnscaled(int column, long unscaled) {
    int start = scratch.size();
    int signBits = Long.numberOfLeadingZeros(unscaled < 0 ? ~unscaled : unscaled);
    for (int shift = (Long.SIZE - signBits) / Byte.SIZE * Byte.SIZE;
        shift >= 0;
        shift -= Byte.SIZE) {
      scratch.writeByte((int) (unscaled >> shift));
    }
    setComputed(column, start);
  }

  /** Sets a cell to a copy of bytes that will not last. */
  public void setCopy(int column, byte[] array, int offset, int length) {
    int start = scratch.size();
    scratch.writeBytes(array, offset, length);
    setComputed(column, start);
  }

  public String getText(int column) {
    return new String(arrays[column], offsets[column], lengths[column], StandardCharsets.UTF_8);
  }

  public void setText(int column, String value) {
    setBytes(column, value.getBytes(StandardCharsets.UTF_8));
  }

  public byte[] getBytes(int column) {
    return Arrays.copyOfRange(arrays[column], offsets[column], offsets[column] + lengths[column]);
  }

  public void setBytes(int column, byte[] value) {
    setSlice(column, value, 0, value.length);
  }

  /** A row of the same cells that stays valid. */
  public Row copy() {
    Row copy = new Row(width());
    for (int column = 0; column < width(); column++) {
      if (!isNull(column)) {
        copy.setBytes(column, getBytes(column));
      }
    }
    return copy;
  }

  /** Writes one cell in its packed form. */
  public void pack(int column, ByteWriter out) {
    int length = lengths[column];
    out.writeInt(length);
    if (length > 0) {
      out.writeBytes(arrays[column], offsets[column], length);
    }
  }

  /** Writes every cell in its packed form. */
  public void pack(ByteWriter out) {
    for (int column = 0; column < lengths.length; column++) {
      pack(column, out);
    }
  }

  /** Points {@code count} columns, from {@code first} on, at the packed cells that come next. */
  public void unpack(ByteReader in, int first, int count) {
    for (int column = first; column < first + count; column++) {
      int length = in.readInt();
      if (length == NULL) {
        setNull(column);
      } else {
        setSlice(column, in.array(), in.skip(length), length);
      }
    }
  }

  private ByteReader readerAt(int column) {
    reader.reset(arrays[column], offsets[column]);
    return reader;
  }

  private void setComputed(int column, int start) {
    setSlice(column, scratch.array(), start, scratch.size() - start);
  }
}
