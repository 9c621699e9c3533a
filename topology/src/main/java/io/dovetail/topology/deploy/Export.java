package io.dovetail.topology.deploy;

import io.dovetail.config.Job;
import io.dovetail.config.RunException;
import io.dovetail.connectors.sink.FileSink;
import io.dovetail.connectors.sink.Written;
import io.dovetail.topology.layout.Layout;
import io.dovetail.topology.load.ResultFile;
import io.dovetail.topology.state.Formats;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the file of a finished run from the results and dead letters that it has committed. */
final class Export {
  private static final Logger LOG = LoggerFactory.getLogger(Export.class);

  private Export() {}

  static Written write(Layout layout, FileSink sink) {
    Job job = layout.job();
    try (Cluster cluster = new Cluster(job);
        LogReader reader = new LogReader(job)) {
      ResultFile file = new ResultFile(sink, layout.deployment().plan());
      readAll(
          cluster,
          reader,
          layout.deadLetterTopic(),
          record -> file.reject(record.headers(), record.value()));
      readAll(cluster, reader, layout.sinkTopic(), record -> Formats.reading(record, file::accept));
      LOG.info("Read the results for {}", job.sink().target().label());
      return sink.commit();
    } catch (KafkaException e) {
      throw new BrokerErrors(job).explain("read the results back", e);
    }
  }

  /** A commit reaches each topic at its own moment, so the end counts uncommitted records too. */
  private static void readAll(
      Cluster cluster,
      LogReader reader,
      String topic,
      Consumer<ConsumerRecord<byte[], byte[]>> records) {
    TopicDescription description = cluster.find(topic).orElseThrow(() -> deleted(topic));
    reader.open(new TopicPartition(topic, 0));
    reader.readTo(cluster.offsets(description, OffsetSpec.latest()).get(0), records);
  }

  private static RunException deleted(String topic) {
    return new RunException(
        "Internal topic " + topic + " was deleted before the file was written.",
        "Run the job again.");
  }
}
