package io.dovetail.bench.flink;

import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.formats.avro.AvroToRowDataConverters;
import org.apache.flink.formats.avro.AvroToRowDataConverters.AvroToRowDataConverter;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Decodes the wanted fields with a reused reader, and gives them to Flink's own converter. */
@SuppressWarnings("NullAway.Init") // Flink calls open before it gives any record.
final class FramedAvroReader extends AbstractDeserializationSchema<RowData> {
  private static final long serialVersionUID = 1;
  private static final int PREFIX_BYTES = 5;

  private final String written;
  private final String wanted;
  private final AvroToRowDataConverter converter;
  private transient GenericDatumReader<Object> reader;
  private transient BinaryDecoder decoder;

  FramedAvroReader(String written, String wanted, RowType row, TypeInformation<RowData> type) {
    super(type);
    this.written = written;
    this.wanted = wanted;
    this.converter = AvroToRowDataConverters.createRowConverter(row);
  }

  @Override
  public void open(InitializationContext context) {
    reader =
        new GenericDatumReader<>(
            new Schema.Parser().parse(written), new Schema.Parser().parse(wanted));
  }

  @Override
  public RowData deserialize(byte[] value) throws IOException {
    decoder =
        DecoderFactory.get()
            .binaryDecoder(value, PREFIX_BYTES, value.length - PREFIX_BYTES, decoder);
    return (RowData) converter.convert(reader.read(null, decoder));
  }
}
