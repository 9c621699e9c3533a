package io.dovetail.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the checkout. */
record Page(Path file, String text) {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private static final Pattern FENCED =
      Pattern.compile("(?ms)^ *(?<fence>`{3,}|~{3,})(?<label>[^\n]*)\n(?<text>.*?)^ *\\k<fence>$");

  /** A fenced block, whose label is all that follows the opening fence. */
  record Block(String place, String label, String text) {
    @Override
    public String toString() {
      return place + " " + label;
    }
  }

  static List<Page> all() {
    return Stream.of(ROOT, ROOT.resolve("docs"))
        .flatMap(directory -> list(directory).stream())
        .filter(file -> file.toString().endsWith(".md"))
        .map(Page::of)
        .toList();
  }

  static Page of(Path file) {
    return new Page(file, read(file));
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Path> list(Path directory) {
    try (Stream<Path> paths = Files.list(directory)) {
      return paths.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The first group of each match. */
  static List<String> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }

  List<Block> blocks() {
    assertThat(prose()).as("%s outside its blocks", this).doesNotContain("```", "~~~");
    List<Block> blocks = new ArrayList<>();
    Matcher fenced = FENCED.matcher(text);
    while (fenced.find()) {
      long line = text.substring(0, fenced.start()).lines().count() + 1;
      blocks.add(new Block(this + ":" + line, fenced.group("label"), fenced.group("text")));
    }
    return blocks;
  }

  String prose() {
    return FENCED.matcher(text).replaceAll("");
  }

  /** The headings, as GitHub names them in links. */
  List<String> anchors() {
    return find("(?m)^#+ (.*)", prose()).stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  @Override
  public String toString() {
    return ROOT.relativize(file).toString();
  }
}
