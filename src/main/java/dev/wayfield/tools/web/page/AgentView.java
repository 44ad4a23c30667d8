package dev.wayfield.tools.web.page;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.wayfield.engine.intake.PositionOrder;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.tools.web.fleet.FleetTracker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the viewer has seen of one agent. */
final class AgentView {
  /** One agent in a frame. It is written as an array to keep frames of large fleets small. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"name", "x", "y", "node", "activity", "detouredAt", "floor"})
  record Row(
      String name,
      @Nullable Double x,
      @Nullable Double y,
      @Nullable String node,
      String activity,
      long detouredAt,
      @Nullable String floor) {}

  /** All that the page shows of the selected agent. */
  record Detail(
      String name,
      @Nullable String map,
      @Nullable PlaceView at,
      String activity,
      @Nullable Destination destination,
      List<PlaceView> path,
      List<PlaceView> ahead,
      boolean member,
      @Nullable Long positionTime,
      List<AnswerHistory.Line> answers) {}

  /** The destination of its latest request. */
  record Destination(
      @Nullable String goal,
      @Nullable String chase,
      @Nullable PlaceView to,
      double radius,
      double turnCost,
      @Nullable String profile,
      boolean fastest) {
    static Destination of(RouteRequest request) {
      return new Destination(
          TextLimits.truncate(request.getGoal()),
          TextLimits.truncate(request.getChase()),
          request.getTo() == null ? null : PlaceView.of(request.getTo()),
          Double.isFinite(request.getRadius()) ? request.getRadius() : 0,
          Double.isFinite(request.getTurnCost()) ? request.getTurnCost() : 0,
          TextLimits.truncate(request.getProfile()),
          request.getFastest());
    }
  }

  final String name;
  final AnswerHistory history = new AnswerHistory();

  /** The map and place of its latest position; null if it has only asked for routes, or is gone. */
  @Nullable String map;

  @Nullable PlaceView at;

  /** The floor that its positions last named. Null once one has named just a node. */
  private @Nullable String reportedFloor;

  /** The floor that the service last took it to be on. */
  @Nullable String answeredFloor;

  long positionTime = Long.MIN_VALUE;
  PositionOrder order = PositionOrder.IN_ORDER;
  @Nullable Destination destination;

  /** Null unless it is known to be a member of a fleet. */
  FleetTracker.@Nullable Marker member;

  /** When a map change last caused an answer to it, or 0. */
  long detouredAt;

  /** The fleet's sequence number at this agent's latest event. */
  long sequence;

  long lastSeenAt;

  AgentView(String name) {
    this.name = name;
  }

  /** A position with no floor stays on that of the one before. */
  void moveTo(@Nullable String newMap, @Nullable PlaceView place) {
    if (map != null && !map.equals(newMap)) {
      reportedFloor = null;
      answeredFloor = null;
    }

    if (place != null && (place.floor() != null || place.node() != null)) {
      reportedFloor = place.floor();
    }
    map = newMap;
    at = place;
  }

  @Nullable String floor() {
    return reportedFloor == null ? answeredFloor : reportedFloor;
  }

  /** The map that it stands on, or else the one that it last asked about. */
  @Nullable String knownMap() {
    AnswerView latest = history.latest();
    return map != null || latest == null ? map : latest.map();
  }

  String activity() {
    if (member != null) {
      return member.activity().label();
    }
    AnswerView latest = history.latest();
    if (latest == null) {
      return "idle";
    }
    return switch (latest.status()) {
      case OK -> "moving";
      case HELD -> "held";
      case ARRIVED, WAITING, CANCELLED, EXPIRED -> "idle";
      default -> "stuck";
    };
  }
}
