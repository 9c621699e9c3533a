package io.dovetail.serdes.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.dovetail.config.Job;
import io.dovetail.serdes.testing.Jobs;
import io.dovetail.serdes.testing.Topic;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SampleWarningsTest {
  private static final List<String> COLUMNS = List.of("id", "requestd_at", "note");

  @Test
  void namesTheMemberThatAColumnWasMeantToBe() {
    assertThat(misspelt("{'id': 1, 'requested_at': 5}"))
        .singleElement()
        .asString()
        .contains("has requestd_at", "Did you mean requested_at?");
  }

  @Test
  void saysNothingOfAColumnThatSomeRecordHasInAnyCase() {
    assertThat(misspelt("{'id': 1, 'requested_at': 5}", "{'ID': 2, 'REQUESTD_AT': 6}")).isEmpty();
  }

  private static List<String> misspelt(String... values) {
    Job job = Jobs.of("format: json, columns: {id: INT, requestd_at: BIGINT, note: TEXT}", "", "");
    var sample = Stream.of(values).map(value -> Topic.record(null, Topic.json(value))).toList();
    return new SampleWarnings(job, job.source("s"), sample).misspelt(COLUMNS);
  }
}
