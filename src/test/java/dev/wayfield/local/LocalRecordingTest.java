package dev.wayfield.local;

import static dev.wayfield.local.LocalEvents.closure;
import static dev.wayfield.local.LocalEvents.grid;
import static dev.wayfield.local.LocalEvents.onRing;
import static dev.wayfield.local.LocalEvents.request;
import static dev.wayfield.local.LocalPlanner.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.cli.Cli;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.tools.web.page.RecordingFeed;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalRecordingTest {
  private static final long START = 1_800_000_000_000L;

  @TempDir Path folder;

  @Test
  void aWholeRunIsVerifiedExplainedAndViewed() throws IOException {
    Path file = folder.resolve("run.avro");
    try (LocalPlanner planner = LocalPlanner.create()) {
      planner.startRecording(file);
      planner.advanceTo(START);
      planner.loadMap("m", grid("....", ".@@.", "...."));
      planner.follow(request("a", at(0, 0), at(3, 0)).build());
      planner.advance(Duration.ofSeconds(1));
      planner.edit("m", closure("spill", 2, 0).setTtlMs(2000).build());
      planner.advance(Duration.ofSeconds(5));
      planner.route("m", at(0, 2), at(3, 2));
      planner.matrix("m", List.of(at(0, 2)), List.of(at(3, 2)));
    }

    assertThat(Cli.run("replay", file, "--verify").out()).startsWith("No difference: 8 answers");
    assertThat(Cli.run("explain", file, "--agent", "a").out())
        .containsSubsequence("cost 3", "as 'spill' for 2 s", "cost 7", "lifts 'spill'");
    try (var feed = new RecordingFeed(file)) {
      assertThat(feed.timeline().damage()).isNull();
      assertThat(feed.timeline().start()).isEqualTo(START);
      assertThat(feed.timeline().end()).isEqualTo(START + 6000);
      assertThat(feed.timeline().changes()).hasSize(3);
    }
  }

  @Test
  void aRecordingCanStartInTheMiddleOfARunAndAnotherCanFollow() throws IOException {
    LocalPlanner planner = onRing();
    planner.follow(request("a", at(0, 0), at(3, 0)).setCoordinated(true).build());
    planner.follow(request("b", at(0, 2), at(3, 2)).build());
    for (int x = 1; x <= 2; x++) {
      Path file = folder.resolve("part" + x + ".avro");
      planner.poll();
      planner.startRecording(file);
      assertThatThrownBy(() -> planner.startRecording(file))
          .hasMessageContaining("recording already");
      planner.sendPosition("a", "m", at(x, 0));
      planner.sendPosition("b", "m", at(x, 2));
      planner.stopRecording();

      assertThat(Cli.run("replay", file, "--verify").out()).startsWith("No difference");
      assertThat(Cli.run("replay", file).out().lines())
          .isNotEmpty()
          .isEqualTo(planner.poll().all().stream().map(EventJson::format).toList());
    }
  }

  @Test
  void aRecordingOfNothingOpens() throws IOException {
    Path file = folder.resolve("idle.avro");
    try (LocalPlanner planner = onRing()) {
      planner.startRecording(file);
    }
    assertThat(Cli.run("replay", file, "--verify").out()).startsWith("No difference: 0 answers");
  }

  @Test
  void aFileThatCannotBeMadeLeavesThePlannerFreeToRecordElsewhere() throws IOException {
    try (LocalPlanner planner = onRing()) {
      assertThatThrownBy(() -> planner.startRecording(folder.resolve("no/run.avro")))
          .isInstanceOf(IOException.class);
      planner.startRecording(folder.resolve("run.avro"));
    }
  }

  @Test
  void aFullDiskIsReportedWhenTheRecordingStops() throws IOException {
    var disk =
        new FilterOutputStream(OutputStream.nullOutputStream()) {
          boolean full;
          boolean closed;

          @Override
          public void write(int value) throws IOException {
            if (full) {
              throw new IOException("No space left on device");
            }
          }

          @Override
          public void close() {
            closed = true;
          }
        };
    var recording = new LocalRecording(Path.of("run.avro"), disk, List.of());
    disk.full = true;
    for (int time = 0; time < 20_000; time++) {
      recording.write(new JournalEntry((long) time, new Tick()), List.of());
    }
    disk.full = false;

    assertThatThrownBy(recording::close)
        .hasMessage("run.avro: the recording is cut short (No space left on device)");
    assertThat(disk.closed).isTrue();
  }
}
