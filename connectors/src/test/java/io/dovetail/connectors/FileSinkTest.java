package io.dovetail.connectors;

import static io.dovetail.connectors.Fixture.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dovetail.config.Job;
import io.dovetail.connectors.sink.FileSink;
import io.dovetail.connectors.sink.Reject;
import io.dovetail.connectors.sink.RowWriter;
import io.dovetail.connectors.sink.Written;
import io.dovetail.connectors.source.Cursor;
import io.dovetail.connectors.source.Read;
import io.dovetail.connectors.source.RowSource;
import io.dovetail.connectors.source.Schemas;
import io.dovetail.serdes.row.Column;
import io.dovetail.serdes.row.Kind;
import io.dovetail.serdes.row.Row;
import io.dovetail.serdes.row.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSinkTest {
  private static final List<Column> TEXT =
      List.of(new Column("t", Type.of(Kind.TEXT).withNullable(true)));

  @TempDir Path temp;

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "out.jsonl", "out.avro"})
  void whatIsWrittenReadsBackTheSame(String name) throws IOException {
    Fixture fixture = new Fixture(temp);
    RowSource source =
        fixture.file(
            "in.csv",
            """
            id,note,price,big,day,at,ok
            -1," a, ""b""
            c ",-0.05,123456789012345678901234.5,1969-12-31,2024-01-31T09:30:00.000001Z,true
            2,Zoë;,1234567.80,0.0,2024-02-29,,false
            3,,0.00,,,,
            """,
            "");
    try (FileSink sink = open("file: " + name, Schemas.columns(source.schema()));
        Cursor cursor = source.open(Read.of(source.schema().fields()))) {
      Row row = new Row(7);
      RowWriter writer = sink.writer();
      while (cursor.next(row)) {
        writer.write(row);
      }
      assertThat(sink.commit().rows()).isEqualTo(3);
    }
    assertThat(values(fixture.open("file: " + name))).hasSize(3).isEqualTo(values(source));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      =1+1       | '=1+1        | 1
      +1         | '+1          | 1
      -2+3       | '-2+3        | 1
      @SUM(A1)   | '@SUM(A1)    | 1
      ＝1+1      | '＝1+1       | 1
      ` =A("b")` | "' =A(""b"")" | 1
      -5.5       | -5.5         | 0
      a=b        | a=b          | 0
      ``         | ""           | 0
      """)
  void textThatWouldRunStaysText(String text, String cell, int notes) throws IOException {
    Written written = write("file: out.csv", text);
    assertThat(temp.resolve("out.csv"))
        .content(StandardCharsets.UTF_8)
        .isEqualTo("t\n" + cell + "\n");
    assertThat(written.notes()).hasSize(notes);
    assertThat(write("file: out.csv, verbatim: true", text).notes()).isEmpty();
    assertThat(temp.resolve("out.csv"))
        .content(StandardCharsets.UTF_8)
        .isEqualTo("t\n" + cell.replace("'", "") + "\n");
  }

  @Test
  void theFileAndItsRejectsAppearWholeOrNotAtAll() throws IOException {
    Reject reject =
        new Reject("undecodable", "why", "s", Map.of("file", "in.csv", "line", 3L), "a,\"b");
    try (FileSink sink = open("file: out.csv", TEXT)) {
      sink.reject(reject);
      sink.commit();
    }
    assertThat(temp.resolve("out.csv.rejected.jsonl"))
        .hasContent(
            """
            {"reason":"undecodable","source":"s","file":"in.csv","line":3,"message":"why","row":"a,\\"b"}
            """);
    try (FileSink abandoned = open("file: out.csv", TEXT)) {
      RowWriter writer = abandoned.writer();
      IntStream.range(0, 20_000).forEach(i -> writer.write(new Row(1)));
      abandoned.reject(reject);
      assertThatThrownBy(() -> open("file: out.csv", TEXT))
          .hasMessageContaining("another run is writing");
    }
    assertThat(temp.resolve("out.csv")).hasContent("t");
    assertThat(temp.toFile().list()).containsOnly("job.yaml", "out.csv", "out.csv.rejected.jsonl");

    Files.writeString(temp.resolve(".out.csv.partial"), "left by a run that was killed");
    Files.setPosixFilePermissions(
        temp.resolve("out.csv"), PosixFilePermissions.fromString("rw-------"));
    write("file: out.csv", "a");
    assertThat(temp.resolve("out.csv")).hasContent("t\na");
    assertThat(Files.getPosixFilePermissions(temp.resolve("out.csv"))).hasSize(2);
    assertThat(temp.toFile().list()).containsOnly("job.yaml", "out.csv");
  }

  @Test
  void refusesToReplaceASourceOrAFolder() throws IOException {
    assertThatThrownBy(() -> open("file: in.csv", TEXT)).hasMessageContaining("would replace");
    assertThatThrownBy(() -> open("file: job.yaml, format: csv", TEXT))
        .hasMessageContaining("would replace the job file");
    Files.writeString(temp.resolve("shop.db"), "");
    Job overDatabase =
        new Fixture(temp)
            .job("jdbc: {url: 'jdbc:sqlite:shop.db?a=b', table: t}", "file: shop.db, format: csv");
    assertThatThrownBy(() -> FileSink.open(overDatabase, TEXT, new ByteArrayOutputStream()))
        .hasMessageContaining("shop.db, which the source s reads");
    Files.createDirectory(temp.resolve("folder.csv"));
    assertThatThrownBy(() -> open("file: folder.csv", TEXT))
        .hasMessageContaining("this is a folder");
  }

  @Test
  void writesStandardOutput() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (FileSink sink =
        FileSink.open(
            new Fixture(temp).job("file: in.csv", "file: \"-\", format: jsonl"), TEXT, out)) {
      sink.writer().write(new Row(1));
      sink.commit();
    }
    assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo("{\"t\":null}\n");
  }

  private Written write(String settings, String text) throws IOException {
    try (FileSink sink = open(settings, TEXT)) {
      Row row = new Row(1);
      row.setText(0, text);
      sink.writer().write(row);
      return sink.commit();
    }
  }

  private FileSink open(String settings, List<Column> columns) throws IOException {
    return FileSink.open(
        new Fixture(temp).job("file: in.csv", settings), columns, OutputStream.nullOutputStream());
  }
}
