package dev.wayfield.simulation;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edge;
import dev.wayfield.events.RouteRequest;
import java.util.List;
import java.util.Objects;

/**
 * A request's agent, with what its profile adds.
 *
 * @param profile null if it has none
 * @param speed infinite if its profile has none
 */
record ReferenceAgent(
    String profile, double radius, double turnCost, double speed, boolean fastest) {
  /** An agent with no profile and no size. */
  static final ReferenceAgent PLAIN = ofSize(0);

  static ReferenceAgent ofSize(double radius) {
    return new ReferenceAgent(null, radius, 0, Double.POSITIVE_INFINITY, false);
  }

  /** A profile that the map does not declare adds nothing. */
  static ReferenceAgent of(RouteRequest request, ReferenceMap map) {
    String name = request.getProfile() == null ? map.defaultProfile : request.getProfile();
    AgentProfile profile =
        map.profiles.containsKey(name) ? map.profiles.get(name) : new AgentProfile();
    return new ReferenceAgent(
        name,
        request.getRadius() > 0 ? request.getRadius() : profile.getRadius(),
        request.getTurnCost() > 0 ? request.getTurnCost() : profile.getTurnCost(),
        Objects.requireNonNullElse(profile.getSpeed(), Double.POSITIVE_INFINITY),
        request.getFastest());
  }

  /** Whether something with these lists applies to it. */
  boolean isAmong(List<String> only, List<String> except) {
    return profile == null
        ? only.isEmpty()
        : (only.isEmpty() || only.contains(profile)) && !except.contains(profile);
  }

  /** Whether an edge is meant for its profile. A grid's steps are meant for all. */
  boolean hasAccessTo(Edge edge) {
    return edge == null || isAmong(edge.getOnly(), edge.getExcept());
  }

  /** Its speed on an edge, or on a grid if that is null. Infinite if none is known. */
  double speedOn(Edge edge) {
    return edge == null || edge.getSpeed() == null ? speed : Math.min(speed, edge.getSpeed());
  }
}
