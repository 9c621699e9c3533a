package io.dovetail.topology.load;

import io.dovetail.config.JobException;
import io.dovetail.config.Source;
import io.dovetail.serdes.source.Field;
import io.dovetail.topology.state.Shelf;
import io.dovetail.topology.state.Store;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Remembers the keys of one reading of a table, and refuses a second row for any. Thread-safe. */
public final class UniqueKeys {
  private final Store lines;

  /** The store must be empty, and is used for nothing else. */
  public UniqueKeys(Store lines) {
    this.lines = lines;
  }

  /**
   * Takes a cursor's current row, and returns the key of its record.
   *
   * @throws JobException if an earlier row has that key
   */
  public byte @Nullable [] add(LoadCursor cursor) {
    byte[] key = cursor.key();
    if (key != null && cursor.isReadable()) {
      synchronized (this) {
        byte[] earlier = lines.get(key);
        if (earlier != null) {
          throw repeated(cursor.format(), Shelf.number(earlier), cursor.line());
        }
        lines.put(key, Shelf.key(cursor.line()));
      }
    }
    return key;
  }

  boolean contains(byte[] key) {
    return lines.get(key) != null;
  }

  private static JobException repeated(LoadFormat format, long one, long other) {
    Source source = format.source();
    RowPlace first = RowPlace.of(source, Math.min(one, other));
    String columns =
        format.identity().stream().map(Field::dottedName).collect(Collectors.joining(", "));
    return new JobException(
        RowPlace.of(source, Math.max(one, other)).toString(),
        "the key of %s (%s) is repeated here, from %s %d."
            .formatted(source.name(), columns, first.unit(), first.number()),
        "Keep one row for each key, or add the columns that tell them apart to the source's key.");
  }
}
