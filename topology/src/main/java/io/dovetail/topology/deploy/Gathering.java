package io.dovetail.topology.deploy;

import io.dovetail.topology.deploy.Stretches.Stretch;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Collects the records of one stretch, up to its share of a budget. */
final class Gathering {
  private final Stretch stretch;
  private final List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
  private long bytesLeft;
  private long reached;

  Gathering(Stretch stretch, long bytes) {
    this.stretch = stretch;
    bytesLeft = bytes;
    reached = stretch.from();
  }

  long from() {
    return stretch.from();
  }

  /**
   * Takes the next records, and says whether it wants more.
   *
   * @param position where the reader stands after them, which may be past markers and gaps
   */
  boolean take(List<ConsumerRecord<byte[], byte[]>> next, long position) {
    for (ConsumerRecord<byte[], byte[]> record : next) {
      if (record.offset() >= stretch.to()) {
        break;
      }
      records.add(record);
      bytesLeft -=
          Math.max(0, record.serializedKeySize()) + Math.max(0, record.serializedValueSize());
      if (records.size() >= stretch.records() || bytesLeft <= 0) {
        reached = record.offset() + 1;
        return false;
      }
    }
    reached = Math.min(position, stretch.to());
    return reached < stretch.to();
  }

  StretchReader.Run run() {
    return new StretchReader.Run(stretch, reached - stretch.from(), records);
  }
}
