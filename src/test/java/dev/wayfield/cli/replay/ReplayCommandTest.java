package dev.wayfield.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.cli.Cli;
import dev.wayfield.engine.Planner;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.RecordingHeader;
import dev.wayfield.replay.RandomTraffic;
import dev.wayfield.replay.Recordings;
import dev.wayfield.replay.recording.RecordingWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandTest {
  private static final long START = 1_800_000_000_000L;
  private static final String SPILL =
      """
      {"type":"map-change","map":"floor","id":"c1","time":1800000000000,"define":{"grid":{"rows":["....",".@@.","...."]}}}
      {"type":"map-change","map":"yard","id":"y1","define":{"grid":{"rows":[".."]}}}
      {"type":"position","agent":"r1","map":"floor","at":{"x":0,"y":0}}
      {"type":"request","agent":"r1","map":"floor","id":"q1","to":{"x":3,"y":0},"follow":true}
      {"type":"request","agent":"r2","map":"yard","id":"q2","time":1800000001000,"from":{"x":0,"y":0},"to":{"x":1,"y":0}}
      {"type":"map-change","map":"floor","id":"c2","time":1800000002000,"edits":[{"op":"BLOCK","name":"spill","area":{"places":[{"x":2,"y":0}]}}]}
      {"type":"map-change","map":"floor","id":"c3","time":1800000003000,"edits":[{"op":"BLOCK","area":{"places":[{"x":2,"y":2}]}}]}
      """;

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void record() throws IOException {
    file = Recordings.record(SPILL, folder.resolve("run.avro"));
  }

  @Test
  void printsWhatPlanPrintsButTheMapStatuses() {
    assertThat(Cli.run("replay", file).json())
        .isEqualTo(answers(Cli.runWithInput(SPILL, "plan", "-")));
  }

  @Test
  void showsOneAgentMapOrSpan() {
    assertThat(costs("--agent", "r2")).containsExactly("1");
    assertThat(costs("--map", "floor")).containsExactly("3", "7", "null");
    assertThat(costs("--from", START + 1_000, "--until", START + 2_000)).containsExactly("1", "7");
    assertThat(costs("--until", "v2")).containsExactly("3", "1");
  }

  @Test
  void verifyNamesAnAlteredAnswerAndItsEntry() throws IOException {
    assertThat(Cli.run("replay", file, "--verify"))
        .isEqualTo(
            new Cli.Result(0, "No difference: 8 answers to 6 entries, byte for byte.\n", ""));

    List<RecordedStep> steps = Recordings.stepsOf(Recordings.parse(SPILL));
    var altered = steps.get(4).getFullPaths().get(0);
    altered.setCost(6.5);
    altered.getPath().get(1).setY(9.0);
    var result = Cli.run("replay", Recordings.write(steps, 0, Planner.REVISION, file), "--verify");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .contains(
            "the FullPath for agent 'r1', request 'q1'",
            "cost: recorded 6.5, replayed 7.0",
            "path[1]: recorded {\"x\":0,\"y\":9}, replayed {\"x\":0,\"y\":1}",
            "map change 'c2' (version 3) closes (2,0) as 'spill'");
  }

  @Test
  void verifyNoticesAnAnswerThatIsMissingOrExtra() throws IOException {
    List<RecordedStep> steps = Recordings.stepsOf(Recordings.parse(SPILL));
    steps.get(1).getNextSteps().add(steps.get(2).getNextSteps().remove(0));
    Recordings.write(steps, 0, Planner.REVISION, file);
    assertThat(Cli.run("replay", file, "--verify").out())
        .contains("the replay does not give the NextStep");
    Recordings.write(steps, 2, Planner.REVISION, file);
    assertThat(Cli.run("replay", file, "--verify").out())
        .contains("the recording lacks the NextStep");
  }

  @Test
  void verifyDoesNotPassASelectionThatHoldsNothing() {
    assertThat(Cli.run("replay", file, "--verify", "--agent", "r2").status()).isZero();
    for (String option : List.of("--agent", "--map")) {
      var result = Cli.run("replay", file, "--verify", option, "typo");
      assertThat(result.status()).isEqualTo(2);
      assertThat(result.err()).contains("nothing to verify");
    }
  }

  @Test
  void aMapThatOnePlannerHasRemovedIsGoneThoughAnotherLags() throws IOException {
    var steps =
        Recordings.stepsOf(
            Recordings.parse(SPILL + "{\"type\":\"map-change\",\"map\":\"yard\",\"remove\":true}"));
    try (var writer =
        new RecordingWriter(
            Files.newOutputStream(file), new RecordingHeader(2, null, null), Planner.REVISION)) {
      writer.write(RecordedStep.newBuilder(steps.get(1)).setPartition(1).build());
      for (RecordedStep step : steps) {
        writer.write(step);
      }
      writer.finish();
    }

    Path map = folder.resolve("map.json");
    assertThat(Cli.run("replay", file, "--map", "yard", "--write-map", map).err())
        .contains("name one map");
    assertThat(Cli.run("replay", file, "--write-map", map).err()).contains("'floor' at version 4");
  }

  @Test
  void anotherRevisionIsNamedFirstAndStillExplains() throws IOException {
    Recordings.write(Recordings.stepsOf(Recordings.parse(SPILL)), 0, Planner.REVISION + 1, file);
    assertThat(Cli.run("replay", file, "--verify").out()).startsWith("The revision differs");
    assertThat(Cli.run("explain", file, "--agent", "r1").out()).contains("cost 7");
  }

  @Test
  void aTruncatedRecordingRunsAsFarAsItIsWhole() throws IOException {
    String whole = Cli.run("replay", file).out();
    byte[] bytes = Files.readAllBytes(file);
    var result = Cli.run("replay", Files.write(file, Arrays.copyOf(bytes, bytes.length - 5)));
    assertThat(result.out()).isEqualTo(whole);
    assertThat(result.err()).contains("stops after entry 6");
    assertThat(result.status()).isEqualTo(2);
  }

  @Test
  void writesTheMapAndATableAsTheyStood() throws IOException {
    Path map = folder.resolve("map.json");
    Path table = folder.resolve("table.csv");
    Path png = folder.resolve("table.png");
    var result =
        Cli.run(
            "replay",
            file,
            "--until",
            "3",
            "--map",
            "floor",
            "--goal",
            "3,0",
            "--write-map",
            map,
            "--write-table",
            table,
            "--png",
            png);
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(Files.readAllLines(table)).contains("0,0,,7", "1,0,,8", "3,0,,0").hasSize(10);
    assertThat(Cli.run("route", map, "--from", "0,0", "--to", "3,0").out())
        .startsWith("OK: cost 7");
    assertThat(ImageIO.read(png.toFile()).getWidth()).as("48 pixels a cell").isGreaterThan(4 * 48);
  }

  @Test
  void whatIfSaysWhichTripsDifferAndByHowMuch() {
    assertThat(Cli.run("replay", file, "--without", "c2", "--until", START + 2_500).out())
        .contains("1 of 2 requests", "1 cheaper, by 4 in all", "cost 7, would be cost 3 (-4)");
    assertThat(Cli.run("replay", file, "--without", "v4").out())
        .contains("1 would have had a route", "UNREACHABLE, would be cost 7");
    assertThat(Cli.run("replay", file, "--without", "c9").err())
        .contains("no accepted map change 'c9'");
  }

  @Test
  void anAgentsSliceHasOnlyItsOwnMapsAndEvents() {
    assertThat(Cli.run("replay", file, "--agent", "r2", "--export", "-").json())
        .extracting(event -> event.get("id").asText())
        .containsExactly("y1", "q2");
    assertThat(Cli.run("replay", file, "--agent", "typo", "--export", "-").err())
        .contains("nothing to export");
  }

  @Test
  void anExportPutsARequestAfterTheVersionThatItWaitedFor() throws IOException {
    Recordings.record(
        """
        {"type":"map-change","map":"refused","remove":true}
        {"type":"request","agent":"a","map":"m","id":"soon","from":{"x":0,"y":0},"to":{"x":1,"y":0},"minMapVersion":2}
        {"type":"request","agent":"b","map":"m","id":"never","from":{"x":0,"y":0},"to":{"x":1,"y":0},"minMapVersion":9}
        {"type":"map-change","map":"m","define":{"grid":{"rows":[".."]}}}
        """,
        file);
    String events = Cli.run("replay", file, "--export", "-").out();
    assertThat(answers(Cli.runWithInput(events, "plan", "-")))
        .filteredOn(answer -> answer.has("path"))
        .extracting(answer -> answer.get("request").asText() + " " + answer.get("status").asText())
        .containsExactly("soon OK", "never EXPIRED");
  }

  @Test
  void aMapTooLargeForOneEntryIsExportedWhole() throws IOException {
    var random = new Random(1);
    List<Double> factors = random.doubles(400 * 400, 1, 9).boxed().toList();
    var grid = new Grid(Collections.nCopies(400, ".".repeat(400)), Moves.OCTILE, factors, null);
    var change =
        MapChange.newBuilder()
            .setMap("m")
            .setId("big")
            .setTime(START)
            .setDefine(MapDefinition.newBuilder().setGrid(grid).build())
            .build();
    List<RecordedStep> steps = Recordings.stepsOf(List.of(change));
    assertThat(steps).hasSizeGreaterThan(1);
    Recordings.write(steps, 0, Planner.REVISION, file);
    assertThat(
            Cli.run("replay", file, "--export", "-").out().equals(EventJson.format(change) + "\n"))
        .isTrue();
  }

  @Test
  void anExportGivesTheRecordedAnswersAgain() throws IOException {
    for (int seed = 0; seed < 3; seed++) {
      var steps = Recordings.stepsOf(new RandomTraffic(seed, 24, 8, START).next(500));
      Recordings.write(steps, 0, Planner.REVISION, file);
      String events = Cli.run("replay", file, "--export", "-").out();
      assertThat(gist(answers(Cli.runWithInput(events, "plan", "-"))))
          .as("seed %d", seed)
          .hasSizeGreaterThan(200)
          .isEqualTo(gist(Cli.run("replay", file).json()));
    }
  }

  @Test
  void aRecordingThatStartsAtACheckpointVerifiesAndExports() throws IOException {
    Recordings.write(Recordings.stepsOf(Recordings.parse(SPILL)), 5, Planner.REVISION, file);
    assertThat(Cli.run("replay", file, "--verify").out()).startsWith("No difference: 2 answers");
    String events = Cli.run("replay", file, "--export", "-").out();
    assertThat(gist(answers(Cli.runWithInput(events, "plan", "-"))))
        .containsSubsequence("full-path r1 q1 OK 7", "full-path r1 q1 UNREACHABLE null");
  }

  private List<String> costs(Object... selection) {
    return Cli.run(ArrayUtils.addAll(new Object[] {"replay", file}, selection)).json().stream()
        .filter(answer -> answer.has("path"))
        .map(answer -> answer.get("cost").asText())
        .toList();
  }

  private static List<JsonNode> answers(Cli.Result result) {
    assertThat(result.status()).as(result.err()).isZero();
    return result.json().stream().filter(event -> !event.has("accepted")).toList();
  }

  /** Each agent's answers in order. At the end of its input, plan also expires what waits. */
  private static List<String> gist(List<JsonNode> answers) {
    return answers.stream()
        .filter(answer -> !answer.get("status").asText().equals("EXPIRED"))
        .sorted(Comparator.comparing(answer -> answer.get("agent").asText()))
        .map(
            answer ->
                String.join(
                    " ",
                    List.of("type", "agent", "request", "status", "cost").stream()
                        .map(field -> answer.path(field).asText())
                        .toList()))
        .toList();
  }
}
