package io.dovetail.topology.changing;

import io.dovetail.topology.block.LongList;
import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.function.LongToIntFunction;

/**
 * The places of one key's rows, in order. They are in short arrays, so that a key with six rows
 * costs little memory and one with a million is quick to change.
 *
 * <p>A row is sought with a function that compares the row at a place with it.
 */
final class SortedPlaces {
  static final long NOWHERE = 0;

  private static final int FIRST_LENGTH = 8;
  private static final int FULL_LENGTH = 256;

  /** Each is its count, and then that many places. Only a sole one may be empty. */
  private long[][] chunks = {new long[FIRST_LENGTH]};

  SortedPlaces(long first) {
    chunks[0][0] = 1;
    chunks[0][1] = first;
  }

  boolean isEmpty() {
    return count(chunks[0]) == 0;
  }

  long first() {
    return chunks[0][1];
  }

  /** Adds all the places of a small group, and a few of a large one. */
  void addFirstFewTo(LongList places) {
    for (int at = 1; at <= Math.min(count(chunks[0]), FIRST_LENGTH); at++) {
      places.add(chunks[0][at]);
    }
  }

  long find(LongToIntFunction sought) {
    long[] chunk = chunks[chunkOf(sought)];
    int at = search(chunk, sought);
    return at > 0 ? chunk[at] : NOWHERE;
  }

  /** Returns the place that it replaces. */
  long put(LongToIntFunction sought, long place) {
    int index = chunkOf(sought);
    long[] chunk = chunks[index];
    int at = search(chunk, sought);
    if (at > 0) {
      long replaced = chunk[at];
      chunk[at] = place;
      return replaced;
    }
    if (count(chunk) == chunk.length - 1) {
      makeRoom(index);
      return put(sought, place);
    }
    System.arraycopy(chunk, -at, chunk, 1 - at, count(chunk) + at + 1);
    chunk[-at] = place;
    chunk[0]++;
    return NOWHERE;
  }

  /** The row must be here. */
  void remove(LongToIntFunction sought) {
    int index = chunkOf(sought);
    long[] chunk = chunks[index];
    int at = search(chunk, sought);
    System.arraycopy(chunk, at + 1, chunk, at, count(chunk) - at);
    if (--chunk[0] == 0 && chunks.length > 1) {
      System.arraycopy(chunks, index + 1, chunks, index, chunks.length - index - 1);
      chunks = Arrays.copyOf(chunks, chunks.length - 1);
    }
  }

  /** Offers the places after a row's, for as long as the taker wants more. */
  void forEachAfter(LongToIntFunction sought, LongPredicate taker) {
    int index = chunkOf(sought);
    int found = search(chunks[index], sought);
    for (int at = found > 0 ? found + 1 : -found; index < chunks.length; index++, at = 1) {
      for (long[] chunk = chunks[index]; at <= count(chunk); at++) {
        if (!taker.test(chunk[at])) {
          return;
        }
      }
    }
  }

  private void makeRoom(int index) {
    long[] chunk = chunks[index];
    if (chunk.length < FULL_LENGTH) {
      chunks[index] = Arrays.copyOf(chunk, chunk.length * 2);
      return;
    }
    long[] upper = new long[FULL_LENGTH];
    upper[0] = count(chunk) / 2;
    chunk[0] -= upper[0];
    System.arraycopy(chunk, count(chunk) + 1, upper, 1, count(upper));
    chunks = Arrays.copyOf(chunks, chunks.length + 1);
    System.arraycopy(chunks, index + 1, chunks, index + 2, chunks.length - index - 2);
    chunks[index + 1] = upper;
  }

  /** The last chunk that does not start after the row, or the first. */
  private int chunkOf(LongToIntFunction sought) {
    int low = 0;
    for (int high = chunks.length - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (sought.applyAsInt(chunks[middle][1]) <= 0) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** The row's index, or the negative of the one that it would get. */
  private static int search(long[] chunk, LongToIntFunction sought) {
    int low = 1;
    for (int high = count(chunk); low <= high; ) {
      int middle = (low + high) >>> 1;
      int order = sought.applyAsInt(chunk[middle]);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -low;
  }

  private static int count(long[] chunk) {
    return (int) chunk[0];
  }
}
