package dev.wayfield.replay.explain;

import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.BlockingClosures;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.replay.explain.MapHistory.Closure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the closures that make a goal unreachable, and describes them. */
final class ClosureExplainer {
  private static final int CUTS_SHOWN = 12;

  private final LiveMap map;
  private final RouteRequest request;
  private final List<Closure> closures;

  private ClosureExplainer(LiveMap map, RouteRequest request, List<Closure> closures) {
    this.map = map;
    this.request = request;
    this.closures = closures;
  }

  /**
   * The lines of the explanation; none if there is nothing to add.
   *
   * @param target in a chase, where the target is
   */
  static List<String> forNoRoute(
      MapHistory history, RouteRequest request, @Nullable Place from, @Nullable Place target) {
    String name = request.getMap();
    LiveMap map = name == null ? null : history.map(name);
    if (name == null || map == null || from == null) {
      return List.of();
    }
    return new ClosureExplainer(map, request, history.closures(name, map)).describe(from, target);
  }

  private List<String> describe(Place from, @Nullable Place target) {
    int start = node(from);
    if (start == Layout.OFF_MAP) {
      return List.of();
    }
    if (request.getAvoid() != null) {
      String description = "its own 'avoid' of " + Descriptions.area(request.getAvoid());
      closures.add(
          new Closure(
              description, map.layout().areas().select(request.getAvoid(), Op.BLOCK, false)));
    }
    // An agent may leave a closure that it stands in, so that one is not the cause.
    if (!map.isWall(start)) {
      closures.removeIf(closure -> Arrays.binarySearch(closure.elements(), start) >= 0);
    }
    List<List<Closure>> onGoal =
        closingEdgeOf(request.getChase() != null ? target : request.getTo());
    if (!onGoal.isEmpty()) {
      return describe(onGoal);
    }
    Profile profile = map.layout().profile(request.getRadius());
    for (int[] waypoint : waypoints(target)) {
      List<List<Closure>> ways =
          new BlockingClosures(map, profile, start, waypoint).ways(closures, CUTS_SHOWN);
      if (ways.isEmpty()) {
        String size = request.getRadius() > 0 ? " for an agent of this size" : "";
        return List.of("No closure is to blame: the map itself has no way there" + size + ".");
      }
      if (!ways.get(0).isEmpty()) {
        return describe(ways);
      }
    }
    return List.of();
  }

  private static List<String> describe(List<List<Closure>> ways) {
    List<String> lines = new ArrayList<>();
    lines.add(
        ways.size() == 1
            ? "It is cut off by:"
            : "It is cut off by these, and clearing any one line would let it through:");
    for (List<Closure> way : ways) {
      lines.add(
          way.stream().map(Closure::toString).collect(Collectors.joining("; and ", "- ", "")));
    }
    return lines;
  }

  /** The goal and then the via points, each as the nodes that count as reaching it. */
  private List<int[]> waypoints(@Nullable Place target) {
    List<int[]> waypoints = new ArrayList<>();
    int[] namedGoal = request.getGoal() == null ? null : map.goal(request.getGoal());
    if (namedGoal != null) {
      waypoints.add(namedGoal);
    }
    List<Place> places = new ArrayList<>(request.getVia());
    Place end = request.getChase() != null ? target : request.getTo();
    if (end != null) {
      places.add(0, end);
    }
    places.stream()
        .mapToInt(this::node)
        .filter(node -> node != Layout.OFF_MAP)
        .forEach(node -> waypoints.add(new int[] {node}));
    return waypoints;
  }

  /** If a place lies on an edge with no open direction, the closures of each direction. */
  private List<List<Closure>> closingEdgeOf(@Nullable Place place) {
    EdgePoint edge = place == null ? null : edgeAt(place);
    if (edge == null) {
      return List.of();
    }
    var graph = (GraphLayout) map.layout();
    List<List<Closure>> ways = new ArrayList<>();
    for (EdgePoint way : edge.directions()) {
      for (int arc : graph.arcsBetween(way.from(), way.to()).toArray()) {
        int[] elements = {way.from(), way.to(), graph.nodeCount() + arc};
        ways.add(
            closures.stream()
                .filter(
                    each ->
                        Arrays.stream(elements)
                            .anyMatch(element -> IntSets.contains(each.elements(), element)))
                .toList());
      }
    }
    return ways.contains(List.of()) ? List.of() : ways.stream().distinct().toList();
  }

  private @Nullable EdgePoint edgeAt(Place place) {
    return map.layout() instanceof GraphLayout graph
        ? MatchExplainer.pointOf(graph, place).map(Snap::edge).orElse(null)
        : null;
  }

  /** A place on an edge counts as the node that the edge leads to. */
  private int node(Place place) {
    EdgePoint edge = edgeAt(place);
    if (edge != null) {
      return map.isClosed(edge.to()) ? edge.from() : edge.to();
    }
    Layout layout = map.layout();
    int node = layout.locate(place);
    if (request.getSnap() > 0
        && place.getX() != null
        && (node == Layout.OFF_MAP || map.isClosed(node))) {
      int[] open =
          layout.locations().nearest(place, request.getSnap(), near -> !map.isClosed(near)).nodes();
      return open.length > 0 ? open[0] : node;
    }
    return node;
  }
}
