package dev.wayfield.replay;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.engine.Planner;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.RecordedState;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.RecordingHeader;
import dev.wayfield.replay.playback.Replay;
import dev.wayfield.replay.recording.RecordingWriter;
import dev.wayfield.state.Checkpointer;
import dev.wayfield.state.MemoryStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes recordings with no cluster, from a run of one planner. */
public final class Recordings {
  private Recordings() {}

  public static List<EventRecord> parse(String jsonLines) {
    return jsonLines.lines().map(EventJson::parse).toList();
  }

  public static List<RecordedStep> stepsOf(List<EventRecord> events) {
    List<RecordedStep> steps = new ArrayList<>();
    // Other settings, such as the defaults for a small heap, would add an entry.
    var run = new LocalRun(answer -> {}, new Planner(new MemoryStore()).settings(), entry -> {});
    run.afterEachEntry(
        (entry, answers) -> steps.add(Replay.asRecorded(0, steps.size(), entry, answers)));
    events.forEach(run::accept);
    return steps;
  }

  public static Path record(String jsonLines, Path file) throws IOException {
    return write(stepsOf(parse(jsonLines)), 0, Planner.REVISION, file);
  }

  /** Writes the steps from index {@code first} on, after a checkpoint of those before. */
  public static Path write(List<RecordedStep> steps, int first, int revision, Path file)
      throws IOException {
    var store = new MemoryStore();
    var planner = new Planner(store);
    steps.subList(0, first).forEach(step -> planner.apply(step.getEntry()));
    var checkpointer = new Checkpointer(store, revision, 1);
    checkpointer.beforeEntry(first, steps.get(first).getEntry());
    try (var writer =
        new RecordingWriter(
            Files.newOutputStream(file), new RecordingHeader(1, null, null), revision)) {
      while (checkpointer.hasPiece()) {
        writer.write(new RecordedState(0, checkpointer.nextPiece()));
      }
      for (RecordedStep step : steps.subList(first, steps.size())) {
        writer.write(step);
      }
      writer.finish();
    }
    return file;
  }
}
