package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.cli.Cli;
import java.io.IOException;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs each recipe of {@code docs/recipes.md} through {@code wayfield plan}. A recipe is a heading,
 * a block of events, and a table of the answers that they give.
 */
class RecipesTest {
  private static final Pattern EVENTS = Pattern.compile("```json\n(.*?)```", Pattern.DOTALL);

  @TestFactory
  Stream<DynamicTest> everyRecipeGivesTheAnswersShown() throws IOException {
    String page = Files.readString(Path.of("docs", "recipes.md")).replace("\r\n", "\n");
    List<String> recipes = Stream.of(page.split("\n## ")).skip(1).toList();

    assertThat(recipes).hasSizeGreaterThanOrEqualTo(4);
    return recipes.stream()
        .map(
            recipe ->
                DynamicTest.dynamicTest(
                    recipe.lines().findFirst().orElseThrow(), () -> check(recipe)));
  }

  private static void check(String recipe) {
    Matcher events = EVENTS.matcher(recipe);
    assertThat(events.find()).as("a block of events").isTrue();
    List<List<String>> table =
        recipe.lines().filter(line -> line.startsWith("| ")).map(RecipesTest::cells).toList();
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
      return show(value.get("x")) + "," + show(value.get("y"));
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
