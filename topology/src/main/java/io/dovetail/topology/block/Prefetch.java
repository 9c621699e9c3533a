package io.dovetail.topology.block;

/**
 * Brings what the next rows will look up into the processor's cache. Found row by row, each slot of
 * a large index is a wait for memory. Read in a short loop beforehand, the waits overlap.
 *
 * <p>Java has no instruction for it, so such a loop adds up what it reads and leaves the sum here,
 * or the compiler would drop it.
 */
public final class Prefetch {
  /** The rows to ready at a time. With many more, the first are gone again before their turn. */
  public static final int ROWS = 64;

  @SuppressWarnings("UnusedVariable")
  private static int sum;

  private Prefetch() {}

  public static void keep(int read) {
    // A store every time would make the cores take the field's cache line from each other.
    if (read == Integer.MIN_VALUE) {
      sum++;
    }
  }
}
