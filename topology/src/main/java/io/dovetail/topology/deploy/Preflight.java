package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.streams.Rehearsal;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.streams.StreamsConfig;

/** The checks of a job's settings that need no broker. */
final class Preflight {
  private Preflight() {}

  /** Finds most wrong values before the broker is asked anything. */
  static void checkKafkaProperties(Job job) {
    Map<String, String> properties = new HashMap<>(job.kafka());
    properties.put(StreamsConfig.APPLICATION_ID_CONFIG, job.name());
    var unused = new BrokerErrors(job).connect(() -> StreamsConfig.configDef().parse(properties));
  }

  /**
   * Finds what Kafka Streams, the loads and the memory budget would refuse once the plan is pinned.
   */
  static void checkSettings(Layout layout) {
    Loads.check(layout);
    var unused = new BrokerErrors(layout.job()).connect(() -> Rehearsal.of(layout));
  }
}
