package io.dovetail.topology.streams;

import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.record.TimestampType;

/**
 * Carries a batch between a Kafka client and a processor, as a header of one record that never
 * leaves the process. So Kafka Streams pays its cost for each record once a batch.
 */
sealed interface Parcel extends Header {
  String KEY = "dovetail.parcel";

  /** The records of one poll of one partition, and the position after them. */
  final class Consumed implements Parcel {
    private List<ConsumerRecord<byte[], byte[]>> records;
    private final long nextOffset;

    Consumed(List<ConsumerRecord<byte[], byte[]>> records, long nextOffset) {
      this.records = records;
      this.nextOffset = nextOffset;
    }

    List<ConsumerRecord<byte[], byte[]>> records() {
      return records;
    }

    long nextOffset() {
      return nextOffset;
    }

    /**
     * Lets go of records that have been processed. A store's cache keeps the headers of the record
     * that caused each write, and so this, for as long as it keeps the entry.
     */
    void release() {
      records = List.of();
    }

    /** The record that stands for them in Kafka Streams. */
    ConsumerRecord<byte[], byte[]> asRecord(TopicPartition partition, long offset) {
      // A global store's restore passes over records with no key.
      // Restoring a global store refuses a record with no timestamp.
      ConsumerRecord<byte[], byte[]> record =
          new ConsumerRecord<>(
              partition.topic(),
              partition.partition(),
              offset,
              0L,
              TimestampType.CREATE_TIME,
              0,
              0,
              new byte[0],
              null,
              noHeaders(),
              Optional.empty());
      record.headers().add(this);
      return record;
    }

    /** Kafka's public API makes headers only as part of a record. */
    private static Headers noHeaders() {
      return new ConsumerRecord<>("", 0, 0, null, null).headers();
    }

    static Consumed in(Headers headers) {
      return (Consumed) headers.lastHeader(KEY);
    }
  }

  /** Records to send, to whichever topics. */
  record Produced(List<ProducerRecord<byte[], byte[]>> records) implements Parcel {}

  @Override
  default String key() {
    return KEY;
  }

  @Override
  default byte[] value() {
    return new byte[0];
  }
}
