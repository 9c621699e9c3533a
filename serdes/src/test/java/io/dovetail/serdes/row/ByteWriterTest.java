package io.dovetail.serdes.row;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ByteWriterTest {
  private final ByteArrayOutputStream expected = new ByteArrayOutputStream();
  private final ByteWriter out = new ByteWriter();

  @ParameterizedTest
  @ValueSource(ints = {0, 1, -1, 63, 64, -64, -65, 8_192, Integer.MAX_VALUE, Integer.MIN_VALUE})
  void writesAnIntAsAvroDoesAndReadsItBack(int value) throws IOException {
    BinaryEncoder avro = EncoderFactory.get().directBinaryEncoder(expected, null);
    avro.writeInt(value);
    out.writeInt(value);

    assertThat(out.toArray()).isEqualTo(expected.toByteArray());
    ByteReader in = new ByteReader(out.toArray());
    assertThat(in.readInt()).isEqualTo(value);
    assertThat(in.remaining()).isZero();
  }

  @Test
  void copiesEverySliceOfAShortArray() {
    byte[] source = new byte[20];
    new Random(1).nextBytes(source);
    for (int offset = 0; offset <= source.length; offset++) {
      for (int length = 0; offset + length <= source.length; length++) {
        expected.write(source, offset, length);
        out.writeBytes(source, offset, length);
      }
    }

    assertThat(out.toArray()).isEqualTo(expected.toByteArray());
  }
}
