package dev.wayfield.tools.web.page;

import dev.wayfield.events.RouteRequest;
import org.jspecify.annotations.Nullable;

/**
 * What a request asks for, as the page gets it.
 *
 * @param from null if it starts at the agent's position
 * @param direct false if it has stops to make or an area to avoid
 */
record DestinationView(
    @Nullable String goal,
    @Nullable String chase,
    @Nullable PlaceView from,
    @Nullable PlaceView to,
    double radius,
    double turnCost,
    @Nullable String profile,
    boolean fastest,
    boolean direct) {
  static DestinationView of(RouteRequest request) {
    return new DestinationView(
        TextLimits.truncate(request.getGoal()),
        TextLimits.truncate(request.getChase()),
        PlaceView.ofNullable(request.getFrom()),
        PlaceView.ofNullable(request.getTo()),
        Double.isFinite(request.getRadius()) ? request.getRadius() : 0,
        Double.isFinite(request.getTurnCost()) ? request.getTurnCost() : 0,
        TextLimits.truncate(request.getProfile()),
        request.getFastest(),
        request.getVia().isEmpty() && request.getAvoid() == null);
  }
}
