package io.dovetail.bench.spark;

import static org.apache.spark.sql.functions.broadcast;

import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;

/**
 * Joins topics with Spark, at least once, as a batch or in micro-batches. Either way a table is
 * read once and broadcast, and each of its records is taken for a row.
 */
public final class TopicsPeer {
  private static final long ROWS_PER_BATCH = 2_000_000;

  private TopicsPeer() {}

  /**
   * Takes {@code streaming} or {@code batch}, the brokers, a directory for checkpoints, the sink,
   * the query and its encoder; and then each input's name, topic, kind, event time and decoder.
   */
  public static void main(String[] arguments) throws TimeoutException, StreamingQueryException {
    boolean streaming = arguments[0].equals("streaming");
    String brokers = arguments[1];
    SparkSession spark = LocalSpark.start();
    for (int at = 6; at < arguments.length; at += 5) {
      boolean table = arguments[at + 2].equals("table");
      String time = arguments[at + 3];
      Dataset<Row> rows =
          records(spark, brokers, arguments[at + 1], streaming && !table)
              .selectExpr(arguments[at + 4] + " AS decoded")
              .select("decoded.*");
      if (table) {
        rows = broadcast(streaming ? rows.cache() : rows);
      } else if (streaming && !time.isEmpty()) {
        rows = rows.withWatermark(time, "5 seconds");
      }
      rows.createOrReplaceTempView(arguments[at]);
    }
    Dataset<Row> records =
        spark
            .sql(arguments[4])
            .selectExpr("CAST(order_id AS STRING) AS key", arguments[5] + " AS value");
    Map<String, String> sink =
        Map.of(
            "kafka.bootstrap.servers",
            brokers,
            "checkpointLocation",
            arguments[2],
            "topic",
            arguments[3],
            "kafka.compression.type",
            "lz4",
            "kafka.batch.size",
            "262144",
            "kafka.linger.ms",
            "50");
    if (streaming) {
      records
          .writeStream()
          .format("kafka")
          .options(sink)
          .trigger(Trigger.AvailableNow())
          .start()
          .awaitTermination();
    } else {
      records.write().format("kafka").options(sink).save();
    }
    spark.stop();
  }

  private static Dataset<Row> records(
      SparkSession spark, String brokers, String topic, boolean streaming) {
    Map<String, String> source =
        Map.of(
            "kafka.bootstrap.servers",
            brokers,
            "subscribe",
            topic,
            "startingOffsets",
            "earliest",
            "kafka.max.poll.records",
            "5000",
            "minPartitions",
            Integer.toString(Runtime.getRuntime().availableProcessors()));
    return streaming
        ? spark
            .readStream()
            .format("kafka")
            .options(source)
            .option("maxOffsetsPerTrigger", ROWS_PER_BATCH)
            .load()
        : spark.read().format("kafka").options(source).load();
  }
}
