package io.dovetail.serdes.json;

import io.dovetail.serdes.avro.Records;
import io.dovetail.serdes.avro.WideDecimals;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Conversion;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Numbers;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import io.dovetail.serdes.row.Types;
import io.dovetail.serdes.text.TextParsers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads a number, or a string that holds one. Only a floating type rounds. */
final class JsonNumbers implements JsonCell {
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, n -> n * 10).limit(19).toArray();
  private static final long EXACT_IN_A_DOUBLE = 1L << 53;
  private static final Pattern DIGITS = Pattern.compile("\\+?\\d+([eE]\\+?\\d+)?");
  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]+={0,2}");

  /** Debezium's decimal that brings its own scale. */
  private static final Schema SCALED =
      Records.of(
          "Scaled",
          List.of(
              new Records.Member("scale", Schema.create(Schema.Type.INT)),
              new Records.Member("value", Schema.create(Schema.Type.BYTES))));

  private final Type type;
  private final @Nullable Integer writtenScale;
  private final boolean mayBeBase64;
  private final Conversion parser;
  private final Members scaled = new Members(SCALED);

  /** {@code written} is the type in the record's own schema, if it has one. */
  JsonNumbers(@Nullable Type written, Type type, Dialect dialect) {
    this.type = type;
    writtenScale = written != null && written.kind() == Kind.DECIMAL ? written.scale() : null;
    mayBeBase64 = written == null && dialect.base64Decimals() && type.kind() == Kind.DECIMAL;
    parser = TextParsers.to(type);
  }

  @Override
  public void read(JsonInput in, Row row, int column) {
    if (in.atNumber()) {
      readNumber(in, row, column);
    } else if (in.peek() == '{') {
      readScaled(in, row, column);
    } else {
      in.readAsText(row, column);
      if (writtenScale != null) {
        fromBase64(row, column, writtenScale);
      } else if (mayBeBase64 && isBase64(row.getText(column))) {
        fromBase64(row, column, type.scale());
      } else {
        parser.apply(row, column);
      }
    }
  }

  private void readNumber(JsonInput in, Row row, int column) {
    int start = in.position();
    int scale = in.readNumber();
    if (scale != JsonInput.NOT_PLAIN && setPlain(row, column, in.unscaled(), scale)) {
      return;
    }
    row.setSlice(column, in.array(), start, in.position() - start);
    parser.apply(row, column);
    if (Types.isFloating(type.kind())
        && Double.isInfinite(Numbers.getFloating(row, column, type))) {
      throw Numbers.doesNotFit(type);
    }
  }

  /** Sets the numbers that need no object to be exact, and says whether this is one. */
  private boolean setPlain(Row row, int column, long unscaled, int scale) {
    switch (type.kind()) {
      case REAL -> {
        return false;
      }
      case DOUBLE -> {
        // A quotient of two exact doubles is rounded as the text would be. Zero has a sign.
        if (unscaled == 0 || Math.abs(unscaled) > EXACT_IN_A_DOUBLE) {
          return false;
        }
        row.setDouble(column, (double) unscaled / (double) POWERS_OF_TEN[scale]);
      }
      case DECIMAL -> {
        int zeros = type.scale() - scale;
        int digits = Math.min(type.precision(), POWERS_OF_TEN.length - 1) - zeros;
        if (zeros < 0 || digits < 0 || Math.abs(unscaled) >= POWERS_OF_TEN[digits]) {
          return false;
        }
        row.setUnscaled(column, unscaled * POWERS_OF_TEN[zeros]);
      }
      default -> {
        if (scale > 0) {
          return false;
        }
        Numbers.setWhole(row, column, type, unscaled);
      }
    }
    return true;
  }

  private void readScaled(JsonInput in, Row row, int column) {
    int end = scaled.locate(in);
    try {
      int ofScale = scaled.valueOf(0, in).readNumber();
      long scale = in.unscaled();
      if (ofScale != 0 || scale != (short) scale) {
        throw Numbers.doesNotFit(type);
      }
      scaled.valueOf(1, in).readAsText(row, column);
      fromBase64(row, column, (int) scale);
    } catch (BadValueException otherObject) {
      throw Numbers.doesNotFit(type);
    }
    in.seek(end);
  }

  private void fromBase64(Row row, int column, int scale) {
    TextParsers.fromBase64(row, column);
    BigInteger unscaled =
        WideDecimals.unscaled(row.array(column), row.offset(column), row.length(column));
    Numbers.setDecimal(row, column, type, new BigDecimal(unscaled, scale));
  }

  private static boolean isBase64(String text) {
    boolean base64 = text.length() % 4 == 0 && BASE64.matcher(text).matches();
    if (base64 && DIGITS.matcher(text).matches()) {
      throw new BadValueException(
          "could be digits or Base64; have the converter write schemas, or numeric decimals");
    }
    return base64;
  }
}
