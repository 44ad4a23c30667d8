package dev.wayfield.web;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.EndReason;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.planner.maps.ChangeAssembler;
import dev.wayfield.replay.MapChanges;
import dev.wayfield.replay.Recording;
import dev.wayfield.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A position in a recording, and the scene there. It shows the answers that were really sent, and
 * plans nothing.
 */
final class Playhead implements AutoCloseable {
  private final Recording recording;
  private final MapChanges changes = new MapChanges();
  private final Atlas atlas = new Atlas();
  private final Fleet fleet = new Fleet();

  /** The latest time at which something happened before {@link #lastStepTime}. */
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
    long start = recording.firstTime();
    var replay = new Replay(recording);
    replay
        .furthestBehind()
        .forEach(
            (map, planner) ->
                atlas.adopt(
                    Objects.requireNonNull(planner.describe(map)),
                    Objects.requireNonNull(planner.map(map)),
                    planner.version(map)));
    replay
        .planners()
        .forEach(planner -> planner.open().forEach(asked -> applyRequest(asked, start)));
    fleet.countFrom(start);
  }

  long lastStepTime() {
    return recording.time();
  }

  Feed.Scene advanceTo(long time) {
    long before = recording.time();
    for (RecordedStep step : recording.stepsUntil(time)) {
      if (recording.time() > before) {
        earlierTime = before;
        before = recording.time();
      }
      apply(step, recording.time());
    }
    RecordedStep upcoming = recording.peek();
    long previous = Math.max(0, recording.time() < time ? recording.time() : earlierTime);
    var steps = new Feed.Steps(previous, upcoming == null ? time : upcoming.getEntry().getTime());
    return new Feed.Scene(time, atlas, fleet, false, null, steps);
  }

  private void apply(RecordedStep step, long time) {
    Object body = step.getEntry().getBody();
    MapChange change = changes.take(step);
    if (change != null) {
      long version = ChangeAssembler.version(step.getEntry());
      // Each planner's journal has its own copy of a change.
      if (version > atlas.version(change.getMap())) {
        atlas.apply(change, version);
      }
    } else if (body instanceof Asked asked) {
      applyRequest(asked, time);
    } else if (body instanceof Moved moved) {
      applyPosition(moved.getPosition(), time);
    } else if (body instanceof TargetMoved moved) {
      applyPosition(moved.getPosition(), time);
    }
    step.getNextSteps().forEach(answer -> fleet.apply(answer, time));
    step.getFullPaths().forEach(answer -> fleet.apply(answer, time));
    if (body instanceof Ended ended && ended.getReason() == EndReason.GONE) {
      // The entry has only a ticket. Its answer, which cancels the trip, names the agent.
      step.getNextSteps().forEach(answer -> applyGone(answer.getAgent(), time));
      step.getFullPaths().forEach(answer -> applyGone(answer.getAgent(), time));
    }
  }

  private void applyRequest(Asked asked, long time) {
    applyPosition(asked.getPosition(), time);
    applyPosition(asked.getTarget(), time);
    fleet.apply(asked.getRequest(), time);
  }

  private void applyGone(String agent, long time) {
    applyPosition(new AgentPosition(agent, null, null, null, true), time);
  }

  private void applyPosition(@Nullable AgentPosition position, long time) {
    if (position != null) {
      fleet.apply(position, time);
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(recording);
  }
}
