package io.dovetail.topology.changing;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.block.Message;
import io.dovetail.topology.hold.BlockQueue;
import io.dovetail.topology.state.Shelf;
import java.util.function.BiConsumer;

/** {@link Message}s that wait in a task's store, and may be read a part at a time. */
final class MessageQueue {
  private final BlockQueue messages;

  MessageQueue(Shelf shelf) {
    messages = new BlockQueue(shelf);
  }

  boolean isEmpty() {
    return messages.isEmpty();
  }

  void add(byte[] message) {
    messages.add(message);
  }

  /** Adds what is unread of a message. */
  void addRest(Message kind, ByteReader body) {
    add(rest(kind, body));
  }

  /**
   * Offers each message in turn to a reader, until it leaves a part of one unread. That part stays
   * first.
   *
   * @return whether the queue is empty
   */
  boolean drain(BiConsumer<Message, ByteReader> reader) {
    while (!isEmpty()) {
      byte[] message = messages.get(messages.first());
      ByteReader body = new ByteReader();
      Message kind = Message.open(message, body);
      reader.accept(kind, body);
      if (body.remaining() > 0) {
        if (body.position() > Message.HEADER_BYTES) {
          messages.replaceFirst(message, rest(kind, body));
        }
        return false;
      }
      messages.removeFirst(message);
    }
    return true;
  }

  private static byte[] rest(Message kind, ByteReader body) {
    ByteWriter out = new ByteWriter();
    kind.start(out);
    out.writeBytes(body.array(), body.position(), body.remaining());
    return out.toArray();
  }
}
