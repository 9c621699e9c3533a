package io.dovetail.topology.changing;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.serdes.row.Row;
import io.dovetail.topology.block.Key;
import io.dovetail.topology.block.StreamRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What has become of one row of a changing table, as it is sent and stored. It is an immutable
 * slice of another array.
 *
 * <pre>
 * key (sized) | identity (sized) | state | rank | partners | scan | partition | offset
 *   | packed cells (sized) | rivals (sized)
 * </pre>
 *
 * The <em>key</em> is that of the join that the row is bound for. The <em>identity</em> is the same
 * in every version of the row, and the <em>rank</em> orders them: see {@link CurrentRows.Order}.
 * Scan, partition and offset are for a dead letter. Only a stored change has <em>partners</em>, the
 * rows that it matches, and <em>rivals</em>, its last versions in other source partitions.
 */
final class Change {
  /** Stored by position, so new ones go last. */
  enum State {
    PRESENT,
    /** Present, and it had another key before. */
    MOVED_IN,
    ABSENT,
    /** Absent, because it fails a filter. */
    FILTERED,
    /** Absent under this key, and on its way to another. */
    MOVED_OUT,
    /** Only in a {@link RowStore}: nothing is known of the row. */
    FORGOTTEN
  }

  private static final List<State> STATES = List.of(State.values());
  private static final byte[] NOTHING = {};

  private final byte[] bytes;
  private final int start;
  private final int stateAt;
  private final long rank;
  private final int partners;
  private final int originAt;
  private final int cellsAt;
  private final int cellsEnd;
  private final int rivalsAt;
  private final int end;

  /** Reads the change that comes next. */
  Change(ByteReader in) {
    bytes = in.array();
    start = in.position();
    in.skip(in.readInt());
    in.skip(in.readInt());
    stateAt = in.skip(1);
    rank = in.readLong();
    partners = in.readInt();
    originAt = in.position();
    in.readInt();
    in.readInt();
    in.readLong();
    cellsAt = in.skip(in.readInt());
    cellsEnd = in.position();
    rivalsAt = in.skip(in.readInt());
    end = in.position();
  }

  /** The change at the front of an array. */
  static Change of(byte[] bytes) {
    return new Change(new ByteReader(bytes));
  }

  /** Appends a change to a block. */
  static void write(
      ByteWriter out,
      Key key,
      Key identity,
      State state,
      long rank,
      StreamRow origin,
      ByteWriter cells) {
    key.write(out);
    identity.write(out);
    out.writeByte(STATES.indexOf(state));
    out.writeLong(rank);
    out.writeInt(0);
    out.writeInt(origin.scan);
    out.writeInt(origin.partition);
    out.writeLong(origin.offset);
    out.writeSized(cells.array(), 0, cells.size());
    out.writeInt(0);
  }

  void write(ByteWriter out) {
    out.writeBytes(bytes, start, size());
  }

  /** Appends it as it is sent: with no partners or rivals, and no cells unless it is present. */
  void writeAs(State state, long newRank, ByteWriter out) {
    writeHead(state, newRank, 0, out);
    out.writeSized(bytes, cellsAt, isPresent(state) ? cellsEnd - cellsAt : 0);
    out.writeInt(0);
  }

  Change as(State state) {
    ByteWriter out = new ByteWriter();
    writeAs(state, rank, out);
    return of(out.array());
  }

  Change withoutCells() {
    ByteWriter out = new ByteWriter();
    writeHead(state(), rank, 0, out);
    out.writeInt(0);
    out.writeInt(0);
    return of(out.array());
  }

  Change withPartners(int count) {
    return count == partners ? this : with(count, Arrays.copyOfRange(bytes, rivalsAt, end));
  }

  Change withRivals(List<Change> rivals) {
    ByteWriter out = new ByteWriter();
    rivals.forEach(rival -> rival.write(out));
    return with(partners, out.toArray());
  }

  /** It and its rivals, each alone. */
  List<Change> versions() {
    List<Change> versions = new ArrayList<>(List.of(with(0, NOTHING)));
    for (ByteReader in = readerAt(rivalsAt); in.position() < end; ) {
      versions.add(new Change(in));
    }
    return versions;
  }

  int size() {
    return end - start;
  }

  Key key() {
    return keyAt(readerAt(start), new Key());
  }

  Key identity() {
    return identityAt(readerAt(start), new Key());
  }

  /** The bytes that {@link Key#packed} gives for its identity. */
  byte[] packedIdentity() {
    ByteReader in = readerAt(start);
    in.skip(in.readInt());
    return Arrays.copyOfRange(bytes, in.position(), stateAt);
  }

  /** Moves {@code into} to the key of the change that comes next. */
  static Key keyAt(ByteReader in, Key into) {
    into.read(in);
    return into;
  }

  /** The same for its identity. */
  static Key identityAt(ByteReader in, Key into) {
    in.skip(in.readInt());
    into.read(in);
    return into;
  }

  /** Compares the {@link #packedIdentity} of the change that comes next with another. */
  static int compareIdentity(ByteReader in, byte[] packed) {
    in.skip(in.readInt());
    int from = in.position();
    in.skip(in.readInt());
    return Arrays.compareUnsigned(in.array(), from, in.position(), packed, 0, packed.length);
  }

  State state() {
    return STATES.get(bytes[stateAt]);
  }

  boolean isPresent() {
    return isPresent(state());
  }

  long rank() {
    return rank;
  }

  int partners() {
    return partners;
  }

  boolean hasRivals() {
    return rivalsAt < end;
  }

  int partition() {
    ByteReader in = readerAt(originAt);
    in.readInt();
    return in.readInt();
  }

  /** Makes a row's dead letter point at the record that this came from. */
  void markOrigin(StreamRow row) {
    ByteReader in = readerAt(originAt);
    row.scan = in.readInt();
    row.partition = in.readInt();
    row.offset = in.readLong();
  }

  /** Points {@code count} columns, from {@code first} on, at the cells. */
  void unpack(Row row, int first, int count) {
    row.unpack(readerAt(cellsAt), first, count);
  }

  void writeCells(ByteWriter out) {
    out.writeBytes(bytes, cellsAt, cellsEnd - cellsAt);
  }

  boolean hasCellsOf(Change other) {
    return Arrays.equals(bytes, cellsAt, cellsEnd, other.bytes, other.cellsAt, other.cellsEnd);
  }

  private static boolean isPresent(State state) {
    return state == State.PRESENT || state == State.MOVED_IN;
  }

  private Change with(int count, byte[] rivals) {
    ByteWriter out = new ByteWriter();
    writeHead(state(), rank, count, out);
    out.writeSized(bytes, cellsAt, cellsEnd - cellsAt);
    out.writeSized(rivals, 0, rivals.length);
    return of(out.array());
  }

  /** Writes all but the cells and the rivals. */
  private void writeHead(State state, long newRank, int count, ByteWriter out) {
    out.writeBytes(bytes, start, stateAt - start);
    out.writeByte(STATES.indexOf(state));
    out.writeLong(newRank);
    out.writeInt(count);
    ByteReader origin = readerAt(originAt);
    out.writeInt(origin.readInt());
    out.writeInt(origin.readInt());
    out.writeLong(origin.readLong());
  }

  private ByteReader readerAt(int position) {
    ByteReader in = new ByteReader();
    in.reset(bytes, position);
    return in;
  }
}
