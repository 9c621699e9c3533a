package io.dovetail.topology.table;

import io.dovetail.topology.block.Key;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The entries of a table that have one key, by row, in the order that the store has them. */
final class Group {
  /** The most that an entry costs here beyond its bytes, in its {@link Versions} and the map. */
  static final int OVERHEAD_BYTES = 200;

  private final Key key;
  private final NavigableMap<byte[], Versions> rows = new TreeMap<>(Arrays::compareUnsigned);

  /** A table that is joined on its whole key has one row, which is reached without the map. */
  private @Nullable Versions onlyRow;

  Group(Key key) {
    this.key = Key.of(key.bytes());
  }

  Key key() {
    return key;
  }

  /** As {@link Versions#apply}. */
  byte @Nullable [] apply(TableEntry entry) {
    byte[] identity = entry.identity().packed();
    Versions versions = rows.computeIfAbsent(identity, unused -> new Versions());
    byte[] replaced = versions.apply(entry);
    if (versions.isEmpty()) {
      rows.remove(identity);
    }
    onlyRow = rows.size() == 1 ? rows.get(rows.firstKey()) : null;
    return replaced;
  }

  /** As {@link TableIndex#scan}. */
  void scan(byte[] from, Predicate<TableEntry> visitor) {
    for (Versions row :
        rows.tailMap(Objects.requireNonNullElse(rows.floorKey(from), from)).values()) {
      NavigableMap<byte[], TableEntry> byPosition = new TreeMap<>(Arrays::compareUnsigned);
      row.upTo(Table.NOW).stream()
          .map(TableEntry::of)
          .forEach(entry -> byPosition.put(entry.position(), entry));
      for (TableEntry entry : byPosition.tailMap(from).values()) {
        if (!visitor.test(entry)) {
          return;
        }
      }
    }
  }

  /** The rows after a {@link Table.Reader#position}. */
  Iterator<Versions> rowsAfter(byte[] position) {
    return (position.length == 0 ? rows : rows.tailMap(position, false)).values().iterator();
  }

  @Nullable Versions onlyRow() {
    return onlyRow;
  }

  /** By {@link Key#packed} identity. */
  NavigableMap<byte[], Versions> rows() {
    return rows;
  }
}
