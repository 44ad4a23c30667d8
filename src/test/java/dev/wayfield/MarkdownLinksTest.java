package dev.wayfield;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks that links between pages lead somewhere, and so do the program's mentions of pages. */
class MarkdownLinksTest {
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```.*?^```");
  private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
  private static final Pattern MENTION = Pattern.compile("\\b(docs/[\\w/-]+\\.md)");

  static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>(filesUnder("docs", ".md"));
    Stream.of("README.md", "CONTRIBUTING.md", "CHANGELOG.md", "examples/README.md")
        .map(Path::of)
        .forEach(pages::add);
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyRelativeLinkResolves(Path page) throws IOException {
    assertThat(brokenLinks(page)).as("broken links in %s", page).isEmpty();
  }

  @Test
  void findsAMissingFileAndAMissingHeading(@TempDir Path folder) throws IOException {
    Path page = folder.resolve("a.md");
    Files.writeString(page, "# Send, `tail`\n[1](#send-tail) [2](a.md) [3](b.md) [4](a.md#send)");
    assertThat(brokenLinks(page)).containsExactly("b.md", "a.md#send");
  }

  @Test
  void everyPageThatTheProgramNamesExists() throws IOException {
    List<String> named = new ArrayList<>();
    for (Path source : filesUnder("src/main", ".java")) {
      named.addAll(matches(MENTION, Files.readString(source)));
    }
    assertThat(named).isNotEmpty().allSatisfy(page -> assertThat(Path.of(page)).exists());
  }

  private static List<String> brokenLinks(Path page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (String link : matches(RELATIVE_LINK, prose(page))) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
      if (!Files.exists(target) || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
        broken.add(link);
      }
    }
    return broken;
  }

  /** The anchors that GitHub gives a page's headings. */
  private static List<String> anchors(Path page) throws IOException {
    return matches(HEADING, prose(page)).stream()
        .map(text -> text.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String prose(Path page) throws IOException {
    return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
  }

  private static List<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).toList();
  }

  private static List<Path> filesUnder(String folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(folder))) {
      return files.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    }
  }
}
