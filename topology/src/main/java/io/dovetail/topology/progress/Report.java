package io.dovetail.topology.progress;

import io.dovetail.serdes.row.ByteReader;
import io.dovetail.serdes.row.ByteWriter;
import io.dovetail.topology.state.Formats;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** The {@link Variables} of one task at one moment. */
public record Report(Map<String, Long> values) {
  public static final Report NONE = new Report(Map.of());

  public long get(Owner owner, Measure measure) {
    return values.getOrDefault(owner.key(measure), measure.initial());
  }

  /** Whether a count is above zero for any owner. */
  boolean hasAny(Measure count) {
    String suffix = new Owner("").key(count);
    return values.entrySet().stream()
        .anyMatch(value -> value.getValue() > 0 && value.getKey().endsWith(suffix));
  }

  public byte[] encode() {
    ByteWriter out = Formats.writer();
    values.forEach(
        (name, value) -> {
          byte[] text = name.getBytes(StandardCharsets.UTF_8);
          out.writeSized(text, 0, text.length);
          out.writeLong(value);
        });
    return out.toArray();
  }

  public static Report decode(byte[] bytes) {
    Map<String, Long> values = new HashMap<>();
    for (ByteReader in = Formats.reader(bytes); in.remaining() > 0; ) {
      values.put(new String(in.readSized(), StandardCharsets.UTF_8), in.readLong());
    }
    return new Report(values);
  }
}
