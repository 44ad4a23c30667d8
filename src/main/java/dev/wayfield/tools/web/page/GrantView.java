package dev.wayfield.tools.web.page;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A member's latest grant as the page gets it. The grant's places are the agent's {@code ahead}.
 *
 * @param steps how many places it may enter
 * @param horizon the corners of where it will probably go after those
 */
record GrantView(
    @JsonIgnore @Nullable String map,
    @JsonIgnore Status status,
    int steps,
    @Nullable String waitingFor,
    List<PlaceView> horizon) {
  private static final int MAX_HORIZON = 32;

  static GrantView of(NextStep grant) {
    List<Place> horizon = grant.getHorizon();
    return new GrantView(
        TextLimits.truncate(grant.getMap()),
        grant.getStatus(),
        grant.getAhead().size(),
        TextLimits.truncate(grant.getWaitingFor()),
        RoutePolylines.corners(horizon.subList(0, Math.min(horizon.size(), MAX_HORIZON))));
  }
}
