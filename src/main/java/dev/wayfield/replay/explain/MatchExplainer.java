package dev.wayfield.replay.explain;

import static dev.wayfield.events.internal.Descriptions.number;
import static dev.wayfield.events.internal.Descriptions.place;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Floors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.EdgeMatcher;
import dev.wayfield.map.graph.GraphLayout;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Says how a reported place was matched to the map, unless that was trivial. */
final class MatchExplainer {
  private static final int RIVALS_SHOWN = 3;

  /** An edge counts as equally near if it is at most this many times as far. */
  private static final double AS_NEAR = 1.1;

  /** A sentence, and how far the place was from the point that it was matched to. */
  record Explanation(String text, double distance) {}

  private MatchExplainer() {}

  /** Empty if the place names a node, or lies just where it was matched and nowhere else. */
  static Optional<Explanation> explain(LiveMap map, Place reported, Place matched) {
    if (reported.getNode() != null && reported.getNode().equals(matched.getNode())) {
      return Optional.empty();
    }
    Layout layout = map.layout();
    Place onFloor = Floors.orOn(reported, matched.getFloor());
    LocalPlane plane = layout.locations().planeAround(onFloor);
    double distance = plane.distance(Shapes.x(matched), Shapes.y(matched));
    String target = place(matched);
    List<String> rivals = List.of();
    boolean moved;
    if (layout instanceof GraphLayout graph && reported.getNode() == null) {
      moved = distance > 1e-6 * graph.defaultSnap();
      Optional<Snap> point = pointOf(graph, matched, arc -> true);
      if (point.isPresent()) {
        target += point.get().edge() == null ? "" : " on " + describe(graph, point.get());
        rivals = rivals(graph, onFloor, point.get(), distance);
      }
    } else {
      moved = !Objects.equals(matched, asAnswersGiveIt(layout, onFloor));
    }
    if (!moved && rivals.isEmpty()) {
      return Optional.empty();
    }
    String text =
        "%s%s was matched to %s%s.%s"
            .formatted(
                place(reported),
                reported.getHeading() == null ? "" : " heading " + number(reported.getHeading()),
                target,
                Double.isNaN(distance) ? "" : ", " + length(layout, distance) + " off",
                rivals.isEmpty()
                    ? ""
                    : " As near or nearer: "
                        + Descriptions.shortened(rivals, RIVALS_SHOWN, "; ")
                        + ".");
    return Optional.of(new Explanation(text, distance));
  }

  private static @Nullable Place asAnswersGiveIt(Layout layout, Place place) {
    Snap point = layout.locations().snap(place, node -> true);
    return point == null ? null : layout.place(point);
  }

  /** Where a place of an answer lies on a graph. */
  static Optional<Snap> pointOf(GraphLayout graph, Place place, IntPredicate usable) {
    if (place.getNode() != null) {
      return Optional.ofNullable(graph.locations().snap(place, node -> true));
    }
    return graph.matcher().nearest(place, graph.defaultSnap(), usable, usable).stream()
        .map(EdgeMatcher.Match::point)
        .findFirst();
  }

  /** The other edges that were as near, whatever their direction, width and profiles. */
  private static List<String> rivals(
      GraphLayout graph, Place reported, Snap matched, double distance) {
    Place anyHeading = Place.newBuilder(reported).setHeading(null).build();
    return graph.matcher().around(anyHeading, AS_NEAR * distance, arc -> true).stream()
        .filter(other -> !isPartOf(other.point(), matched))
        .map(
            other ->
                describe(graph, other.point()) + ", " + length(graph, other.distance()) + " off")
        .toList();
  }

  /** The ends of an edge are no rivals to it. */
  private static boolean isPartOf(Snap other, Snap matched) {
    EdgePoint edge = matched.edge();
    EdgePoint otherEdge = other.edge();
    if (otherEdge != null) {
      return edge != null && edge.isOnSameEdgeAs(otherEdge);
    }
    return other.node() == matched.node() || (edge != null && other.node() == edge.from());
  }

  private static String describe(GraphLayout graph, Snap point) {
    EdgePoint edge = point.edge();
    if (edge == null) {
      return "the node " + place(graph.place(point));
    }
    return (edge.bothWays() ? "the edge between %s and %s" : "the edge %s > %s")
        .formatted(place(graph.place(edge.from())), place(graph.place(edge.to())));
  }

  private static String length(Layout layout, double length) {
    return number(length) + (layout.isGeographic() ? " m" : "");
  }
}
