package io.dovetail.topology.block;

import java.util.function.IntFunction;

/**
 * An open-addressed hash table of values that lead to their own {@link Key}. The caller reads and
 * writes them in {@link #values}, so they may be primitives.
 *
 * @param <A> the array of the values
 * @param <V> what a caller lends to read a value's key with, since threads may share the table
 */
public final class KeySlots<A, V> {
  /** Reads the key of a slot that is taken. */
  public interface Keys<A, V> {
    Key at(A values, int slot, V view);
  }

  private static final int INITIAL_SLOTS = 16;
  private static final int FREE = 0;

  private final IntFunction<A> newArray;
  private final Keys<A, V> keys;
  private final A blank;
  private int[] hashes = new int[INITIAL_SLOTS];
  private A values;
  private int taken;

  public KeySlots(IntFunction<A> newArray, Keys<A, V> keys) {
    this.newArray = newArray;
    this.keys = keys;
    blank = newArray.apply(1);
    values = newArray.apply(INITIAL_SLOTS);
  }

  /** The key's slot, or the free one where it would go. It holds until a key comes or goes. */
  public int slotOf(Key key, V view) {
    int hash = kept(key.hash());
    int mask = hashes.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      int present = hashes[slot];
      if (present == FREE || (present == hash && keys.at(values, slot, view).sameAs(key))) {
        return slot;
      }
    }
  }

  /** The slot where the search for a key of this {@link Key#hash} starts. */
  public int homeOf(long hash) {
    return (int) hash & (hashes.length - 1);
  }

  /**
   * Almost always the {@link #slotOf} a key of this {@link Key#hash}, found without reading keys.
   */
  public int likelySlotOf(long hash) {
    int slot = homeOf(hash);
    while (hashes[slot] != FREE && hashes[slot] != kept(hash)) {
      slot = (slot + 1) & (hashes.length - 1);
    }
    return slot;
  }

  /** What is kept of the hash of a slot's key. */
  public int hashAt(int slot) {
    return hashes[slot];
  }

  /** By slot, with null or zero in the free ones. It holds until a key comes or goes. */
  public A values() {
    return values;
  }

  /** Gives a slot to a key, once its value has been written. */
  public void take(int slot, Key key) {
    if (hashes[slot] == FREE) {
      hashes[slot] = kept(key.hash());
      if (++taken > hashes.length / 2) {
        resize(hashes.length * 2);
      }
    }
  }

  /** Frees a slot, and moves back the keys that had been pushed past it. */
  public void remove(int slot) {
    int mask = hashes.length - 1;
    int free = slot;
    for (int next = (slot + 1) & mask; hashes[next] != FREE; next = (next + 1) & mask) {
      if (((next - hashes[next]) & mask) >= ((next - free) & mask)) {
        System.arraycopy(values, next, values, free, 1);
        hashes[free] = hashes[next];
        free = next;
      }
    }
    System.arraycopy(blank, 0, values, free, 1);
    hashes[free] = FREE;
    if (--taken < hashes.length / 8 && hashes.length > INITIAL_SLOTS) {
      resize(hashes.length / 2);
    }
  }

  public long heapBytes(int bytesOfValue) {
    return (long) hashes.length * (Integer.BYTES + bytesOfValue);
  }

  /** The sign bit, which no slot's number has, tells a hash from {@link #FREE}. */
  private static int kept(long hash) {
    return (int) hash | Integer.MIN_VALUE;
  }

  private void resize(int length) {
    int[] oldHashes = hashes;
    A oldValues = values;
    hashes = new int[length];
    values = newArray.apply(length);
    int mask = length - 1;
    for (int old = 0; old < oldHashes.length; old++) {
      if (oldHashes[old] != FREE) {
        int slot = oldHashes[old] & mask;
        while (hashes[slot] != FREE) {
          slot = (slot + 1) & mask;
        }
        System.arraycopy(oldValues, old, values, slot, 1);
        hashes[slot] = oldHashes[old];
      }
    }
  }
}
