package io.dovetail.topology.changing;

import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.LongList;
import io.dovetail.topology.table.Table;
import java.util.List;

/** What a {@link RowStore} finds a row by. */
enum Address {
  IDENTITY,
  /** Each key has at most one row. */
  KEY,
  /** The rows of a key are together, in the order of their packed identities. */
  KEY_AND_IDENTITY;

  /** The part of a row's address that is hashed. */
  Key head(Change row) {
    return this == IDENTITY ? row.identity() : row.key();
  }

  LongList hashesOfHeads(List<Change> rows) {
    LongList hashes = new LongList(rows.size());
    rows.forEach(row -> hashes.add(head(row).hash()));
    return hashes;
  }

  /** The rest of it. */
  byte[] tail(Change row) {
    return this == KEY_AND_IDENTITY ? row.packedIdentity() : Table.START;
  }
}
