package dev.wayfield.map.graph;

import dev.wayfield.events.Place;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.LocalPlane.Direction;
import dev.wayfield.map.LocalPlane.Projection;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Snap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Matches coordinates to the nearest points of a graph's edges. A place with a heading is matched
 * only to directions within 90 degrees of it. Threads may share it.
 */
public final class EdgeMatcher {
  /** A point of the graph, and how far it is from the place that was matched to it. */
  public record Match(Snap point, double distance) {}

  /** A match before its point is worked out. {@code from} is the lower node. */
  private record Foot(int from, int to, double fraction, double distance) {}

  private static final Comparator<Foot> NEAREST_FIRST =
      Comparator.comparingDouble(Foot::distance)
          .thenComparingInt(Foot::from)
          .thenComparingInt(Foot::to);

  private final GraphLayout graph;
  private final GraphPoints points;
  private final Adjacency arcs;
  private final double typicalLength;

  EdgeMatcher(GraphLayout graph, GraphPoints points, double meanEdgeLength) {
    this.graph = graph;
    this.points = points;
    this.arcs = graph.arcs();
    this.typicalLength = meanEdgeLength > 0 ? meanEdgeLength : 1;
  }

  /**
   * The points that tie for being nearest, if they are {@code within} that distance.
   *
   * @param usable the arcs that the agent may use, which give a point its directions
   * @param accept those of them that may be matched
   */
  public List<Match> nearest(Place place, double within, IntPredicate usable, IntPredicate accept) {
    if (!points.isPoint(Shapes.x(place), Shapes.y(place))) {
      return List.of();
    }
    List<Foot> feet = new ArrayList<>();
    for (double radius = typicalLength / 4; ; radius *= 4) {
      feet.clear();
      boolean sawAll = collect(place, Math.min(radius, within), accept, feet);
      double least =
          feet.stream().mapToDouble(Foot::distance).min().orElse(Double.POSITIVE_INFINITY);
      if (sawAll || Math.min(least, within) <= radius) {
        feet.removeIf(foot -> foot.distance > padded(least));
        return matches(place, feet, within, usable);
      }
    }
  }

  /** The nearest point of each usable edge {@code within} a distance, nearest first. */
  public List<Match> around(Place place, double within, IntPredicate usable) {
    List<Foot> feet = new ArrayList<>();
    if (points.isPoint(Shapes.x(place), Shapes.y(place))) {
      collect(place, within, usable, feet);
    }
    return matches(place, feet, within, usable);
  }

  /** A point of an edge as a place is matched to it: with the directions that the place allows. */
  public Snap matchTo(Snap point, Place place, IntPredicate usable) {
    EdgePoint edge = point.edge();
    if (edge == null) {
      return point;
    }
    int from = edge.from();
    int to = edge.to();
    boolean forwards = arcs.anyArc(from, to, usable);
    boolean backwards = arcs.anyArc(to, from, usable);
    if (forwards && backwards && place.getHeading() != null) {
      LocalPlane plane = graph.locations().planeAround(place);
      Direction heading = plane.direction(place.getHeading());
      Projection line = project(plane, from, to);
      forwards = heading.admits(line.dx(), line.dy());
      backwards = heading.admits(-line.dx(), -line.dy());
    }
    boolean reverse = backwards && (!forwards || to < from);
    boolean bothWays = forwards && backwards;
    return new Snap(
        reverse
            ? new EdgePoint(to, from, 1 - edge.fraction(), bothWays)
            : new EdgePoint(from, to, edge.fraction(), bothWays),
        asGiven(point.x(), Shapes.x(place), graph.x(to) - graph.x(from)),
        asGiven(point.y(), Shapes.y(place), graph.y(to) - graph.y(from)));
  }

  /** Whether a place's heading allows the way from the edge's first node to its second. */
  public boolean agrees(EdgePoint edge, Place place) {
    if (place.getHeading() == null) {
      return true;
    }
    LocalPlane plane = graph.locations().planeAround(place);
    Projection line = project(plane, edge.from(), edge.to());
    return plane.direction(place.getHeading()).admits(line.dx(), line.dy());
  }

  /** Keeps a coordinate of the place that differs only by rounding, so that answers repeat it. */
  private double asGiven(double matched, double given, double extent) {
    double shortWay = graph.isGeographic() ? LocalPlane.wrap(extent) : extent;
    return Math.abs(matched - given) <= Layout.TIE * Math.abs(shortWay) ? given : matched;
  }

  /**
   * Adds a foot for each accepted arc in the window. Returns whether that holds the whole graph.
   */
  private boolean collect(Place place, double radius, IntPredicate accept, List<Foot> feet) {
    LocalPlane plane = graph.planeAround(Shapes.x(place), Shapes.y(place));
    Direction heading = plane.direction(place.getHeading());
    return GraphIndex.of(graph)
        .forEachAround(
            plane.window(padded(radius) * (graph.isGeographic() ? 1.05 : 1)),
            element -> {
              int arc = element - graph.nodeCount();
              if (arc < 0) {
                collectNode(element, place.getFloor(), plane, accept, feet);
              } else if (isOnFloor(arcs.tail(arc), arcs.head(arc), place.getFloor())
                  && accept.test(arc)) {
                int from = Math.min(arcs.tail(arc), arcs.head(arc));
                int to = Math.max(arcs.tail(arc), arcs.head(arc));
                Projection foot = project(plane, from, to);
                int sign = from == arcs.tail(arc) ? 1 : -1;
                if (heading.admits(sign * foot.dx(), sign * foot.dy())) {
                  feet.add(new Foot(from, to, foot.fraction(), foot.distance()));
                }
              }
            });
  }

  private boolean isOnFloor(int from, int to, @Nullable String floor) {
    return graph.isOn(from, floor) && graph.isOn(to, floor);
  }

  /** Of an edge to another floor, or to a node with no coordinates, only this end is matched. */
  private void collectNode(
      int node, @Nullable String floor, LocalPlane plane, IntPredicate accept, List<Foot> feet) {
    for (Adjacency.Index index : List.of(arcs.leaving(), arcs.entering())) {
      for (int slot = index.firstSlot(node); slot < index.firstSlot(node + 1); slot++) {
        int farEnd = index.farEnd(slot);
        if (!(points.isPlaced(farEnd) && graph.isSameFloor(node, farEnd))
            && graph.isOn(node, floor)
            && accept.test(index.arc(slot))) {
          feet.add(new Foot(node, node, 0, plane.distance(graph.x(node), graph.y(node))));
        }
      }
    }
  }

  private List<Match> matches(Place place, List<Foot> feet, double within, IntPredicate usable) {
    feet.sort(NEAREST_FIRST);
    Map<Snap, Match> distinct = new LinkedHashMap<>();
    for (Foot foot : feet) {
      Snap point = graph.pointBetween(foot.from, foot.to, EdgePoint.round(foot.fraction));
      // The local plane is accurate only near its origin.
      double distance =
          graph.isGeographic() && foot.distance > graph.defaultSnap()
              ? points.distance(Shapes.x(place), Shapes.y(place), point.x(), point.y())
              : foot.distance;
      if (distance <= padded(within)) {
        distinct.computeIfAbsent(matchTo(point, place, usable), snap -> new Match(snap, distance));
      }
    }
    return List.copyOf(distinct.values());
  }

  private Projection project(LocalPlane plane, int from, int to) {
    return plane.project(graph.x(from), graph.y(from), graph.x(to), graph.y(to));
  }

  /** Allows for rounding, also where the distance is 0. */
  private double padded(double distance) {
    return distance + Layout.TIE * (distance + typicalLength);
  }
}
