package io.dovetail.connectors.file;

import io.dovetail.config.JobException;
import io.dovetail.connectors.source.Cursor;
import io.dovetail.connectors.source.Read;
import io.dovetail.connectors.source.RowSource;
import io.dovetail.connectors.source.SampledRun;
import io.dovetail.connectors.source.Samples;
import io.dovetail.connectors.source.Size;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.source.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What files of lines share: their size, samples and splits. */
abstract class TextSource implements RowSource {
  private static final long LEAST_SPLIT_BYTES = 1 << 20;
  private static final int SAMPLE_RUNS = 8;

  final TextFile text;
  private final Map<Integer, List<Stretch>> cuts = new HashMap<>();

  TextSource(TextFile text) {
    this.text = text;
  }

  abstract Cursor open(List<Field> fields, Stretch stretch);

  /** Empty if rows cannot be told apart from the bytes alone. */
  abstract Optional<Splitter> splitter();

  /** Whether a row is likely to start wherever a line does. */
  abstract boolean hasRowsOfOneLine();

  @Override
  public Cursor open(Read read, int split, int splits) {
    return open(read.fields(), splits == 1 ? text.whole() : cuts(splits).get(split));
  }

  @Override
  public int splits(int wanted) {
    long worthwhile = Math.max(1, text.file().size() / LEAST_SPLIT_BYTES);
    return text.hasAsciiBytes() && splitter().isPresent() ? (int) Math.min(wanted, worthwhile) : 1;
  }

  @Override
  public List<SampledRun> sample(List<Field> fields, int rows) {
    Size size = size();
    List<Stretch> runs =
        size.rows() > rows && text.hasAsciiBytes() && hasRowsOfOneLine()
            ? text.windows(SAMPLE_RUNS, size.bytes() / size.rows() * rows / SAMPLE_RUNS)
            : List.of(text.whole());
    List<SampledRun> sample = new ArrayList<>();
    for (Stretch run : runs) {
      try {
        List<Row> taken =
            Samples.take(open(fields, run), fields.size(), rows, Samples.MOST_BYTES / runs.size());
        sample.add(new SampledRun(size.rows() / runs.size(), taken));
      } catch (JobException startedInsideAValue) {
        // If the file itself is broken, the run says where.
      }
    }
    return sample;
  }

  @Override
  public Optional<String> fingerprint() {
    return Optional.of(text.file().fingerprint());
  }

  @Override
  public String name() {
    return text.file().path().toString();
  }

  private synchronized List<Stretch> cuts(int splits) {
    return cuts.computeIfAbsent(splits, unused -> splitter().orElseThrow().cut(text, splits));
  }
}
