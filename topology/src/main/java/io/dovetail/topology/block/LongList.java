package io.dovetail.topology.block;

import java.util.Arrays;

/** A growing array of longs, often pairs of ints that sort by the first. */
public final class LongList {
  private long[] values;
  private int size;

  public LongList() {
    this(0);
  }

  public LongList(int expected) {
    values = new long[Math.max(16, expected)];
  }

  /** Joins two ints; the second must not be negative. */
  public static long pair(int first, int second) {
    return (long) first << Integer.SIZE | second;
  }

  public static int first(long pair) {
    return (int) (pair >> Integer.SIZE);
  }

  public static int second(long pair) {
    return (int) pair;
  }

  public void add(long value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size * 2);
    }
    values[size++] = value;
  }

  public long get(int index) {
    return values[index];
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public void sort() {
    Arrays.sort(values, 0, size);
  }
}
