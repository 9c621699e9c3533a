package io.dovetail.serdes.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Looks at eight bytes of text at once, as a long whose lowest byte is the first. A search answers
 * with <em>marks</em>: the high bit of each byte that it has found.
 */
public final class EightBytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final long LOW_BITS = ~HIGH_BITS;

  private EightBytes() {}

  public static long at(byte[] text, int offset) {
    return (long) WORDS.get(text, offset);
  }

  /** Marks every byte that is this character, and no other. */
  public static long markAll(long word, char wanted) {
    long difference = word ^ (ONES * wanted);
    return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
  }

  /** Marks the first byte that is this character, and none before it. */
  public static long markFirst(long word, char wanted) {
    return markFirstBelow(word ^ (ONES * wanted), 1);
  }

  /** Marks the first byte that is less than the limit, and none before it. */
  public static long markFirstBelow(long word, int limit) {
    return (word - ONES * limit) & ~word & HIGH_BITS;
  }

  /** Marks the first byte that is not a digit, and none before it. */
  public static long markFirstNonDigit(long word) {
    long digits = word ^ (ONES * '0');
    return ((digits + ONES * (0x80 - 10)) | digits) & HIGH_BITS;
  }

  /** The index of the first byte that is marked. */
  public static int indexOf(long marks) {
    return Long.numberOfTrailingZeros(marks) / Byte.SIZE;
  }
}
