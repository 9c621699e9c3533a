package io.dovetail.topology.block;

/**
 * Brings what a block's rows will look up into the processor's cache. Found row by row, each slot
 * of a large index is a wait for memory. Read in a short loop beforehand, the waits overlap.
 *
 * <p>Java has no instruction for it, so such a loop adds up what it reads and leaves the sum here,
 * or the compiler would drop it.
 */
public final class Prefetch {
  @SuppressWarnings("UnusedVariable")
  private static int sum;

  private Prefetch() {}

  public static void keep(int read) {
    sum = read;
  }
}
