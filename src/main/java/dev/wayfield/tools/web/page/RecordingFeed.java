package dev.wayfield.tools.web.page;

import dev.wayfield.engine.maps.ChangeAssembler;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.replay.playback.RecordedChanges;
import dev.wayfield.replay.recording.Recording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shows any moment of a recording. A recording can only be read forwards, so a few cursors are
 * kept. The nearest cursor before a moment advances to it; if there is none, a new one is opened.
 */
public final class RecordingFeed implements Feed {
  private static final int MAX_PLAYHEADS = 3;

  private final Path file;
  private final Timeline timeline;

  /** Least recently used first. */
  private final Deque<Playhead> playheads = new ArrayDeque<>();

  public RecordingFeed(Path file) throws IOException {
    this.file = file;
    Playhead first = Playhead.open(file);
    playheads.add(first);
    try (Recording recording = Recording.open(file)) {
      timeline = readTimeline(recording, String.valueOf(file.getFileName()), first.mapCache());
    } catch (IOException | RuntimeException e) {
      first.close();
      throw e;
    }
  }

  private static Timeline readTimeline(Recording recording, String name, MapCache atStart) {
    long start =
        Math.max(
            recording.firstTime(), Objects.requireNonNullElse(recording.header().getFrom(), 0L));
    var changes = new RecordedChanges();
    var marks = new ChangeMarks(atStart);
    // Each planner has its own copy of a change.
    Map<String, Long> versions = new HashMap<>();
    for (RecordedStep step : recording.steps()) {
      MapChange change = changes.take(step);
      long version = ChangeAssembler.version(step.getEntry());
      if (change != null && version > versions.getOrDefault(change.getMap(), 0L)) {
        versions.put(change.getMap(), version);
        marks.add(change, version, recording.time(), recording.time() >= start);
      }
    }
    return new Timeline(
        name, start, Math.max(start, recording.time()), marks.marks(), recording.damage());
  }

  @Override
  public synchronized <T extends @Nullable Object> T view(long at, Function<Scene, T> reader) {
    long time = Math.max(timeline.start(), Math.min(at, timeline.end()));
    Playhead playhead =
        playheads.stream()
            .filter(kept -> kept.lastStepTime() <= time)
            .max(Comparator.comparingLong(Playhead::lastStepTime))
            .orElseGet(this::newPlayhead);
    playheads.remove(playhead);
    playheads.addLast(playhead);
    return reader.apply(playhead.advanceTo(time));
  }

  private Playhead newPlayhead() {
    if (playheads.size() == MAX_PLAYHEADS) {
      playheads.removeFirst().close();
    }
    try {
      return Playhead.open(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Timeline timeline() {
    return timeline;
  }

  @Override
  public synchronized void close() {
    playheads.forEach(Playhead::close);
    playheads.clear();
  }
}
