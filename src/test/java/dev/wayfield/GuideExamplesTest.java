package dev.wayfield;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.cli.Cli;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the examples of {@code docs/guides} through {@code wayfield plan}. An example is a section
 * with a block of events, and a table of the next steps that they give, or of a matrix.
 */
class GuideExamplesTest {
  private static final Pattern EVENTS = Pattern.compile("```json\n(.*?)```", Pattern.DOTALL);

  private static final Pattern PROGRAM =
      Pattern.compile("```java\n(.*?)```\\s+```text\n(.*?)```", Pattern.DOTALL);

  @TestFactory
  Stream<DynamicTest> everyExampleGivesTheAnswersShown() throws IOException {
    List<String> examples = new ArrayList<>();
    try (var guides = Files.newDirectoryStream(Path.of("docs", "guides"), "*.md")) {
      for (Path guide : guides) {
        String page = Files.readString(guide).replace("\r\n", "\n");
        Stream.of(page.split("\n## ")).filter(EVENTS.asPredicate()).forEach(examples::add);
      }
    }
    assertThat(examples).hasSizeGreaterThanOrEqualTo(12);
    return examples.stream()
        .map(
            example ->
                DynamicTest.dynamicTest(
                    example.lines().findFirst().orElseThrow(), () -> check(example)));
  }

  private static void check(String example) throws IOException {
    Matcher events = EVENTS.matcher(example);
    assertThat(events.find()).as("a block of events").isTrue();
    List<List<String>> table =
        example
            .lines()
            .filter(line -> line.startsWith("| "))
            .map(GuideExamplesTest::cells)
            .toList();
    List<String> fields = table.get(0);

    Cli.Result plan = Cli.runWithInput(events.group(1), "plan", "-");

    assertThat(plan.status()).as(plan.err()).isZero();
    assertThat(plan.json()).allMatch(output -> output.path("accepted").asBoolean(true));
    List<List<String>> answers =
        fields.get(0).equals("source")
            ? matrix(events.group(1), plan)
            : plan.json().stream()
                .filter(output -> output.path("type").asText().equals("next-step"))
                .map(step -> fields.stream().map(field -> show(step.path(field))).toList())
                .toList();
    assertThat(answers).isEqualTo(table.subList(1, table.size()));
  }

  @Test
  void theDispatchProgramPrintsWhatIsShown(@TempDir Path folder) throws Exception {
    Matcher blocks =
        PROGRAM.matcher(
            Files.readString(Path.of("docs", "guides", "dispatch.md")).replace("\r\n", "\n"));
    assertThat(blocks.find()).isTrue();
    Path source = Files.writeString(folder.resolve("Dispatch.java"), blocks.group(1));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process program =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                source.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(program.inputReader().lines())
        .containsExactlyElementsOf(blocks.group(2).lines().toList());
  }

  /** The rows of the answer to the last event, which is a query, each after its source. */
  private static List<List<String>> matrix(String events, Cli.Result plan) throws IOException {
    JsonNode sources =
        new ObjectMapper()
            .readTree(events.lines().reduce((one, next) -> next).orElseThrow())
            .get("sources");
    JsonNode costs = plan.json().get(plan.json().size() - 1).get("costs");
    return IntStream.range(0, sources.size())
        .mapToObj(
            row ->
                Stream.concat(Stream.of(sources.get(row)), costs.get(row).valueStream())
                    .map(GuideExamplesTest::show)
                    .toList())
        .toList();
  }

  private static List<String> cells(String row) {
    return Stream.of(row.substring(1).split("\\|"))
        .map(cell -> cell.replace("`", "").strip())
        .toList();
  }

  private static String show(JsonNode value) {
    if (value.has("node")) {
      return value.get("node").asText();
    }
    if (value.has("x")) {
      return show(value.get("x"))
          + ","
          + show(value.get("y"))
          + (value.has("floor") ? "@" + show(value.get("floor")) : "")
          + (value.has("link") ? " by " + show(value.get("link")) : "");
    }
    if (value.isArray()) {
      return value.valueStream().map(GuideExamplesTest::show).collect(Collectors.joining(" "));
    }
    return value.isNumber()
        ? value
            .decimalValue()
            .setScale(2, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString()
        : value.asText("");
  }
}
