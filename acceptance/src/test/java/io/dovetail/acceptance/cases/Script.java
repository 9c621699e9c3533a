package io.dovetail.acceptance.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.acceptance.data.Cells;
import io.dovetail.acceptance.data.Event;
import io.dovetail.acceptance.data.JobSpec;
import io.dovetail.acceptance.data.Multisets;
import io.dovetail.acceptance.data.SourceSpec;
import io.dovetail.acceptance.engine.Engine;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Plays the steps of a named case. */
final class Script {
  private static final Pattern RECORD =
      Pattern.compile(
          "(?<source>\\w+)(?:/(?<partition>\\d+))?(?<stamp>@\\S+)? (?<delete>delete )?(?<cells>.*?)(?: x(?<times>\\d+))?");
  private static final Pattern AGE = Pattern.compile("(\\d+[smh]) ago");
  private static final byte[] GARBAGE = "neither Avro nor a number".getBytes(UTF_8);

  private final JobSpec job;
  private final Engine engine;
  private final List<Event> events = new ArrayList<>();
  private int recordsChecked;

  Script(JobSpec job, Engine engine) {
    this.job = job;
    this.engine = engine;
  }

  /** The readable records written so far. */
  List<Event> events() {
    return events;
  }

  void play(String step) {
    String[] words = step.split(" ", 2);
    switch (words[0]) {
      case "pass" -> engine.pass(Duration.parse("PT" + words[1]));
      case "read" -> engine.awaitRead();
      case "restart" -> engine.restart();
      case "expect" -> expect(words[1]);
      case "wrote" -> expectWritten(words[1]);
      default -> write(step);
    }
  }

  private void expect(String rows) {
    settle();
    Multisets.assertSameRows(engine.rows(), items(rows));
  }

  /**
   * The sink's records since the last such step, each as {@code 7 = 7, Ann} or {@code 7 deleted}.
   */
  private void expectWritten(String records) {
    settle();
    List<String> written =
        engine.output().stream()
            .skip(recordsChecked)
            .map(
                record ->
                    new String(record.key(), UTF_8)
                        + (record.value() == null
                            ? " deleted"
                            : " = " + engine.wire().decode(record.value())))
            .toList();
    Multisets.assertSameRows(written, items(records));
    recordsChecked += written.size();
  }

  private void settle() {
    if (job.bounded()) {
      engine.drain();
    } else {
      engine.pass(Duration.ZERO);
    }
  }

  private static List<String> items(String list) {
    return list.equals("nothing") ? List.of() : List.of(list.split("; ", -1));
  }

  private static String withAgesAsTimes(String cells) {
    LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS);
    return AGE.matcher(cells)
        .replaceAll(age -> now.minus(Duration.parse("PT" + age.group(1))).toString());
  }

  private void write(String step) {
    Matcher parts = RECORD.matcher(step);
    assertThat(parts.matches()).as("'%s' is a step", step).isTrue();
    SourceSpec source =
        job.sources().stream()
            .filter(candidate -> candidate.name().equals(parts.group("source")))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("No source for " + step));
    int partition = Integer.parseInt(Objects.requireNonNullElse(parts.group("partition"), "0"));
    int times = Integer.parseInt(Objects.requireNonNullElse(parts.group("times"), "1"));
    boolean tombstone = parts.group("delete") != null;
    if (parts.group("cells").equals("garbage")) {
      var record =
          new ProducerRecord<>(
              engine.topic(source), partition, GARBAGE, tombstone ? null : GARBAGE);
      engine.writeRecords(Collections.nCopies(times, record));
      return;
    }
    Instant stamp = parts.group("stamp") == null ? null : Cells.instant(parts.group("stamp"));
    List<Event> copies =
        Collections.nCopies(
            times,
            new Event(
                source,
                partition,
                stamp,
                Cells.split(withAgesAsTimes(parts.group("cells"))),
                tombstone));
    events.addAll(copies);
    engine.write(copies);
  }
}
