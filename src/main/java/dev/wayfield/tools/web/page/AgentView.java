package dev.wayfield.tools.web.page;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.wayfield.engine.intake.PositionOrder;
import dev.wayfield.tools.web.fleet.MemberMarker;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the viewer has seen of one agent. */
final class AgentView {
  /** One agent in a frame. It is written as an array to keep frames of large fleets small. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"name", "x", "y", "node", "activity", "detouredAt", "floor", "z"})
  record Row(
      String name,
      @Nullable Double x,
      @Nullable Double y,
      @Nullable String node,
      String activity,
      long detouredAt,
      @Nullable String floor,
      @Nullable Double z) {}

  /**
   * All that the page shows of the selected agent. The destination, the ends and the places are
   * those of its {@linkplain AgentRequests#current current} request.
   *
   * @param reported the place that the latest answer took as its start, before it was matched
   * @param answers those to its trips
   */
  record Detail(
      String name,
      @Nullable String map,
      @Nullable PlaceView at,
      String activity,
      boolean onTrip,
      @Nullable DestinationView destination,
      @Nullable AnswerView latest,
      @Nullable PlaceView reported,
      RequestView.Ends ends,
      List<PlaceView> path,
      List<PlaceView> ahead,
      boolean member,
      @Nullable Long positionTime,
      List<AnswerHistory.Line> answers,
      List<AgentRequests.OneOff> oneOffs) {}

  final String name;
  final AgentRequests requests;

  /** The map and place of its latest position; null if it has only asked for routes, or is gone. */
  @Nullable String map;

  @Nullable PlaceView at;

  /** The floor that its positions last named. Null once one has named just a node. */
  private @Nullable String reportedFloor;

  /** The floor that the service last took it to be on. */
  @Nullable String answeredFloor;

  long positionTime = Long.MIN_VALUE;

  /** False if the position named no time, and so was given that of its record. */
  boolean positionIsTimed;

  PositionOrder order = PositionOrder.IN_ORDER;

  /** Null unless it is known to be a member of a fleet. */
  @Nullable MemberMarker member;

  /** When a map change last caused an answer to it, or 0. */
  long detouredAt;

  /** The tracker's sequence number at this agent's latest event. */
  long sequence;

  long lastSeenAt;

  AgentView(String name, Consumer<RequestView> onForgotten) {
    this.name = name;
    requests = new AgentRequests(onForgotten);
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
    AnswerView latest = requests.latest();
    return map != null || latest == null ? map : latest.map();
  }

  /**
   * What an answer was asked from: a position that is still the latest, or the request's own start.
   */
  @Nullable PlaceView startOf(AnswerView answer, @Nullable DestinationView asked) {
    Long answered = answer.positionTime();
    if (answered == null) {
      return asked == null ? null : asked.from();
    }
    return at != null && (answered == positionTime || !positionIsTimed) ? at.on(floor()) : null;
  }

  String activity() {
    if (member != null) {
      return member.activity().label();
    }
    AnswerView latest = requests.latest();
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
