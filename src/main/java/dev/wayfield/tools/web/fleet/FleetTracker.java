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
import org.jspecify.annotations.Nullable;

/** The members of all fleets. It forgets none until that leaves. Any thread may call it. */
public final class FleetTracker implements FleetListener {
  /** Only the members that were answered last keep their horizons. */
  private static final int MAX_FORECASTS = 20_000;

  /** The fleets count as out of date once their source is this far behind. */
  private static final long MAX_LAG_MS = 5000;

  /** How a member is to be drawn among all agents. */
  public record Marker(MemberState member, MemberActivity activity) {}

  /**
   * One fleet at one moment.
   *
   * @param time that moment, which is earlier than the one asked for unless it is {@code current}
   * @param problem why the members cannot be read
   */
  public record Snapshot(
      long time, boolean current, @Nullable String problem, Map<String, MemberState> members) {}

  private static final class TrackedFleet {
    final Map<String, MemberState> members = new LinkedHashMap<>();
    final LostTime lostTime;

    TrackedFleet(long since) {
      lostTime = new LostTime(since);
    }
  }

  private final Map<String, TrackedFleet> fleets = new HashMap<>();
  private final Map<String, NextStep> forecasts = new LruMap<>(MAX_FORECASTS);

  /** What {@link #publish} last gave for each agent. */
  private final Map<String, Marker> published = new HashMap<>();

  /** All that happened before this time is known. It is 0 until the members have been read. */
  private long knownUntil;

  private @Nullable String problem;

  /** Forgets the members, which are about to be read again. */
  public synchronized void restart() {
    fleets.clear();
    knownUntil = 0;
  }

  public synchronized void setKnownUntil(long time) {
    knownUntil = time;
    problem = null;
  }

  public synchronized void setProblem(String problem) {
    this.problem = problem;
  }

  @Override
  public synchronized void onMember(StoredMember stored, long time) {
    MemberState member = MemberState.of(stored);
    TrackedFleet fleet = fleets.computeIfAbsent(member.map(), map -> new TrackedFleet(time));
    MemberState before = fleet.members.put(member.name(), member);
    if (before != null && !Objects.equals(before.heldSince(), member.heldSince())) {
      endWait(fleet, before, time);
    }
  }

  @Override
  public synchronized void onLeft(String map, String agent, long time) {
    TrackedFleet fleet = fleets.get(map);
    MemberState before = fleet == null ? null : fleet.members.remove(agent);
    if (fleet == null || before == null) {
      return;
    }
    endWait(fleet, before, time);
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

  private static void endWait(TrackedFleet fleet, MemberState member, long time) {
    Long since = member.heldSince();
    if (since != null) {
      fleet.lostTime.add(member.at(), since, time);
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

  /** Gives each agent's marker if that has changed since the last call, or null if it has left. */
  public synchronized void publish(long now, BiConsumer<String, @Nullable Marker> markers) {
    if (knownUntil == 0) {
      return;
    }
    long time = momentFor(now);
    Map<String, MemberState> members = new HashMap<>(2 * published.size());
    for (TrackedFleet fleet : fleets.values()) {
      fleet.members.forEach((name, member) -> members.merge(name, member, FleetTracker::later));
    }
    for (var names = published.keySet().iterator(); names.hasNext(); ) {
      String name = names.next();
      if (!members.containsKey(name)) {
        names.remove();
        markers.accept(name, null);
      }
    }
    members.forEach(
        (name, member) -> {
          var marker = new Marker(member, member.activityAt(time));
          if (!marker.equals(published.put(name, marker))) {
            markers.accept(name, marker);
          }
        });
  }

  /** Two planners write a move between maps, so an agent can be in both fleets for a moment. */
  private static MemberState later(MemberState one, MemberState other) {
    return one.movedAt() >= other.movedAt() ? one : other;
  }

  /** It has no members until all have been read, since some of those read so far may have left. */
  public synchronized Snapshot snapshot(String map, long now) {
    TrackedFleet fleet = knownUntil == 0 ? null : fleets.get(map);
    long time = momentFor(now);
    return new Snapshot(
        time, time == now, problem, fleet == null ? Map.of() : new LinkedHashMap<>(fleet.members));
  }

  /** Null if the map has no fleet. */
  public synchronized LostTime.@Nullable Reading lostTime(String map, long now) {
    TrackedFleet fleet = knownUntil == 0 ? null : fleets.get(map);
    return fleet == null ? null : fleet.lostTime.read(fleet.members.values(), momentFor(now));
  }

  /** While nothing can be read, no wait grows and no member stalls. */
  private long momentFor(long now) {
    return now - knownUntil > MAX_LAG_MS ? knownUntil : now;
  }
}
