package dev.wayfield.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.Cli;
import dev.wayfield.engine.Planner;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.Recordings;
import dev.wayfield.replay.playback.EventDescriptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the tools make of a recorded fleet. In a corridor, no planner has a choice. */
class FleetReplayTest {
  private static final String QUEUE =
      """
      {"type":"map-change","map":"m","time":1800000000000,"define":{"grid":{"rows":["........"],"moves":"FOUR"}}}
      {"type":"position","agent":"c","map":"m","at":{"x":2,"y":0},"coordinated":true,"halted":true}
      {"type":"position","agent":"b","map":"m","at":{"x":1,"y":0},"coordinated":true}
      {"type":"request","agent":"b","map":"m","id":"tb","to":{"x":7,"y":0},"follow":true}
      {"type":"request","agent":"a","map":"m","id":"ta","from":{"x":0,"y":0},"to":{"x":2,"y":0},"follow":true}
      {"type":"position","agent":"a","map":"m","at":{"x":0,"y":0},"coordinated":true,"time":1800000000100}
      {"type":"position","agent":"c","gone":true,"time":1800000000400}
      {"type":"position","agent":"b","map":"m","at":{"x":2,"y":0},"time":1800000000600}
      {"type":"map-change","map":"m","id":"mop","time":1800000000700,"edits":[{"op":"BLOCK","name":"spill","area":{"places":[{"x":3,"y":0}]}}]}
      {"type":"position","agent":"b","map":"m","at":{"x":2,"y":0},"halted":true,"time":1800000000800}
      {"type":"position","agent":"a","map":"m","at":{"x":1,"y":0},"time":1800000000900}
      {"type":"map-change","map":"m","time":1800000001200,"edits":[{"op":"ZONE","name":"end","capacity":1,"area":{"places":[{"x":7,"y":0}]}}]}
      """;

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void record() throws IOException {
    file = Recordings.record(QUEUE, folder.resolve("run.avro"));
  }

  @Test
  void explainTellsWhoWaitedForWhomWhereAndForHowLong() {
    assertThat(explain("a"))
        .containsSubsequence(
            "'a' joins the fleet of 'm' at (0,0).",
            "Its trip is coordinated from here on.",
            "It waited ",
            " s at (0,0) for 'b' at (1,0), which waited for 'c' at (2,0), which had halted",
            "It has so far waited 0.3 s at (1,0) for 'b' at (2,0), which had halted",
            "Up to here it has waited 0.8 s in all, and longest for 'b': 0.8 s.")
        .doesNotContain("HELD", "off its route");
    assertThat(explain("b"))
        .containsSubsequence(
            "It waited 0.4 s at (1,0) for 'c'",
            "'a' waited ",
            " at (0,0) for it",
            "Its grant is cut before (3,0).",
            "'mop'",
            "It halts at (2,0).");
    assertThat(explain("c"))
        .containsSubsequence(
            "at (2,0), halted.", "It leaves the fleet of 'm'.", "'b' waited 0.4 s at (1,0) for it");
  }

  @Test
  void explainAtATimeTellsOfTheWaitThatWasGoingOn() {
    assertThat(Cli.run("explain", file, "--agent", "b", "--at", 1800000000250L).out())
        .contains("It has so far waited 0.25 s at (1,0) for 'c' at (2,0), which had halted");
  }

  @Test
  void verifiesFromEveryCheckpoint() throws IOException {
    List<RecordedStep> steps = Recordings.stepsOf(Recordings.parse(QUEUE));
    assertThat(steps)
        .map(step -> EventDescriptions.entry(step.getEntry()))
        .contains(
            "the member 'b' is at (2,0), halted",
            "'c' leaves the fleet of 'm'",
            "a trip is given up to the planner of the fleet of 'm'")
        .anyMatch(text -> text.startsWith("'a' brings into its fleet a trip"))
        .anyMatch(text -> text.contains("lets at most 1 member into (7,0)"));
    for (int first = 0; first < steps.size() - 3; first++) {
      Recordings.write(steps, first, Planner.REVISION, file);
      assertThat(Cli.run("replay", file, "--verify").out()).startsWith("No difference");
    }
  }

  @Test
  void aMembersExportHasItsWholeFleetAndGivesTheSameGrants() {
    String events = Cli.run("replay", file, "--agent", "a", "--export", "-").out();

    assertThat(grants(Cli.runWithInput(events, "plan", "-")))
        .hasSizeGreaterThan(8)
        .isEqualTo(grants(Cli.run("replay", file)));
  }

  @Test
  void anExportFromTheMiddleStartsWithEveryMemberAsItStood() {
    String events = Cli.run("replay", file, "--from", 1800000000200L, "--export", "-").out();

    assertThat(grants(Cli.runWithInput(events, "plan", "-")))
        .containsSubsequence("b HELD c 0", "b OK  1")
        .contains("a HELD b 0");
  }

  @Test
  void whatIfComparesRoutesAndNotWaits() {
    assertThat(Cli.run("replay", file, "--without", "mop").out())
        .contains("Answered otherwise: 1 of 2 requests.", "UNREACHABLE, would be cost 5");
  }

  private String explain(String agent) {
    Cli.Result result = Cli.run("explain", file, "--agent", agent);
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }

  /** Each agent's, in order. */
  private static List<String> grants(Cli.Result result) {
    return result.json().stream()
        .filter(answer -> answer.path("grant").asBoolean())
        .sorted(Comparator.comparing(answer -> answer.get("agent").asText()))
        .map(
            grant ->
                String.join(
                    " ",
                    grant.get("agent").asText(),
                    grant.get("status").asText(),
                    grant.path("waitingFor").asText(""),
                    "" + grant.path("ahead").size()))
        .toList();
  }
}
