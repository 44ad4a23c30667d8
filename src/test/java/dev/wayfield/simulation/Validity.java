package dev.wayfield.simulation;

import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Which requests get {@code INVALID}. */
final class Validity {
  private static final Set<String> BY_HUBS = Set.of("hubs", "human");

  private Validity() {}

  /** Whether a request is invalid on any map. */
  static boolean isInvalid(RouteRequest request) {
    long goals =
        Stream.of(request.getTo(), request.getGoal(), request.getChase())
            .filter(Objects::nonNull)
            .count();
    return goals != 1
        || !(request.getRadius() >= 0 && request.getTurnCost() >= 0)
        || request.getAlgorithm().equals(RandomRequests.NO_SUCH_ALGORITHM)
        || (request.getChase() != null && (!request.getVia().isEmpty() || request.getPartial()))
        || (BY_HUBS.contains(request.getAlgorithm())
            && (request.getAvoid() != null || request.getRadius() > 0));
  }

  /** Whether the contract lets the planner refuse a request on the map as it is now. */
  static boolean mayBeUnsupported(RequestSnapshot query) {
    if (query.map() == null) {
      return false;
    }
    RouteRequest request = query.request();
    ReferenceLayout layout = query.map().layout;
    return (request.getAlgorithm().equals("jps") && !isUniformGrid(query.network()))
        || (BY_HUBS.contains(request.getAlgorithm()) && query.network().agent.radius() > 0)
        || (request.getAvoid() != null && !layout.holds(request.getAvoid()));
  }

  /** Whether a request is invalid on its map, which must exist. */
  static boolean isInvalidOnItsMap(RequestSnapshot query) {
    String profile = query.request().getProfile();
    ReferenceNetwork network = query.network();
    return (profile != null && !query.map().profiles.containsKey(profile))
        || (network.agent.turnCost() > 0 && !network.layout.hasCoordinates())
        || (network.agent.fastest() && !network.knowsEverySpeed())
        || lacksFloor(query);
  }

  /** Whether the request, or the agent's position, leaves out a floor that the map needs. */
  private static boolean lacksFloor(RequestSnapshot query) {
    RouteRequest request = query.request();
    Place start =
        query.agent() != null && query.agent().getMap().equals(request.getMap())
            ? query.agent().getAt()
            : null;
    return Stream.concat(Stream.of(start, request.getTo()), request.getVia().stream())
        .filter(Objects::nonNull)
        .anyMatch(query.map().layout::lacksFloor);
  }

  private static boolean isUniformGrid(ReferenceNetwork network) {
    return network.layout.grids().stream().map(grid -> grid.resolution).distinct().count() == 1
        && network.layout.arcs().stream().mapToDouble(network::factor).distinct().count() <= 1;
  }
}
