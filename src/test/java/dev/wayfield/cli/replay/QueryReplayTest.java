package dev.wayfield.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.cli.Cli;
import dev.wayfield.engine.Planner;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.Recordings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryReplayTest {
  private static final String EVENTS =
      """
      {"type":"map-change","map":"floor","id":"c1","time":1800000000000,"define":{"grid":{"rows":["...."]}}}
      {"type":"query","id":"late","map":"floor","minMapVersion":2,"sources":[{"x":0,"y":0}],"targets":[{"x":1,"y":0},{"x":3,"y":0}]}
      {"type":"query","id":"near","map":"floor","sources":[{"x":0,"y":0},{"x":9,"y":9}],"within":2}
      {"type":"map-change","map":"floor","id":"c2","time":1800000002000,"edits":[{"op":"BLOCK","name":"spill","area":{"places":[{"x":2,"y":0}]}}]}
      """;

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void record() throws IOException {
    file = Recordings.record(EVENTS, folder.resolve("run.avro"));
  }

  @Test
  void aReplayAndAnExportGiveTheSameAnswers() {
    List<JsonNode> planned = answersIn(Cli.runWithInput(EVENTS, "plan", "-"));

    assertThat(planned).hasSize(2);
    assertThat(Cli.run("replay", file).json()).isEqualTo(planned);
    assertThat(
            answersIn(
                Cli.runWithInput(Cli.run("replay", file, "--export", "-").out(), "plan", "-")))
        .isEqualTo(planned);
    assertThat(Cli.run("replay", file, "--agent", "r1").out()).isEmpty();
  }

  @Test
  void aQueryThatIsOpenAtACheckpointIsVerifiedExportedAndExplained() throws IOException {
    List<RecordedStep> steps = Recordings.stepsOf(Recordings.parse(EVENTS));
    Recordings.write(steps, steps.size() - 1, Planner.REVISION, file);

    assertThat(Cli.run("replay", file, "--verify").out()).startsWith("No difference: 1 answer");
    assertThat(Cli.run("replay", file, "--export", "-").out()).contains("\"id\":\"late\"");
    assertThat(Cli.run("explain", file, "--query", "late").out())
        .contains("Before the recording starts", "At map version 2");
  }

  @Test
  void verifyNamesAnAlteredEntry() throws IOException {
    List<RecordedStep> steps = Recordings.stepsOf(Recordings.parse(EVENTS));
    steps.get(steps.size() - 1).getQueryAnswers().get(0).getCosts().get(0).set(1, 3.0);
    var result = Cli.run("replay", Recordings.write(steps, 0, Planner.REVISION, file), "--verify");

    assertThat(result.status()).isOne();
    assertThat(result.out())
        .contains("the answer to query 'late'", "costs[0][1]: recorded 3.0, replayed null");
  }

  @Test
  void explainNamesTheClosureBehindAnEmptyEntry() {
    assertThat(Cli.run("explain", file, "--query", "late").out())
        .contains(
            "A query asks for the costs from (0,0) to (1,0) (3,0) on 'floor' (query 'late'; minMapVersion 2).",
            "there is a cost in 1 of its 2 entries",
            "costs[0][1] has no route from (0,0) to (3,0).",
            "'spill'");
    assertThat(Cli.run("explain", file, "--query", "near").out())
        .contains("its reach has 3 places", "sources[1], (9, 9), is not on the map");
    assertThat(Cli.run("explain", file, "--query", "typo").err()).contains("has no query 'typo'");
    assertThat(Cli.run("explain", file).status()).isEqualTo(2);
  }

  @Test
  void aWhatIfListsTheQueriesThatAChangeAltered() {
    assertThat(Cli.run("replay", file, "--without", "c2").out())
        .contains(
            "Answered otherwise: 1 of 2 queries.",
            "query 'late' at ",
            ": 1 of 2 entries would differ");
  }

  private static List<JsonNode> answersIn(Cli.Result plan) {
    return plan.json().stream()
        .filter(line -> line.get("type").asText().equals("query-answer"))
        .toList();
  }
}
