package dev.wayfield.engine.intake;

import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.IntakeAgent;
import dev.wayfield.events.internal.IntakeTicket;
import dev.wayfield.events.internal.RecordCopies;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Says which fleet an agent belongs to. */
final class Memberships {
  private Memberships() {}

  /** The map whose fleet an agent is in after a position, if any. */
  static @Nullable String after(IntakeAgent agent, AgentPosition position) {
    String map = position.getMap();
    IntakeTicket trip = agent.getTrip();
    boolean belongs =
        position.getCoordinated()
            || Objects.equals(map, agent.getFleet())
            || (trip != null && Objects.equals(map, trip.getFleet()));
    return belongs && !position.getGone() ? map : null;
  }

  /** The same after a request. Only a position takes a member out of its fleet. */
  static @Nullable String after(IntakeAgent agent, RouteRequest request) {
    if (agent.getFleet() != null || !isCoordinated(agent, request)) {
      return agent.getFleet();
    }
    AgentPosition position = agent.getPosition();
    boolean isThere =
        request.getFrom() != null
            || position == null
            || Objects.equals(position.getMap(), request.getMap());
    return isThere ? request.getMap() : null;
  }

  /** False too for a request with no usable map, which the planner will refuse. */
  static boolean isCoordinated(IntakeAgent agent, RouteRequest request) {
    String map = request.getMap();
    return request.getFollow()
        && !request.getCancel()
        && (request.getCoordinated() || agent.getFleet() != null)
        && !StringUtils.isEmpty(map)
        && !Limits.isTooLong(map);
  }

  /** A member's trip, as its fleet's planner is to get it. */
  static RouteRequest coordinated(IntakeAgent agent, RouteRequest request) {
    RouteRequest copy = RecordCopies.shallowCopy(request, new RouteRequest());
    copy.setCoordinated(true);
    copy.setProfile(request.getProfile() == null ? agent.getProfile() : request.getProfile());
    if (!Objects.equals(request.getMap(), agent.getFleet())) {
      copy.setFrom(null);
    }
    return copy;
  }
}
