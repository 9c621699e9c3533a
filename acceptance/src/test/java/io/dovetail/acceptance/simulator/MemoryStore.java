package io.dovetail.acceptance.simulator;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.topology.state.Formats;
import io.dovetail.topology.state.Store;
import io.dovetail.topology.table.TableEntry;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/** A store that outlives the tasks that use it, as a committed one does. */
final class MemoryStore implements Store {
  private final NavigableMap<byte[], byte[]> entries = new TreeMap<>(Arrays::compareUnsigned);
  private long writes;

  MemoryStore(List<Snapshot.Entry> stored) {
    stored.forEach(entry -> entries.put(entry.key(), entry.value()));
  }

  @Override
  public byte[] get(byte[] key) {
    return entries.get(key);
  }

  @Override
  public void put(byte[] key, byte[] value) {
    if (!Arrays.equals(entries.put(key.clone(), value.clone()), value)) {
      writes++;
    }
  }

  @Override
  public void delete(byte[] key) {
    entries.remove(key);
    writes++;
  }

  @Override
  public void scan(byte[] from, byte[] to, BiPredicate<byte[], byte[]> visitor) {
    for (Map.Entry<byte[], byte[]> entry : entries.subMap(from, true, to, true).entrySet()) {
      if (!visitor.test(entry.getKey(), entry.getValue())) {
        return;
      }
    }
  }

  long writes() {
    return writes;
  }

  List<Snapshot.Entry> entries() {
    return entries.entrySet().stream()
        .map(entry -> new Snapshot.Entry(0, entry.getKey(), entry.getValue()))
        .toList();
  }

  long entriesOn(List<String> shelves) {
    return entries.keySet().stream().map(MemoryStore::shelfOf).filter(shelves::contains).count();
  }

  /** Those under their addresses, and those that a journal gives when it is replayed. */
  long tableEntries() {
    Set<ByteBuffer> journaled = new HashSet<>();
    entries.forEach(
        (key, block) -> {
          if (shelfOf(key).equals("written")) {
            replay(block, journaled);
          }
        });
    return entriesOn(List.of("entries")) + journaled.size();
  }

  private static void replay(byte[] block, Set<ByteBuffer> addresses) {
    for (ByteReader in = Formats.reader(block); in.remaining() > 0; ) {
      TableEntry entry = TableEntry.of(in.readSized());
      if (entry.state() == TableEntry.State.ERASED) {
        addresses.remove(ByteBuffer.wrap(entry.address()));
      } else {
        addresses.add(ByteBuffer.wrap(entry.address()));
      }
    }
  }

  /** The name of a key's shelf, without its owner. */
  static String shelfOf(byte[] key) {
    String text = new String(key, StandardCharsets.ISO_8859_1);
    String name = text.substring(0, text.indexOf(':'));
    return name.substring(name.indexOf('/') + 1);
  }
}
