package io.dovetail.topology.streams;

import io.dovetail.planner.plan.WindowJoin;
import io.dovetail.topology.layout.Stage;
import io.dovetail.topology.state.Store;
import java.util.function.BiPredicate;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/** A {@link Store} in one of Kafka Streams'. */
record StreamsStore(KeyValueStore<Bytes, byte[]> store) implements Store {
  static StoreBuilder<KeyValueStore<Bytes, byte[]>> of(Stage stage) {
    return isCached(stage) ? onDisk(stage.name()).withCachingEnabled() : onDisk(stage.name());
  }

  /**
   * Whether writes wait for the commit in Kafka Streams' cache. On a backlog most blocks of a
   * window close before then, and so are never logged. Other stages would only pay for the cache.
   */
  static boolean isCached(Stage stage) {
    return stage instanceof Stage.Joining joining
        && joining.join() instanceof WindowJoin window
        && window.bound() != null;
  }

  static StoreBuilder<KeyValueStore<Bytes, byte[]>> onDisk(String name) {
    return Stores.keyValueStoreBuilder(
        Stores.persistentKeyValueStore(name), Serdes.Bytes(), Serdes.ByteArray());
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return store.get(Bytes.wrap(key));
  }

  @Override
  public void put(byte[] key, byte[] value) {
    store.put(Bytes.wrap(key), value);
  }

  /** The store's own delete would first read the old value. */
  @Override
  public void delete(byte[] key) {
    store.put(Bytes.wrap(key), null);
  }

  @Override
  public void scan(byte[] from, byte[] to, BiPredicate<byte[], byte[]> visitor) {
    try (KeyValueIterator<Bytes, byte[]> entries = store.range(Bytes.wrap(from), Bytes.wrap(to))) {
      while (entries.hasNext()) {
        KeyValue<Bytes, byte[]> entry = entries.next();
        if (!visitor.test(entry.key.get(), entry.value)) {
          return;
        }
      }
    }
  }
}
