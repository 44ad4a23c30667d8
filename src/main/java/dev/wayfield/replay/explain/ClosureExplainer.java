package dev.wayfield.replay.explain;

import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.IntSets;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.BlockingClosures;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.replay.explain.MapHistory.Closure;
import dev.wayfield.routing.search.mesh.MeshRouter;
import dev.wayfield.routing.search.mesh.MeshTarget;
import dev.wayfield.routing.search.mesh.PortalRouter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the closures that make a goal unreachable, and describes them. */
final class ClosureExplainer {
  private static final int CUTS_SHOWN = 12;

  /** The nodes that count as reaching a goal or via, and the exact point in them if it has one. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Stop(int[] nodes, @Nullable Snap point) {}

  private final LiveMap map;
  private final RouteRequest request;
  private final AgentSpec agent;
  private final Profile profile;
  private final List<Closure> closures;

  private ClosureExplainer(
      LiveMap map, RouteRequest request, AgentSpec agent, List<Closure> closures) {
    this.agent = agent;
    this.profile = map.layout().profile(agent);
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
    LiveMap map = name == null ? null : history.map(name, request.getProfile());
    if (name == null
        || map == null
        || from == null
        || !map.profiles().serves(request.getProfile())) {
      return List.of();
    }
    LiveMap cut = map.cutFor(Profile.POINT, request.getAvoid());
    AgentSpec agent = map.profiles().agent(request.getProfile(), request.getRadius());
    return new ClosureExplainer(cut, request, agent, history.closures(name, cut, agent.profile()))
        .describe(from, target);
  }

  private List<String> describe(Place from, @Nullable Place target) {
    Snap start = snap(from);
    if (start == null) {
      return List.of();
    }
    if (request.getAvoid() != null) {
      String description = "its own 'avoid' of " + Descriptions.area(request.getAvoid());
      closures.add(new Closure(description, map.elementsIn(request.getAvoid())));
    }
    // An agent may leave a closure that it stands in, so that one is not the cause.
    if (!map.isWall(start.node())) {
      closures.removeIf(
          closure ->
              closure.overlay() == null
                  && Arrays.binarySearch(closure.elements(), start.node()) >= 0);
    }
    List<List<Closure>> onGoal =
        closingEdgeOf(request.getChase() != null ? target : request.getTo());
    if (!onGoal.isEmpty()) {
      return describe(onGoal);
    }

    for (Stop stop : waypoints(target)) {
      List<List<Closure>> ways =
          new BlockingClosures(
                  map, profile, start, stop.nodes(), stop.point(), ClosureExplainer::acrossMesh)
              .ways(closures, CUTS_SHOWN);
      if (ways.isEmpty()) {
        return List.of("No closure is to blame: the map itself has no way there" + forWhom() + ".");
      }
      if (!ways.get(0).isEmpty()) {
        return describe(ways);
      }
    }
    return List.of();
  }

  private String forWhom() {
    if (agent.profile() == null) {
      return agent.radius() > 0 ? " for an agent of this size" : "";
    }
    String size =
        agent.radius() > 0 ? " at a radius of " + Descriptions.number(agent.radius()) : "";
    return " for the profile " + Descriptions.name(agent.profile()) + size;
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

  /** The goal and then the via points. */
  private List<Stop> waypoints(@Nullable Place target) {
    List<Stop> waypoints = new ArrayList<>();
    int[] namedGoal = request.getGoal() == null ? null : map.goal(request.getGoal());
    if (namedGoal != null) {
      waypoints.add(new Stop(namedGoal, null));
    }
    List<Place> places = new ArrayList<>(request.getVia());
    Place end = request.getChase() != null ? target : request.getTo();
    if (end != null) {
      places.add(0, end);
    }
    places.stream()
        .map(this::snap)
        .filter(Objects::nonNull)
        .forEach(point -> waypoints.add(new Stop(new int[] {point.node()}, point)));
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
      for (int arc : graph.arcsBetween(way.from(), way.to()).filter(this::mayUse).toArray()) {
        int[] elements = {way.from(), way.to(), graph.nodeCount() + arc};
        ways.add(
            closures.stream()
                .filter(each -> each.overlay() == null || each.overlay().op() != Op.LINK)
                .filter(
                    each ->
                        Arrays.stream(elements)
                            .anyMatch(element -> IntSets.contains(each.elements(), element)))
                .toList());
      }
    }
    return ways.contains(List.of()) ? List.of() : ways.stream().distinct().toList();
  }

  private boolean mayUse(int arc) {
    return ((GraphLayout) map.layout()).isPassable(arc, new BitSet(), profile);
  }

  private @Nullable EdgePoint edgeAt(Place place) {
    return map.layout() instanceof GraphLayout graph
        ? MatchExplainer.pointOf(graph, place, this::mayUse).map(Snap::edge).orElse(null)
        : null;
  }

  private @Nullable Snap snap(Place place) {
    int node = node(place);
    return node == Layout.OFF_MAP ? null : map.layout().locations().snapToNode(node, place);
  }

  /** A place on an edge counts as the node that the edge leads to. */
  private int node(Place place) {
    EdgePoint edge = edgeAt(place);
    if (edge != null) {
      return map.isClosed(edge.to()) ? edge.from() : edge.to();
    }
    Layout layout = map.layout();
    Snap point = layout.locations().snap(place, near -> !map.isClosed(near));
    int node = point == null ? Layout.OFF_MAP : point.node();
    if (request.getSnap() > 0
        && place.getX() != null
        && (node == Layout.OFF_MAP || map.isClosed(node))) {
      int[] open =
          layout.locations().nearest(place, request.getSnap(), near -> !map.isClosed(near)).nodes();
      return open.length > 0 ? open[0] : node;
    }
    return node;
  }

  private static @Nullable BitSet acrossMesh(
      Network network, Snap start, List<Snap> points, int[] pieces) {
    var target = new MeshTarget(network, points, pieces);
    if (!(PortalRouter.within(network, network::isOpen, start, target)
        instanceof MeshRouter.Reached found)) {
      return null;
    }
    var polygons = new BitSet();
    found.leg().forEachNode(0, polygons::set);
    return polygons;
  }
}
