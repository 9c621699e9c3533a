package io.dovetail.bench.flink;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.formats.avro.RowDataToAvroConverters;
import org.apache.flink.formats.avro.RowDataToAvroConverters.RowDataToAvroConverter;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Encodes what Flink's own converter gives, with a reused writer and buffer. */
@SuppressWarnings("NullAway.Init") // Flink calls open before it gives any record.
final class FramedAvroWriter implements SerializationSchema<RowData> {
  private static final long serialVersionUID = 1;

  private final byte[] prefix;
  private final String schemaText;
  private final RowDataToAvroConverter converter;
  private transient Schema schema;
  private transient GenericDatumWriter<Object> writer;
  private transient ByteArrayOutputStream out;
  private transient BinaryEncoder encoder;

  FramedAvroWriter(int id, String schema, RowType row) {
    this.prefix = ByteBuffer.allocate(5).put((byte) 0).putInt(id).array();
    this.schemaText = schema;
    this.converter = RowDataToAvroConverters.createConverter(row);
  }

  @Override
  public void open(InitializationContext context) {
    schema = new Schema.Parser().parse(schemaText);
    writer = new GenericDatumWriter<>(schema);
    out = new ByteArrayOutputStream();
    encoder = EncoderFactory.get().binaryEncoder(out, null);
  }

  @Override
  public byte[] serialize(RowData row) {
    try {
      out.reset();
      encoder.writeFixed(prefix);
      writer.write(converter.convert(schema, row), encoder);
      encoder.flush();
      return out.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
