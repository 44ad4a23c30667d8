package dev.wayfield.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventReader;
import dev.wayfield.events.EventRecord;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.source.ReadOptionsParser;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs every file in {@code src/test/resources/cases}, whose README gives their form. Each case
 * runs twice: straight through, and restored from the stores after every event.
 */
class CasesTest {
  private static final Path FOLDER = Path.of("src/test/resources/cases");
  private static final String FULL_PATH = "full-path";
  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private record Step(String where, String event, List<JsonNode> expected) {}

  private record Case(String name, List<Step> steps) {}

  @TestFactory
  List<DynamicNode> cases() throws IOException {
    List<DynamicNode> files = new ArrayList<>();
    try (Stream<Path> listed = Files.list(FOLDER)) {
      for (Path file :
          listed.filter(path -> path.toString().endsWith(".cases")).sorted().toList()) {
        files.add(
            dynamicContainer(
                file.getFileName().toString(),
                read(file).stream().map(each -> dynamicTest(each.name(), () -> check(each)))));
      }
    }
    assertThat(files).isNotEmpty();
    return files;
  }

  private static List<Case> read(Path file) throws IOException {
    List<Case> cases = new ArrayList<>();
    List<Step> steps = new ArrayList<>();
    int number = 0;
    for (String line : Files.readAllLines(file)) {
      number++;
      if (line.startsWith("## ")) {
        steps = new ArrayList<>();
        cases.add(new Case(line.substring(3), steps));
      } else if (line.startsWith("=> ")) {
        var expected = (ObjectNode) JSON.readTree(line.substring(3));
        expected.put("type", expected.path("type").asText(FULL_PATH));
        steps.get(steps.size() - 1).expected().add(expected);
      } else if (line.startsWith("{")) {
        steps.add(new Step(file.getFileName() + ":" + number, line, new ArrayList<>()));
      }
    }
    assertThat(cases).as("the cases of %s", file).isNotEmpty();
    return cases;
  }

  private static void check(Case each) throws IOException {
    List<String> straightOutput = new ArrayList<>();
    List<String> restoredOutput = new ArrayList<>();
    var straight = new LocalRun(event -> straightOutput.add(EventJson.format(event)));
    var restored = new LocalRun(event -> restoredOutput.add(EventJson.format(event)));
    for (Step step : each.steps()) {
      straightOutput.clear();
      straight.accept(parse(step.event()));
      check(step, straightOutput);

      restoredOutput.clear();
      restored.accept(parse(step.event()));
      restored.restart();
      assertThat(restoredOutput).as("%s, after restarts", step.where()).isEqualTo(straightOutput);
    }
  }

  private static EventRecord parse(String line) throws IOException {
    try (var reader =
        new EventReader(
            new StringReader(line),
            "case",
            (file, options) ->
                MapFiles.read(FOLDER.resolve(file), ReadOptionsParser.parse(options, FOLDER))
                    .definition())) {
      return reader.next();
    }
  }

  private static void check(Step step, List<String> output) throws JsonProcessingException {
    Set<String> checkedTypes = new HashSet<>(Set.of(FULL_PATH));
    step.expected().forEach(expected -> checkedTypes.add(expected.get("type").asText()));
    List<JsonNode> left = new ArrayList<>();
    for (String line : output) {
      JsonNode answer = JSON.readTree(line);
      if (checkedTypes.contains(answer.get("type").asText())) {
        left.add(answer);
      }
    }
    for (JsonNode expected : step.expected()) {
      left.remove(
          left.stream()
              .filter(answer -> matches(expected, answer))
              .findFirst()
              .orElseThrow(
                  () ->
                      new AssertionError(step.where() + ": wanted " + expected + ", got " + left)));
    }
    assertThat(left).as("%s: answers that were not expected", step.where()).isEmpty();
  }

  /**
   * Only the fields that are expected count. A field that is left out is null, or an empty list.
   */
  private static boolean matches(JsonNode expected, JsonNode actual) {
    if (expected.has("between")) {
      return actual.isNumber()
          && actual.asDouble() >= expected.get("between").get(0).asDouble()
          && actual.asDouble() <= expected.get("between").get(1).asDouble();
    }
    if (expected.isObject()) {
      return actual.isObject()
          && expected.properties().stream()
              .allMatch(field -> matches(field.getValue(), actual.path(field.getKey())));
    }
    if (expected.isArray()) {
      return expected.size() == actual.size()
          && IntStream.range(0, expected.size())
              .allMatch(index -> matches(expected.get(index), actual.path(index)));
    }
    if (expected.isNumber() && actual.isNumber()) {
      double wanted = expected.asDouble();
      return Math.abs(wanted - actual.asDouble()) <= 2e-6 * Math.abs(wanted) + 1e-9;
    }
    return expected.equals(actual) || (expected.isNull() && actual.isMissingNode());
  }
}
