package io.dovetail.topology.merge;

import io.dovetail.planner.plan.Join;
import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.serdes.row.Row;
import io.dovetail.topology.block.Key;
import java.util.List;

/** Orders the keys of a join by value, part by part. Not thread-safe. */
final class KeyOrder {
  private final List<CellOrder> parts;
  private final ByteWriter packed = new ByteWriter();
  private final ByteReader in = new ByteReader();
  private final Row cells;

  KeyOrder(Join join) {
    parts = join.keys().stream().map(pair -> new CellOrder(pair.left().type())).toList();
    cells = new Row(2 * parts.size());
  }

  /** Compares two keys, neither of which is absent. */
  int compare(Key first, Key second) {
    if (first.sameAs(second)) {
      return 0;
    }
    packed.clear();
    first.write(packed);
    second.write(packed);
    in.reset(packed.array(), 0);
    unpackAt(0);
    unpackAt(parts.size());
    int order = 0;
    for (int part = 0; order == 0 && part < parts.size(); part++) {
      order = parts.get(part).compare(cells, part, cells, parts.size() + part);
    }
    return order;
  }

  private void unpackAt(int column) {
    // The key's size.
    in.readInt();
    cells.unpack(in, column, parts.size());
  }
}
