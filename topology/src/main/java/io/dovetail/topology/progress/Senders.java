package io.dovetail.topology.progress;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.state.Formats;
import io.dovetail.topology.state.Shelf;
import java.util.Arrays;

/** The last promise of each task that sends one side of a join, and what they promise together. */
public final class Senders {
  private final Shelf shelf;
  private final int scans;
  private final Progress[] promises;

  /** Those of a broadcast table are read by every thread. */
  private volatile Progress combined;

  public Senders(Shelf shelf, int senders, int scans) {
    this.shelf = shelf;
    this.scans = scans;
    this.promises = new Progress[senders];
    Arrays.fill(promises, Progress.none(scans));
    shelf.forEach(
        (key, value) ->
            promises[(int) Shelf.number(key)] = Progress.read(Formats.reader(value), scans));
    combined = combine();
  }

  /** Takes a mark: the sender's number and then its promise. */
  public void accept(ByteReader mark) {
    int sender = mark.readInt();
    promises[sender] = Progress.read(mark, scans);
    combined = combine();
    ByteWriter out = Formats.writer();
    promises[sender].write(out);
    shelf.put(Shelf.key(sender), out.toArray());
  }

  public Progress progress() {
    return combined;
  }

  /** What is promised before any sender has been heard. */
  public Progress nothing() {
    return Progress.none(scans);
  }

  private Progress combine() {
    return Arrays.stream(promises).reduce(Progress.ended(scans), Progress::and);
  }
}
