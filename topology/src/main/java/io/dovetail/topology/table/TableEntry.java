package io.dovetail.topology.table;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.LongList;
import io.dovetail.topology.state.Formats;
import java.util.Arrays;
import java.util.List;

/**
 * One version of one row of a table, as it is sent, stored and indexed.
 *
 * <pre>
 * version | key (sized) | identity (sized) | time | nanos and partition | timestamp | state | packed cells
 *         |------------------------ its address ------------------------|
 * </pre>
 *
 * The <em>key</em> is what it is looked up by; the <em>identity</em> tells apart the rows that
 * share one. The <em>time</em> is the event time from which it is valid in an as-of join, and 0
 * otherwise. It is in microseconds, and any nanoseconds beyond are the high half of the next
 * number. An entry replaces the one with its address, so within a source partition the offset
 * decides; between partitions the record's <em>timestamp</em> does.
 *
 * <p>An instance is a view, and can be moved to other bytes.
 */
public final class TableEntry {
  /** Stored by position, so new ones go last. */
  public enum State {
    /** The row has these cells. */
    PRESENT,
    /** The row is deleted or filtered out. The entry stays, to hide older versions. */
    ABSENT,
    /** Never stored: an order to forget the entry at this address. */
    ERASED
  }

  private static final List<State> STATES = List.of(State.values());
  private static final int ADDRESS_START = 1;

  private final ByteReader in = new ByteReader();
  private final Key key = new Key();
  private final Key identity = new Key();
  private long timeMicros;
  private int nanos;
  private int partition;
  private int addressEnd;
  private long timestamp;
  private State state = State.ERASED;
  private int cellsStart;

  /** Where an entry comes among those of its row. */
  public record Order(long timeMicros, int nanos, int partition, long timestamp) {
    /** For entries that one task sends in their right order. */
    public static final Order AS_SENT = new Order(0, 0, 0, 0);
  }

  /** Starts an entry in {@code out}. The cells of a present row follow. */
  public static void write(ByteWriter out, Key key, Key identity, Order order, State state) {
    Formats.start(out);
    key.write(out);
    identity.write(out);
    out.writeLong(order.timeMicros());
    out.writeLong(LongList.pair(order.nanos(), order.partition()));
    out.writeLong(order.timestamp());
    out.writeByte(STATES.indexOf(state));
  }

  /** The order to forget the entry at an {@link #address}. */
  public static byte[] erasure(byte[] address) {
    ByteWriter out = Formats.writer();
    out.writeBytes(address);
    out.writeLong(0);
    out.writeByte(STATES.indexOf(State.ERASED));
    return out.toArray();
  }

  public static TableEntry of(byte[] bytes) {
    return new TableEntry().moveTo(bytes);
  }

  public TableEntry moveTo(byte[] bytes) {
    Formats.open(bytes, in);
    key.read(in);
    identity.read(in);
    timeMicros = in.readLong();
    long nanosAndPartition = in.readLong();
    nanos = LongList.first(nanosAndPartition);
    partition = LongList.second(nanosAndPartition);
    addressEnd = in.position();
    timestamp = in.readLong();
    state = STATES.get(in.readByte());
    cellsStart = in.position();
    return this;
  }

  public byte[] bytes() {
    return in.array();
  }

  public Key key() {
    return key;
  }

  public Key identity() {
    return identity;
  }

  public long timeMicros() {
    return timeMicros;
  }

  public State state() {
    return state;
  }

  public byte[] address() {
    return Arrays.copyOfRange(bytes(), ADDRESS_START, addressEnd);
  }

  /** Its address less its key. */
  byte[] position() {
    return Arrays.copyOfRange(bytes(), ADDRESS_START + key.packed().length, addressEnd);
  }

  public boolean hasAddressOf(TableEntry other) {
    return Arrays.equals(
        bytes(), ADDRESS_START, addressEnd, other.bytes(), ADDRESS_START, other.addressEnd);
  }

  /** Points {@code reader} at the cells. It is the caller's, since threads share entries. */
  public ByteReader cells(ByteReader reader) {
    reader.reset(bytes(), cellsStart);
    return reader;
  }

  boolean beginsAfter(long micros, int nanosPast) {
    return timeMicros != micros ? timeMicros > micros : nanos > nanosPast;
  }

  boolean isNewerThan(TableEntry other) {
    if (timeMicros != other.timeMicros || nanos != other.nanos) {
      return beginsAfter(other.timeMicros, other.nanos);
    }
    return timestamp != other.timestamp ? timestamp > other.timestamp : partition > other.partition;
  }
}
