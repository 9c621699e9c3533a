package io.dovetail.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource({
    "--help, Exit status",
    "--version, dovetail 0.",
    "run --help, --bounded",
    "reset -h, --yes"
  })
  void describesItself(String args, String text) {
    Shop.Outcome outcome = Shop.execute(args.split(" "));
    assertThat(outcome.status()).isZero();
    assertThat(outcome.out()).contains(text);
  }

  @ParameterizedTest
  @CsvSource({
    "'', Usage",
    "fly, See dovetail --help",
    "run, JOB",
    "run job.yaml --fast, --fast",
    "run absent.yaml, no such file",
    "run job.yaml --sink, Missing required parameter",
    "why job.yaml, COLUMN=VALUE"
  })
  void refusesAWrongCall(String args, String message) {
    Shop.Outcome outcome = Shop.execute(args.isEmpty() ? new String[0] : args.split(" "));
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(message).doesNotContain("\tat ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "explain", "tune", "reset"})
  void refusesARegistryPropertyThoughTheJobHasNoTopic(String command) throws IOException {
    Files.writeString(dir.resolve("in.csv"), "id\n1\n");
    String job =
        """
        name: copy
        registry: {latest.cache.size: 5}
        sources: {items: {file: in.csv}}
        query: SELECT id FROM items
        sink: {file: out.csv}
        """;

    Shop.Outcome outcome =
        Shop.execute(command, Files.writeString(dir.resolve("job.yaml"), job).toString());

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("job.yaml:2", "latest.cache.size");
  }

  @Test
  void keepsAMalformedLoginOutOfTheError() throws IOException {
    String endpoints =
        """
        kafka:
          bootstrap.servers: 127.0.0.1:1
          security.protocol: SASL_PLAINTEXT
          sasl.mechanism: PLAIN
          sasl.jaas.config: some.Module required password=two hunter2;
        registry: {schema.registry.url: 'http://127.0.0.1:1'}
        """;
    Shop.Outcome outcome = new Shop(dir, "shop", endpoints).command("run");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("sasl.jaas.config").doesNotContain("hunter2");
  }
}
