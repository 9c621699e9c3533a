package io.dovetail.connectors.file;

import io.dovetail.config.JobException;
import io.dovetail.connectors.file.AvroBlocks.Block;
import io.dovetail.connectors.source.Binding;
import io.dovetail.connectors.source.BoundCursor;
import io.dovetail.connectors.source.Cursor;
import io.dovetail.connectors.source.Read;
import io.dovetail.connectors.source.RowSource;
import io.dovetail.connectors.source.SampledRun;
import io.dovetail.connectors.source.Samples;
import io.dovetail.connectors.source.Schemas;
import io.dovetail.connectors.source.Size;
import io.dovetail.serdes.avro.AvroInput;
import io.dovetail.serdes.avro.AvroTypes;
import io.dovetail.serdes.avro.Selection;
import io.dovetail.serdes.avro.ValueReader;
import io.dovetail.serdes.avro.ValueReaders;
import io.dovetail.serdes.row.BadValueException;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.source.Field;
import io.dovetail.serdes.source.SourceSchema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** An Avro container file of records. */
final class AvroSource implements RowSource {
  private static final int SAMPLE_RUNS = 8;

  private final SourceFile file;
  private final Schema written;
  private final List<Block> blocks;
  private final List<Column> stored;
  private final SourceSchema schema;

  AvroSource(SourceFile file, UnaryOperator<List<Column>> declaring) {
    this.file = file;
    try (DataFileReader<Object> reader = container()) {
      written = reader.getSchema();
      blocks = AvroBlocks.of(file, reader.previousSync());
    } catch (IOException e) {
      throw SourceFile.unreadable(file.path(), e);
    }
    if (written.getType() != Schema.Type.RECORD) {
      throw new JobException(
          name(), "its values are not records, so it has no columns.", "Write a file of records.");
    }
    stored = AvroTypes.fieldsOf(AvroTypes.typeOf(written));
    schema =
        new SourceSchema(
            written.toString(), declaring.apply(stored).stream().map(Schemas::whole).toList());
  }

  @Override
  public SourceSchema schema() {
    return schema;
  }

  @Override
  public List<String> warnings(List<Field> used) {
    return List.of();
  }

  @Override
  public Size size() {
    return new Size(rowsIn(blocks), file.size());
  }

  @Override
  public List<SampledRun> sample(List<Field> fields, int rows) {
    int runs = size().rows() <= rows ? 1 : splits(SAMPLE_RUNS);
    return IntStream.range(0, runs)
        .mapToObj(
            run ->
                new SampledRun(
                    rowsIn(share(run, runs)),
                    Samples.take(
                        open(Read.of(fields), run, runs),
                        fields.size(),
                        rows / runs,
                        Samples.MOST_BYTES / runs)))
        .toList();
  }

  @Override
  public Optional<String> fingerprint() {
    return Optional.of(file.fingerprint());
  }

  @Override
  public int splits(int wanted) {
    return Math.max(1, Math.min(wanted, blocks.size()));
  }

  @Override
  public Cursor open(Read read, int split, int splits) {
    return new BlockCursor(new Binding(read.fields(), stored, name()), share(split, splits));
  }

  @Override
  public String name() {
    return file.path().toString();
  }

  private List<Block> share(int split, int splits) {
    return blocks.subList(blocks.size() * split / splits, blocks.size() * (split + 1) / splits);
  }

  private static long rowsIn(List<Block> some) {
    return some.stream().mapToLong(Block::rows).sum();
  }

  private DataFileReader<Object> container() {
    try {
      return new DataFileReader<>(file.path().toFile(), new GenericDatumReader<>());
    } catch (IOException | AvroRuntimeException | UnsupportedOperationException e) {
      throw new JobException(
          name(),
          "this is not an Avro container file that can be read: " + e.getMessage(),
          "Check the source's format. The codecs are null, deflate, bzip2, snappy and zstandard.");
    }
  }

  private final class BlockCursor extends BoundCursor {
    private final ValueReader reader;
    private final ValueReader skipper = ValueReaders.compile(written, written, new Selection());
    private final AvroInput in = new AvroInput();
    private final Iterator<Block> rest;
    private final DataFileReader<Object> container;
    private Block block = new Block(0, 0, 0);
    private byte[] bytes = new byte[0];
    private long taken;

    BlockCursor(Binding binding, List<Block> share) {
      super(binding);

      reader = ValueReaders.compile(written, written, binding.selection());
      rest = share.iterator();
      container = container();
    }

    @Override
    protected boolean fill(Row row) {
      if (taken == block.rows() && !nextBlock()) {
        file.requireUnchanged();
        return false;
      }
      taken++;
      try {
        reader.read(in, row);
      } catch (BadValueException bad) {
        passTaken(row);
        throw bad;
      }
      return true;
    }

    private boolean nextBlock() {
      try {
        in.expectEnd();
        if (!rest.hasNext()) {
          return false;
        }
        block = rest.next();
        taken = 0;
        container.seek(block.offset());
        ByteBuffer decompressed = container.nextBlock();
        bytes = new byte[decompressed.remaining()];
        decompressed.get(bytes);
        in.reset(bytes, 0);
        return true;
      } catch (IOException | AvroRuntimeException | BadValueException | NoSuchElementException e) {
        file.requireUnchanged();
        throw AvroBlocks.damaged(file, line());
      } catch (NoClassDefFoundError noCodec) {
        throw new JobException(
            name(),
            "its codec does not come with Dovetail.",
            "Write it with deflate, bzip2, snappy or zstandard.");
      }
    }

    /** A bad value leaves the input inside its row, whose end only the block's start can tell. */
    private void passTaken(Row row) {
      in.reset(bytes, 0);
      try {
        for (long passed = 0; passed < taken; passed++) {
          skipper.read(in, row);
        }
      } catch (BadValueException malformed) {
        throw AvroBlocks.damaged(file, line() - 1);
      }
    }

    @Override
    public long line() {
      return block.rowsBefore() + taken;
    }

    @Override
    protected @Nullable String original() {
      return null;
    }

    @Override
    public void close() {
      IOUtils.closeQuietly(container);
    }
  }
}
