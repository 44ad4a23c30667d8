package dev.wayfield;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the examples of {@code docs/guides} through {@code wayfield plan}. An example is a section
 * with a block of events, and a table of the next steps that they give.
 */
class GuideExamplesTest {
  private static final Pattern EVENTS = Pattern.compile("```json\n(.*?)```", Pattern.DOTALL);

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

  private static void check(String example) {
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
        plan.json().stream()
            .filter(output -> output.path("type").asText().equals("next-step"))
            .map(step -> fields.stream().map(field -> show(step.path(field))).toList())
            .toList();
    assertThat(answers).isEqualTo(table.subList(1, table.size()));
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
