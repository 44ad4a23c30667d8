package dev.wayfield.routing.path;

import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.Speeds;
import dev.wayfield.map.network.Network;
import org.jspecify.annotations.Nullable;

/**
 * What remains of a route, as answers give it.
 *
 * @param cost the seconds, for an agent that wants the fastest route
 * @param seconds null if a step has no known speed
 */
public record RouteMeasure(double cost, double length, @Nullable Double seconds) {
  /** Measures the rest of a route that has this cost on the agent's network. */
  public static RouteMeasure of(
      Route route, Route.Position from, double cost, Network network, AgentSpec agent) {
    double length = route.sum(from, (leg, offset) -> leg.length(network, offset));
    double topSpeed = network.layout().topSpeed(agent);
    if (agent.fastest()) {
      return new RouteMeasure(cost / topSpeed, length, cost / topSpeed);
    }
    if (topSpeed == Speeds.UNKNOWN) {
      return new RouteMeasure(cost, length, null);
    }
    double delay = route.sum(from, (leg, offset) -> leg.delay(network, offset, agent));
    return new RouteMeasure(
        cost, length, Double.isNaN(delay) ? null : Math.max(0, cost + delay) / topSpeed);
  }

  /** What remains for an agent that has arrived. */
  public RouteMeasure onArrival() {
    return new RouteMeasure(0, 0, seconds == null ? null : 0.0);
  }
}
