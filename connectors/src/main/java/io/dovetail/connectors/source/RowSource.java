package io.dovetail.connectors.source;

import io.dovetail.serdes.source.Field;
import io.dovetail.serdes.source.SourceSchema;
import java.util.List;
import java.util.Optional;

/**
 * A file or a database table, with the columns that it had when it was opened. It holds nothing
 * open between calls, and is thread-safe. To see a changed file, open it again.
 */
public interface RowSource {
  /** Its columns, all of {@link Field.Origin#VALUE}. */
  SourceSchema schema();

  /** What the user should hear about the way that these fields are read. */
  List<String> warnings(List<Field> used);

  /** Its size, which is estimated where counting would mean reading it all. */
  Size size();

  /** About so many rows, each valid for good, in runs from all over it where that is cheap. */
  List<SampledRun> sample(List<Field> fields, int rows);

  /** Changes whenever the rows do; empty where only reading them can tell. */
  Optional<String> fingerprint();

  /** Into how many splits it can be cut for as many threads: from 1 to {@code wanted}. */
  int splits(int wanted);

  /**
   * Reads one split. The splits in order are the source in order.
   *
   * @param splits 1, or what {@link #splits} answered
   */
  Cursor open(Read read, int split, int splits);

  default Cursor open(Read read) {
    return open(read, 0, 1);
  }

  /** The file's path or the table's name, for people. It holds no secret. */
  String name();
}
