package dev.wayfield.tools.web.fleet;

import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.replay.playback.LruMap;
import dev.wayfield.tools.mirror.FleetListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The members of all fleets. It forgets none until that leaves. Any thread may call it. */
public final class FleetTracker implements FleetListener {
  /** Only the members that were answered last keep their horizons. */
  private static final int MAX_FORECASTS = 20_000;

  /** The fleets count as out of date once their source is this far behind. */
  private static final long MAX_LAG_MS = 5000;

  /**
   * One fleet as it was last {@linkplain #refresh refreshed}.
   *
   * @param time the moment that it shows, or 0 if the members have not been read yet
   * @param current whether that is the moment that was asked for
   * @param problem why the members cannot be read
   */
  public record Snapshot(
      long time, boolean current, @Nullable String problem, Map<String, MemberMarker> members) {}

  private static final class TrackedFleet {
    final Map<String, TrackedMember> members = new LinkedHashMap<>();
    final LostTime lostTime;

    /** The time of its latest change. */
    long changedAt;

    TrackedFleet(long since) {
      lostTime = new LostTime(since);
    }
  }

  private final Map<String, TrackedFleet> fleets = new HashMap<>();
  private final Map<String, NextStep> forecasts = new LruMap<>(MAX_FORECASTS);

  /** What {@link #refresh} last gave for each agent. */
  private Map<String, MemberMarker> markers = Map.of();

  /** Until then some of the members read so far may have left, so none is shown. */
  private boolean hasReadAll;

  private long knownUntil;
  private @Nullable String problem;

  /** Forgets the members, which are about to be read again. */
  public synchronized void restart() {
    fleets.clear();
    hasReadAll = false;
    knownUntil = 0;
  }

  /** Says that it has been told all that happened before this time. */
  public synchronized void setKnownUntil(long time) {
    hasReadAll = true;
    knownUntil = time;
  }

  public synchronized void setProblem(@Nullable String problem) {
    this.problem = problem;
  }

  @Override
  public synchronized void onMember(StoredMember stored, long time) {
    MemberState state = MemberState.of(stored);
    TrackedFleet fleet = fleets.computeIfAbsent(state.map(), map -> new TrackedFleet(time));
    fleet.changedAt = time;
    TrackedMember member = fleet.members.get(state.name());
    if (member == null) {
      fleet.members.put(state.name(), new TrackedMember(state, knownUntil));
      return;
    }
    if (!Objects.equals(member.state().heldSince(), state.heldSince())) {
      fleet.lostTime.endWait(member.state(), time);
    }
    member.update(state, knownUntil);
  }

  @Override
  public synchronized void onLeft(String map, String agent, long time) {
    TrackedFleet fleet = fleets.get(map);
    TrackedMember member = fleet == null ? null : fleet.members.remove(agent);
    if (fleet == null || member == null) {
      return;
    }
    fleet.lostTime.endWait(member.state(), time);
    if (fleet.members.isEmpty()) {
      fleets.remove(map);
    }
  }

  @Override
  public synchronized void onGap(String map, long time) {
    TrackedFleet fleet = fleets.get(map);
    if (fleet != null) {
      fleet.lostTime.restartAt(time);
    }
  }

  /** Takes an answer for its horizon, which a coordinator does not store. */
  public synchronized void onAnswer(NextStep step) {
    if (step.getGrant()) {
      forecasts.put(step.getAgent(), step);
    }
  }

  /**
   * Where a member will probably go after its grant. The answers are read apart from the members,
   * so the latest may be a little ahead or behind. One that does not join the grant gives nothing.
   */
  public synchronized List<Place> horizonOf(MemberState member) {
    NextStep step = forecasts.get(member.name());
    if (step == null || step.getFrom() == null || !member.map().equals(step.getMap())) {
      return List.of();
    }
    List<Place> way = new ArrayList<>(List.of(step.getFrom()));
    way.addAll(step.getAhead());
    way.addAll(step.getHorizon());
    int end = PlaceKey.indexOf(way, member.grant().get(member.grant().size() - 1));
    return end < 0 ? List.of() : way.subList(end + 1, way.size());
  }

  /**
   * Works out what each member is doing now.
   *
   * @param positionTimes gives the time of the latest position that an agent is known to have sent
   * @param changes takes each marker that differs from the last, or null if its agent has left
   */
  public synchronized void refresh(
      long now,
      ToLongFunction<String> positionTimes,
      BiConsumer<String, @Nullable MemberMarker> changes) {
    if (!hasReadAll) {
      return;
    }
    long time = momentFor(now);
    Map<String, MemberMarker> before = markers;
    Map<String, MemberMarker> after = new HashMap<>(2 * before.size());
    for (TrackedFleet fleet : fleets.values()) {
      fleet.members.forEach(
          (name, member) ->
              after.merge(
                  name, member.refresh(time, fleet.changedAt, positionTimes), FleetTracker::later));
    }
    markers = after;
    before.keySet().stream()
        .filter(name -> !after.containsKey(name))
        .forEach(name -> changes.accept(name, null));
    after.forEach(
        (name, marker) -> {
          if (!marker.equals(before.get(name))) {
            changes.accept(name, marker);
          }
        });
  }

  /** Two planners write a move between maps, so an agent can be in both fleets for a moment. */
  private static MemberMarker later(MemberMarker one, MemberMarker other) {
    return one.member().movedAt() >= other.member().movedAt() ? one : other;
  }

  public synchronized Snapshot snapshot(String map, long now) {
    Map<String, MemberMarker> members = new LinkedHashMap<>();
    TrackedFleet fleet = hasReadAll ? fleets.get(map) : null;
    if (fleet != null) {
      fleet.members.forEach((name, member) -> members.put(name, member.marker()));
    }
    long time = momentFor(now);
    return new Snapshot(time, hasReadAll && time == now, problem, members);
  }

  /** Null if the map has no fleet. */
  public synchronized LostTime.@Nullable Reading lostTime(String map, long now) {
    TrackedFleet fleet = hasReadAll ? fleets.get(map) : null;
    return fleet == null
        ? null
        : fleet.lostTime.read(
            fleet.members.values().stream().map(TrackedMember::state).toList(), momentFor(now));
  }

  /** While nothing can be read, no wait grows and no member stalls. */
  private long momentFor(long now) {
    return now - knownUntil > MAX_LAG_MS ? knownUntil : now;
  }
}
