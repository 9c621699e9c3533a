package io.dovetail.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.dovetail.acceptance.data.Yaml;
import io.dovetail.app.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the manual's prose names exists: pages, headings, commands, settings and tests. */
class ReferencesTest {
  private static final List<Page> PAGES = Page.all();

  /** Each thing that the pattern's first group finds, with its page. */
  private record Mention(Page page, String text) {}

  private static List<Mention> mentions(String pattern) {
    return PAGES.stream()
        .flatMap(page -> Page.find(pattern, page.text()).stream().map(it -> new Mention(page, it)))
        .toList();
  }

  @Test
  void linksLeadToAFileAndAHeading() {
    assertThat(mentions("]\\((?!https?:)([^)]+)\\)"))
        .isNotEmpty()
        .allSatisfy(
            link -> {
              String[] parts = link.text().split("#", 2);
              Path from = link.page().file();
              Path target = parts[0].isEmpty() ? from : from.resolveSibling(parts[0]);
              assertThat(target).exists();
              if (parts.length == 2) {
                assertThat(Page.of(target).anchors()).contains(parts[1]);
              }
            });
  }

  @Test
  void theReadmeLeadsToEveryPage() {
    List<String> pages =
        PAGES.stream().map(Page::toString).filter(name -> name.startsWith("docs/")).toList();

    assertThat(Page.find("]\\(([^)#]+)", Page.read(Page.ROOT.resolve("README.md"))))
        .containsAll(pages);
  }

  @Test
  void commandsAndTheirOptionsExist() {
    assertThat(mentions("\\bdovetail ([a-z]+[^`#\n]*)"))
        .isNotEmpty()
        .allSatisfy(
            call -> {
              String command = call.text().split(" ", 2)[0];
              String help = help(command);
              assertThat(help).contains("dovetail " + command + " ");
              assertThat(Page.find("(--[\\w-]+)", help))
                  .containsAll(Page.find("(--[\\w-]+)", call.text()));
            });
  }

  private static String help(String command) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    Main.execute(new String[] {command, "--help"}, Map.of(), out, out);
    return text.toString();
  }

  @Test
  void settingsInTheTextLoad() {
    assertThat(mentions("`(\\w+: \\{[^`]*})`"))
        .isNotEmpty()
        .allSatisfy(setting -> JobText.check(setting.text()));
  }

  /** JobSchemaTest holds the schema to the reader. */
  @Test
  void theJobFilesTablesHaveTheKeysOfTheSchema() throws IOException {
    JsonNode schema = Yaml.MAPPER.readTree(Page.ROOT.resolve("docs/job.schema.json").toFile());
    String page = Page.read(Page.ROOT.resolve("docs/job-file.md"));
    List<String> others = new ArrayList<>();
    for (String section : List.of("dead_letters", "planner", "runtime", "http")) {
      keys(schema.at("/definitions/" + section)).forEach(key -> others.add(section + "." + key));
    }

    assertThat(keysUnder("Top level", page)).hasSameElementsAs(keys(schema));
    assertThat(keysUnder("Sources", page))
        .hasSameElementsAs(keys(schema.at("/definitions/source")));
    assertThat(keysUnder("Sink", page)).hasSameElementsAs(keys(schema.at("/definitions/sink")));
    assertThat(keysUnder("Other settings", page)).hasSameElementsAs(others);
  }

  private static List<String> keys(JsonNode definition) {
    return definition.get("properties").propertyStream().map(Map.Entry::getKey).toList();
  }

  private static List<String> keysUnder(String heading, String page) {
    String section = Page.find("(?s)\n## " + heading + "\n(.*?)\n## ", page).get(0);
    return Page.find("`([\\w.]+)`", String.join(" ", Page.find("(?m)^\\|([^|]*)", section)));
  }

  @Test
  void testsExist() throws IOException {
    List<String> files = new ArrayList<>();
    for (Path module : Page.list(Page.ROOT)) {
      if (Files.isDirectory(module.resolve("src/test"))) {
        try (Stream<Path> paths = Files.walk(module.resolve("src/test"))) {
          paths.forEach(path -> files.add(path.getFileName().toString()));
        }
      }
    }

    assertThat(mentions("[`=]([A-Z]\\w*[a-z](?:Test|IT))\\b"))
        .isNotEmpty()
        .filteredOn(test -> !files.contains(test.text() + ".java"))
        .isEmpty();
  }
}
