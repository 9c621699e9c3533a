package io.dovetail.topology.state;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/** A store in a map, which counts what is done to it. */
public final class MapStore implements Store {
  public final NavigableMap<byte[], byte[]> entries = new TreeMap<>(Arrays::compareUnsigned);
  public int puts;
  private int deletes;

  public long writes() {
    return (long) puts + deletes;
  }

  public long bytes() {
    return entries.values().stream().mapToLong(value -> value.length).sum();
  }

  @Override
  public byte[] get(byte[] key) {
    return entries.get(key);
  }

  @Override
  public void put(byte[] key, byte[] value) {
    entries.put(key, value.clone());
    puts++;
  }

  @Override
  public void delete(byte[] key) {
    entries.remove(key);
    deletes++;
  }

  @Override
  public void scan(byte[] from, byte[] to, BiPredicate<byte[], byte[]> visitor) {
    for (Map.Entry<byte[], byte[]> entry : entries.subMap(from, true, to, true).entrySet()) {
      if (!visitor.test(entry.getKey(), entry.getValue())) {
        return;
      }
    }
  }
}
