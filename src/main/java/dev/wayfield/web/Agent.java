package dev.wayfield.web;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.wayfield.events.RouteRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the viewer has seen of one agent. */
final class Agent {
  /** What a frame says of each agent. It is an array, since there are thousands. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  @JsonPropertyOrder({"name", "x", "y", "node", "mood", "detouredAt"})
  record Row(
      String name,
      @Nullable Double x,
      @Nullable Double y,
      @Nullable String node,
      String mood,
      long detouredAt) {}

  /** All that the page shows of the selected agent. */
  record Detail(
      String name,
      @Nullable String map,
      @Nullable Position at,
      String mood,
      @Nullable Wish wish,
      List<Position> path,
      List<Position> ahead,
      List<History.Line> answers) {}

  /** Where it last asked to go. */
  record Wish(@Nullable String goal, @Nullable String chase, @Nullable Position to, double radius) {
    static Wish of(RouteRequest request) {
      return new Wish(
          Names.cut(request.getGoal()),
          Names.cut(request.getChase()),
          request.getTo() == null ? null : Position.of(request.getTo()),
          Double.isFinite(request.getRadius()) ? request.getRadius() : 0);
    }
  }

  final String name;
  final History history = new History();

  /** The map and place of its latest position; null if it has only asked for routes, or is gone. */
  @Nullable String map;

  @Nullable Position at;
  long positionTime = Long.MIN_VALUE;
  @Nullable Wish wish;

  /** When a map change last gave it an answer, or 0. */
  long detouredAt;

  /** The fleet's count of events when this agent last had one. */
  long stamp;

  long heardAt;

  Agent(String name) {
    this.name = name;
  }

  /** The map that it stands on, or else the one that it last asked about. */
  @Nullable String knownMap() {
    Answer latest = history.latest();
    return map != null || latest == null ? map : latest.map();
  }

  String mood() {
    Answer latest = history.latest();
    if (latest == null) {
      return "idle";
    }
    return switch (latest.status()) {
      case OK -> "moving";
      case ARRIVED, WAITING, CANCELLED, EXPIRED -> "idle";
      default -> "stuck";
    };
  }
}
