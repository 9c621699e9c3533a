package io.dovetail.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.dovetail.acceptance.engine.Exit;
import io.dovetail.acceptance.manual.Page.Block;
import io.dovetail.config.JobException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks each fenced block of the manual by its label; docs/testing.md lists the labels. */
class BlocksTest {
  private static final String BOUNDED_JOIN =
      "SELECT o.order_id, p.method FROM orders o JOIN payments p ON p.order_id = o.order_id AND ";

  @TempDir static Path shopDirectory;
  private static RunningShop shop;

  @TempDir Path dir;

  static List<Block> blocks() {
    return Page.all().stream().flatMap(page -> page.blocks().stream()).toList();
  }

  private static synchronized RunningShop shop() throws IOException {
    if (shop == null) {
      shop = new RunningShop(shopDirectory);
    }
    return shop;
  }

  @AfterAll
  static synchronized void stopShop() {
    if (shop != null) {
      shop.close();
    }
  }

  @ParameterizedTest
  @MethodSource("blocks")
  void isTrue(Block block) {
    try {
      check(block.label(), block.text());
    } catch (AssertionError | IOException | RuntimeException e) {
      throw new AssertionError(block + "\n" + e, e);
    }
  }

  private void check(String label, String text) throws IOException {
    String argument = label.replaceFirst("^[^=]*=?", "");
    switch (label.replaceFirst("=.*", "")) {
      case "yaml" -> JobText.check(text);
      case "yaml file" -> assertThat(text).isEqualTo(Page.read(Page.ROOT.resolve(argument)));
      case "sql", "sql table" -> Fixture.assertGivesDuckDbsRows(Fixture.live(text, argument));
      case "sql bounds" ->
          text.lines()
              .forEach(it -> Fixture.assertGivesDuckDbsRows(Fixture.live(BOUNDED_JOIN + it)));
      case "sql refused" -> assertRefused(text);
      case "java" -> assertCompiles(text);
      case "xml" -> assertNamesAModule(text);
      case "console" -> assertAnswered(text);
      case "text plan" -> assertThat(shop().planWithoutHints()).contains(text.indent(2));
      case "text misfit" ->
          assertThat(anywhere(shop().refusalOfAWiderBound())).endsWith(anywhere(text));
      case "json reject" -> assertThat(rejectOfABadRow()).isEqualTo(text);
      // These build, deploy and time things. ReferencesTest checks the commands and tests in them.
      case "sh" -> {}
      case "" -> assertThat(text).as("a block with no label, which is a diagram").contains("─▶");
      default -> fail("No check is known for this label.");
    }
  }

  /** The message is in the query's comments. */
  private static void assertRefused(String query) {
    String shown = String.join("\n", Page.find("(?m)^-- (.*)", query));

    JobException refusal = assertThrows(JobException.class, () -> Fixture.plan(query));

    assertThat(anywhere(refusal.getMessage())).isEqualTo(anywhere(shown));
  }

  /** A message without the job's folder, its line and the time of its first run. */
  private static String anywhere(String message) {
    return message
        .replaceAll("\\S*job\\.yaml(:\\d+)?", "job.yaml")
        .replaceAll("\\d{4}-[\\d-]+T[\\d:.]+Z", "TIME")
        .strip();
  }

  private void assertCompiles(String program) throws IOException {
    String name = Page.find("public class (\\w+)", program).get(0);
    Path file = Files.writeString(dir.resolve(name + ".java"), program);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();

    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, "-proc:none", "-d", dir.toString(), file.toString());

    assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
  }

  private static void assertNamesAModule(String dependency) {
    String module = Page.find("<artifactId>dovetail-(\\w+)<", dependency).get(0);

    assertThat(Page.read(Page.ROOT.resolve(module).resolve("pom.xml")))
        .contains(Page.find("(<\\w+>[^<]+</\\w+>)", dependency));
  }

  /** Watermarks trail the results, so the answer may take a moment to settle. */
  private static void assertAnswered(String transcript) throws IOException {
    assertThat(transcript).startsWith("$ ");
    String[] parts = transcript.substring(2).split("\n", 2);
    RunningShop running = shop();
    await()
        .dontCatchUncaughtExceptions()
        .pollInSameThread()
        .atMost(Duration.ofSeconds(Long.getLong("patience.seconds", 60)))
        .untilAsserted(
            () -> assertThat(running.answer(parts[0]).strip()).isEqualTo(parts[1].strip()));
  }

  private String rejectOfABadRow() throws IOException {
    Files.writeString(dir.resolve("sales.csv"), "sale_id,quantity\n1,2\n2,5\n3,one\n");
    Path job =
        Files.writeString(
            dir.resolve("job.yaml"),
            """
            name: sales
            sources: {sales: {file: sales.csv, columns: {quantity: INT}}}
            query: SELECT * FROM sales
            sink: {file: out.csv}
            """);
    Exit.of("run", job.toString()).assertStatus(3);
    return Files.readString(dir.resolve("out.csv.rejected.jsonl")).replace(dir.toString(), "/data");
  }
}
