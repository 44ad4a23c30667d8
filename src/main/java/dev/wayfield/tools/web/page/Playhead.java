package dev.wayfield.tools.web.page;

import dev.wayfield.engine.maps.ChangeAssembler;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.EndReason;
import dev.wayfield.events.internal.Ended;
import dev.wayfield.events.internal.HandedOver;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.events.internal.Reported;
import dev.wayfield.events.internal.TargetMoved;
import dev.wayfield.replay.playback.LruMap;
import dev.wayfield.replay.playback.RecordedAnswer;
import dev.wayfield.replay.playback.RecordedChanges;
import dev.wayfield.replay.playback.Replay;
import dev.wayfield.replay.recording.Recording;
import dev.wayfield.tools.web.fleet.FleetTracker;
import dev.wayfield.tools.web.fleet.RecordedFleets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A position in a recording, and the scene there. It shows the answers that were really sent, and
 * plans nothing.
 */
final class Playhead implements AutoCloseable {
  private final Recording recording;
  private final RecordedChanges changes = new RecordedChanges();
  private final MapCache mapCache = new MapCache();
  private final AgentTracker agents = new AgentTracker();
  private final FleetTracker fleets = new FleetTracker();
  private final RecordedFleets members;
  private final Map<String, Long> tripTickets = new LruMap<>(AgentTracker.MAX_AGENTS);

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
                mapCache.adopt(
                    Objects.requireNonNull(planner.describe(map)),
                    Objects.requireNonNull(planner.views(map)),
                    planner.version(map)));
    List<Asked> open =
        replay.planners().stream().flatMap(planner -> planner.open().stream()).toList();
    open.forEach(asked -> applyRequest(asked, start));
    members = new RecordedFleets(recording, open, fleets);
    agents.countFrom(start);
  }

  MapCache mapCache() {
    return mapCache;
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
    fleets.setKnownUntil(time);
    agents.followMembers(fleets, time);
    return new Feed.Scene(time, mapCache, agents, fleets, false, null, steps);
  }

  private void apply(RecordedStep step, long time) {
    members.apply(step, time);
    Object body = step.getEntry().getBody();
    MapChange change = changes.take(step);
    if (change != null) {
      long version = ChangeAssembler.version(step.getEntry());
      // Each planner's journal has its own copy of a change.
      if (version > mapCache.version(change.getMap())) {
        mapCache.apply(change, version, time);
      }
    } else if (body instanceof Asked asked) {
      applyRequest(asked, time);
    } else if (body instanceof Moved moved) {
      applyPosition(moved.getPosition(), time);
    } else if (body instanceof Reported reported) {
      applyPosition(reported.getPosition(), time);
    } else if (body instanceof HandedOver handed) {
      agents.apply(handed.getAsked().getRequest(), time);
    } else if (body instanceof Ended ended && ended.getReason() == EndReason.CANCELLED) {
      applyCancel(ended, step, time);
    } else if (body instanceof TargetMoved moved) {
      applyPosition(moved.getPosition(), time);
    }
    step.getNextSteps().forEach(answer -> agents.apply(answer, time));
    step.getFullPaths().forEach(answer -> agents.apply(answer, time));
    if (body instanceof Ended ended
        && ended.getReason() == EndReason.GONE
        && ended.getFleet() == null) {
      // The entry has only a ticket. Its answer, which cancels the trip, names the agent.
      // A member has left by an entry of its own, and the answers here may be to others.
      step.getNextSteps().forEach(answer -> applyGone(answer.getAgent(), time));
      step.getFullPaths().forEach(answer -> applyGone(answer.getAgent(), time));
    }
  }

  private void applyRequest(Asked asked, long time) {
    applyPosition(asked.getPosition(), time);
    applyPosition(asked.getTarget(), time);
    if (asked.getRequest().getFollow()) {
      tripTickets.put(asked.getRequest().getAgent(), asked.getTicket());
    }
    agents.apply(asked.getRequest(), time);
  }

  /** The entry has only a ticket, so its answer names the agent. */
  private void applyCancel(Ended ended, RecordedStep step, long time) {
    for (RecordedAnswer answer : RecordedAnswer.of(step)) {
      Long latest = tripTickets.get(answer.agent());
      // A newer trip on another planner may have been asked for already.
      if (answer.status() == Status.CANCELLED && (latest == null || latest == ended.getTicket())) {
        agents.apply(
            RouteRequest.newBuilder().setAgent(answer.agent()).setCancel(true).build(), time);
      }
    }
  }

  private void applyGone(String agent, long time) {
    applyPosition(Positions.of(agent, null, null, null, true), time);
  }

  private void applyPosition(@Nullable AgentPosition position, long time) {
    if (position != null) {
      agents.apply(position, time);
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(recording);
  }
}
