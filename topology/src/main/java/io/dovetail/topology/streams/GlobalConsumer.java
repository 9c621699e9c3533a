package io.dovetail.topology.streams;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/** The consumer of the progress and broadcast topics. */
final class GlobalConsumer extends FoldingConsumer {
  private final Traffic traffic;

  GlobalConsumer(Map<String, Object> settings, Traffic traffic) {
    super(settings);
    this.traffic = traffic;
  }

  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    return super.poll(traffic.patience(timeout));
  }

  /** The global thread resumes after the offset of the last record that it applied. */
  @Override
  long offsetOf(Parcel.Consumed parcel) {
    return parcel.nextOffset() - 1;
  }
}
