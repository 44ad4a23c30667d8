package dev.wayfield.simulation;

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
        || !(request.getRadius() >= 0)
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
    return (request.getAlgorithm().equals("jps") && !isUniformGrid(query.map()))
        || (request.getAvoid() != null && !layout.holds(request.getAvoid()));
  }

  private static boolean isUniformGrid(ReferenceMap map) {
    return map.layout instanceof ReferenceGrid
        && map.layout.links().stream().mapToDouble(map::factor).distinct().count() <= 1;
  }
}
