package dev.wayfield.web;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.EndReason;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.planner.Planner;
import dev.wayfield.replay.MapChanges;
import dev.wayfield.replay.Recording;
import dev.wayfield.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One reading of a recording. It shows the answers that were really sent, and plans nothing. */
final class Playhead implements AutoCloseable {
  private final Recording recording;
  private final MapChanges changes = new MapChanges();
  private final Atlas atlas = new Atlas();
  private final Fleet fleet = new Fleet();

  /** The moment with steps before that of the last step. */
  private long earlierTime = Long.MIN_VALUE;

  static Playhead open(Path file) throws IOException {
    Recording recording = Recording.open(file);
    try {
      return new Playhead(recording);
    } catch (RuntimeException e) {
      recording.close();
      throw e;
    }
  }

  private Playhead(Recording recording) {
    this.recording = recording;
    RecordedStep first = recording.peek();
    long start = first == null ? 0 : first.getEntry().getTime();
    List<Planner> planners = new Replay(recording).planners();
    adoptMaps(planners);
    planners.forEach(planner -> planner.open().forEach(asked -> ask(asked, start)));
    fleet.countFrom(start);
  }

  /** Takes each map from the planner that is furthest behind, whose steps bring the rest. */
  private void adoptMaps(List<Planner> planners) {
    Map<String, Planner> sources = new TreeMap<>();
    for (Planner planner : planners) {
      for (String map : planner.mapNames()) {
        sources.merge(map, planner, (a, b) -> a.version(map) <= b.version(map) ? a : b);
      }
    }
    sources.forEach(
        (map, planner) ->
            atlas.adopt(
                Objects.requireNonNull(planner.describe(map)),
                Objects.requireNonNull(planner.map(map)),
                planner.version(map)));
  }

  long lastStepTime() {
    return recording.time();
  }

  Feed.Scene advanceTo(long time) {
    RecordedStep step = recording.peek();
    for (; step != null && step.getEntry().getTime() <= time; step = recording.peek()) {
      if (step.getEntry().getTime() > recording.time()) {
        earlierTime = recording.time();
      }
      recording.next();
      show(step, recording.time());
    }
    long previous = Math.max(0, recording.time() < time ? recording.time() : earlierTime);
    var steps = new Feed.Steps(previous, step == null ? time : step.getEntry().getTime());
    return new Feed.Scene(time, atlas, fleet, false, null, steps);
  }

  private void show(RecordedStep step, long time) {
    Object body = step.getEntry().getBody();
    MapChange change = changes.take(step);
    if (change != null) {
      atlas.apply(change, MapChanges.version(step.getEntry()));
    } else if (body instanceof Asked asked) {
      ask(asked, time);
    } else if (body instanceof Moved moved) {
      place(moved.getPosition(), time);
    } else if (body instanceof TargetMoved moved) {
      place(moved.getPosition(), time);
    }
    step.getNextSteps().forEach(answer -> fleet.apply(answer, time));
    step.getFullPaths().forEach(answer -> fleet.apply(answer, time));
    if (body instanceof Ended ended && ended.getReason() == EndReason.GONE) {
      // The entry has only a ticket. Its answer, which cancels the trip, names the agent.
      step.getNextSteps().forEach(answer -> leave(answer.getAgent(), time));
      step.getFullPaths().forEach(answer -> leave(answer.getAgent(), time));
    }
  }

  private void ask(Asked asked, long time) {
    place(asked.getPosition(), time);
    place(asked.getTarget(), time);
    fleet.apply(asked.getRequest(), time);
  }

  private void leave(String agent, long time) {
    place(new AgentPosition(agent, null, null, null, true), time);
  }

  private void place(@Nullable AgentPosition position, long time) {
    if (position != null) {
      fleet.apply(position, time);
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(recording);
  }
}
