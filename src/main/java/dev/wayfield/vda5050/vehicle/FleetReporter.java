package dev.wayfield.vda5050.vehicle;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.internal.Positions;
import org.jspecify.annotations.Nullable;

/** Sends one vehicle's positions, each with a later time than the one before. It is stored. */
final class FleetReporter {
  /** A trip expires after an hour with no position. */
  private static final long REFRESH_MS = 60_000;

  final String agent;
  final String map;
  final String profile;
  private long time;
  private @Nullable SitePoint place;
  private boolean halted;
  private transient long sentAt;

  @JsonCreator
  FleetReporter(
      @JsonProperty("agent") String agent,
      @JsonProperty("map") String map,
      @JsonProperty("profile") String profile) {
    this.agent = agent;
    this.map = map;
    this.profile = profile;
  }

  /** The time of the last position. */
  long time() {
    return time;
  }

  /** Goes on after a time that the fleet has from another source. */
  void skipTo(long later) {
    time = Math.max(time, later);
  }

  /** Whether the last position said that the vehicle has halted. */
  boolean isHalted() {
    return halted;
  }

  long sentAt() {
    return sentAt;
  }

  /** Whether the last position was this one, as far as noise can tell. */
  boolean isAt(SitePoint point, double tolerance) {
    return place != null && place.distance(point) <= tolerance;
  }

  void report(SitePoint at, boolean halts, long now, BridgeOutbox out) {
    time = Math.max(now, time + 1);
    place = at;
    halted = halts;
    sentAt = now;
    AgentPosition position = Positions.of(agent, map, at.toPlace(), time, false);
    position.setCoordinated(true);
    position.setHalted(halts);
    position.setProfile(profile);
    out.events.add(position);
  }

  void repeat(long now, BridgeOutbox out) {
    report(requireNonNull(place), halted, now, out);
  }

  void refresh(long now, BridgeOutbox out) {
    if (now - sentAt >= REFRESH_MS) {
      repeat(now, out);
    }
  }
}
