package dev.wayfield.simulation;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.RouteRequest;
import java.util.List;

/**
 * A request's agent, with what its profile adds.
 *
 * @param profile null if it has none
 */
record ReferenceAgent(String profile, double radius) {
  /** An agent with no profile and no size. */
  static final ReferenceAgent PLAIN = new ReferenceAgent(null, 0);

  /** A profile that the map does not declare adds nothing. */
  static ReferenceAgent of(RouteRequest request, ReferenceMap map) {
    String name = request.getProfile() == null ? map.defaultProfile : request.getProfile();
    AgentProfile profile =
        map.profiles.getOrDefault(name, AgentProfile.newBuilder().setName("").build());
    return new ReferenceAgent(
        name, request.getRadius() > 0 ? request.getRadius() : profile.getRadius());
  }

  /** Whether something with these lists applies to it. */
  boolean isAmong(List<String> only, List<String> except) {
    return profile == null
        ? only.isEmpty()
        : (only.isEmpty() || only.contains(profile)) && !except.contains(profile);
  }
}
