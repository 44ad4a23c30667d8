package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.Cli;
import dev.wayfield.engine.Planner;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingFeedTest {
  private static final String EVENTS =
      """
      {"type":"map-change","time":1000,"map":"m","id":"c1","define":{"grid":{"rows":["....","...."]}}}
      {"type":"map-change","time":2000,"map":"m","id":"c2","edits":[{"op":"BLOCK","name":"spill","ttlMs":5000,"area":{"places":[{"x":2,"y":0}]}}]}
      {"type":"map-change","time":2500,"map":"m","id":"c3","edits":[{"op":"GOAL","name":"dock","area":{"places":[{"x":3,"y":0}]}}]}
      {"type":"position","time":3000,"agent":"r1","map":"m","at":{"x":0,"y":0}}
      {"type":"request","time":3000,"agent":"r1","map":"m","id":"q","goal":"dock","follow":true}
      {"type":"map-change","time":5000,"map":"m","id":"c4","edits":[{"op":"LIFT","name":"nothing"}]}
      {"type":"position","time":6000,"agent":"r1","map":"m","at":{"x":1,"y":0}}
      {"type":"position","time":9000,"agent":"r1","gone":true}
      """;

  @TempDir Path folder;

  @Test
  void aMomentLooksTheSameWhateverWasShownBefore() throws IOException {
    Path file = Recordings.record(EVENTS, folder.resolve("run.avro"));
    var random = new Random(1);
    try (var scrubbed = new RecordingFeed(file)) {
      for (int i = 0; i < 30; i++) {
        long at = 500L * random.nextInt(20);
        try (var fresh = new RecordingFeed(file)) {
          assertThat(describe(scrubbed, at)).as("at " + at).isEqualTo(describe(fresh, at));
        }
      }
    }
  }

  @Test
  void aRecordingThatStartsAtACheckpointOpensWithItsMapsTripsAndTimers() throws IOException {
    List<RecordedStep> steps = Recordings.stepsOf(Recordings.parse(EVENTS));
    int first = (int) steps.stream().filter(step -> step.getEntry().getTime() < 5000).count();
    Path file = Recordings.write(steps, first, Planner.REVISION, folder.resolve("window.avro"));
    try (var feed = new RecordingFeed(file)) {
      assertThat(feed.timeline().changes())
          .map(Feed.Mark::text)
          .satisfiesExactly(
              text -> assertThat(text).contains("'c4'"),
              text -> assertThat(text).contains("'expiry:spill'", "lifts 'spill' from ("));
      assertThat(describe(feed, 5000)).startsWith("[dock, spill] [0.0]");
      assertThat(describe(feed, 8000)).startsWith("[dock] [1.0]");
      assertThat(describe(feed, 9000)).startsWith("[dock] []");
    }
  }

  @Test
  void aRecordingThatIsCutShortSaysSo() throws IOException {
    Path file = Recordings.record(EVENTS, folder.resolve("run.avro"));
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 20));
    try (var feed = new RecordingFeed(file)) {
      assertThat(feed.timeline().damage()).contains("it stops");
      assertThat(describe(feed, 8000)).startsWith("[dock] [1.0]");
    }
  }

  @Test
  void marksAreThinnedEvenlyWhenThereAreThousands() throws IOException {
    String lifts =
        IntStream.range(1, 2500)
            .mapToObj(
                i ->
                    "{\"type\":\"map-change\",\"map\":\"m\",\"time\":%d,\"edits\":[{\"op\":\"LIFT\",\"name\":\"x\"}]}\n"
                        .formatted(10_000 + 1000 * i))
            .collect(Collectors.joining());
    try (var feed =
        new RecordingFeed(Recordings.record(EVENTS + lifts, folder.resolve("run.avro")))) {
      List<Feed.Mark> marks = feed.timeline().changes();
      assertThat(marks).hasSizeBetween(300, 1000);
      assertThat(marks.get(marks.size() - 1).time()).isGreaterThan(feed.timeline().end() - 10_000);
    }
  }

  @Test
  void viewRefusesOtherOptionsAndOtherFiles() throws IOException {
    Path file = Files.writeString(folder.resolve("notes.txt"), "hello");
    Cli.Result both = Cli.run("replay", file.toString(), "--view", "--verify");
    assertThat(both.status()).isEqualTo(2);
    assertThat(both.err()).contains("does not go with --verify");
    assertThat(Cli.run("replay", file.toString(), "--view").err()).contains("not a recording");
  }

  /** The overlays, each agent's x, the neighbouring steps and one agent's story. */
  private static String describe(Feed feed, long at) {
    return feed.view(
        at,
        scene ->
            "%s %s %s %s"
                .formatted(
                    scene
                        .mapCache()
                        .<Object>read("m", null, cached -> cached.now().named().keySet()),
                    scene.agents().since("", "m", at).rows().stream()
                        .map(AgentView.Row::x)
                        .toList(),
                    scene.steps(),
                    scene.agents().detail("r1")));
  }
}
