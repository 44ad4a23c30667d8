package dev.wayfield.engine.router;

import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.path.ReachableNodes;
import dev.wayfield.routing.path.Waypoint;
import dev.wayfield.routing.path.WorkMeter;
import java.util.Arrays;
import java.util.List;

/** The points that a route can get to from some others. */
final class ReachablePoints {
  private final Waypoints waypoints;
  private final WorkMeter meter;
  private final List<Snap> origins;
  final ReachableNodes nodes;

  /** {@code nodes} are those that the origins lead to. */
  ReachablePoints(Waypoints waypoints, WorkMeter meter, List<Snap> origins, ReachableNodes nodes) {
    this.waypoints = waypoints;
    this.meter = meter;
    this.origins = origins;
    this.nodes = nodes;
  }

  boolean includes(Snap point) {
    Network network = waypoints.network();
    Waypoint end = Waypoint.at(network.layout(), List.of(point));
    return Arrays.stream(end.seeds(network).states()).anyMatch(nodes::contains)
        || origins.stream()
            .anyMatch(from -> waypoints.shaper().direct(network, from, end).isPresent());
  }

  /** A via may have several points. A route goes on only from those that it can reach. */
  ReachablePoints past(Waypoint via) {
    List<Snap> reached = via.points().stream().filter(this::includes).toList();
    var onward = new ReachableNodes(waypoints.network(), meter);
    reached.forEach(onward::addSource);
    return new ReachablePoints(waypoints, meter, reached, onward);
  }
}
