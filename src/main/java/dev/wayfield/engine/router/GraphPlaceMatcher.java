package dev.wayfield.engine.router;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.EdgeMatcher;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.SnapSeeds;
import dev.wayfield.routing.connectivity.StrongComponents;
import dev.wayfield.routing.path.Waypoint;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** On a graph, a place with a node is that node. One with only coordinates lies on an edge. */
final class GraphPlaceMatcher extends PlaceMatcher {
  /** How much further than an island's edge another may be, and still be matched in its place. */
  private static final double ISLAND_MARGIN_METRES = 100;

  private final GraphLayout graph;
  private final ArcNetwork arcs;
  private final Map<Place, List<IslandAvoider.Option>> alternativesByPlace = new HashMap<>();
  private @Nullable IslandAvoider islands;

  GraphPlaceMatcher(ValidatedRequest validated, LiveMap map) {
    super(validated, map);
    graph = (GraphLayout) layout;
    arcs = (ArcNetwork) network;
  }

  @Override
  public List<Snap> match(Place place) {
    return place.getNode() != null ? super.match(place) : nearest(place, bound(), arcs::mayUse);
  }

  @Override
  public boolean mayUse(Snap point, Place place) {
    EdgePoint edge = point.edge();
    return edge == null
        || (graph.arcs().anyArc(edge.from(), edge.to(), arcs::mayUse)
            && (graph.arcs().anyArc(edge.to(), edge.from(), arcs::mayUse)
                || graph.matcher().agrees(edge, place)));
  }

  @Override
  public Snap matchTo(Snap point, Place place) {
    return graph.matcher().matchTo(point, place, arcs::mayUse);
  }

  /** A target's heading picks its road, but a chaser may still meet it head-on. */
  @Override
  List<Snap> matchTarget(Place place) {
    return fromEitherEnd(match(place));
  }

  @Override
  Located target(Place place, List<Snap> matched, List<Snap> starts) {
    Located target = super.target(place, matched, starts);
    return target.moved() && target.refusal() == null && !target.isApproached()
        ? new Located(Waypoint.at(layout, fromEitherEnd(target.waypoint().points())), true, null)
        : target;
  }

  private List<Snap> fromEitherEnd(List<Snap> points) {
    return points.stream().map(point -> matchTo(point, Places.at(point.x(), point.y()))).toList();
  }

  @Override
  List<Snap> snap(List<Place> places, boolean inSight) {
    return request.getSnap() > 0 && places.size() == 1 && places.get(0).getNode() == null
        ? nearest(places.get(0), request.getSnap(), this::isOpen)
        : super.snap(places, false);
  }

  /**
   * A node is too tight if it has edges for the agent's profile, all are too narrow, and no link
   * leads there.
   */
  @Override
  boolean isTooLargeFor(Snap point) {

    double radius = agent.radius();
    if (point.edge() != null || radius == 0 || !network.isOpen(point.node())) {
      return false;
    }
    var entering = new IntArrayList();
    graph.arcs().entering().forEachArc(point.node(), entering::add);
    entering.removeIf((int arc) -> !graph.audience(arc).includes(agent.profile()));
    var links = new ArcBuffer();
    network.addLinks(point.node(), true, links);
    return !entering.isEmpty()
        && links.count() == 0
        && entering.intStream().allMatch(arc -> graph.width(arc) < 2 * radius);
  }

  @Override
  List<Snap> approach(List<Place> nodes, Predicate<Snap> accept) {
    List<EdgeMatcher.Match> near = new ArrayList<>();
    for (Place node : nodes) {
      near.addAll(graph.matcher().around(node, request.getArriveWithin(), this::isOpen));
    }
    near.removeIf(match -> !accept.test(match.point()));
    double least = near.stream().mapToDouble(EdgeMatcher.Match::distance).min().orElse(0);
    return near.stream()
        .filter(match -> match.distance() <= least * (1 + Layout.TIE))
        .map(EdgeMatcher.Match::point)
        .distinct()
        .toList();
  }

  /** An agent that stands on a node has got there, however large it is. */
  @Override
  List<Snap> approachFrom(List<Snap> starts, List<Place> nodes) {
    List<Snap> there = starts.stream().filter(start -> nodes.contains(graph.place(start))).toList();
    return there.isEmpty() ? super.approachFrom(starts, nodes) : there;
  }

  @Override
  boolean avoidIslands(List<@Nullable Place> places, List<List<Snap>> matches) {
    if (!graph.isGeographic() || places.stream().noneMatch(GraphPlaceMatcher::isMatchedToEdges)) {
      return false;
    }
    if (matches.stream().noneMatch(this::isOnIsland)) {
      return false;
    }
    List<List<IslandAvoider.Option>> options = new ArrayList<>();
    for (int i = 0; i < places.size(); i++) {
      Place place = places.get(i);
      options.add(new ArrayList<>(List.of(new IslandAvoider.Option(matches.get(i), 0))));
      if (place != null && isMatchedToEdges(place) && isOnIsland(matches.get(i))) {
        options.get(i).addAll(alternatives(place, matches.get(i).get(0)));
      }
    }
    islands().choose(options).ifPresent(chosen -> Collections.copy(matches, chosen));
    return true;
  }

  @Override
  boolean isOnIsland(List<Snap> matched) {
    return graph.isGeographic() && !islands().isOnMainland(matched);
  }

  @Override
  Optional<Snap> mainlandFor(Place place, List<Snap> matched) {
    if (!isMatchedToEdges(place) || !isOnIsland(matched) || islands().leadsToMainland(matched)) {
      return Optional.empty();
    }
    return alternatives(place, matched.get(0)).stream()
        .filter(option -> islands().leadsToMainland(option.points()))
        .findFirst()
        .map(option -> option.points().get(0));
  }

  private IslandAvoider islands() {
    if (islands == null) {
      islands = new IslandAvoider(StrongComponents.of(sharedNetwork()), map.links());
    }
    return islands;
  }

  /**
   * The other points that a place on an island may be matched to, nearest first. A matrix asks for
   * them often.
   */
  private List<IslandAvoider.Option> alternatives(Place place, Snap nearest) {
    return alternativesByPlace.computeIfAbsent(
        place,
        unused -> {
          double least = graph.locations().planeAround(place).distance(nearest.x(), nearest.y());
          double within = Math.min(bound(), least + ISLAND_MARGIN_METRES);
          return graph.matcher().around(place, within, arcs::mayUse).stream()
              .map(
                  other ->
                      new IslandAvoider.Option(
                          List.of(other.point()), Math.max(0, other.distance() - least)))
              .toList();
        });
  }

  private static boolean isMatchedToEdges(@Nullable Place place) {
    return place != null && place.getNode() == null;
  }

  @Override
  String whyOffMap(Place place) {
    if (place.getNode() != null) {
      return super.whyOffMap(place);
    }
    return "not on the map: no edge that the agent may use%s is within %s%s"
        .formatted(
            place.getHeading() == null ? "" : " in that direction",
            Descriptions.number(bound()),
            graph.isGeographic() ? " m" : "");
  }

  @Override
  String whyClosed(Snap point) {
    if (point.edge() == null) {
      return super.whyClosed(point);
    }
    if (point.edge().directions().stream().allMatch(this::isBarred)) {
      return "on an edge that a one-way area bars in that direction";
    }
    if (!SnapSeeds.isOpen(withoutClosures(), point)) {
      return "on an edge that is closed for good";
    }
    return SnapSeeds.isOpen(sharedNetwork(), point)
        ? "on an edge that the request avoids"
        : "on an edge that an overlay closes";
  }

  private boolean isBarred(EdgePoint way) {
    return graph
        .arcsBetween(way.from(), way.to())
        .anyMatch(arc -> map.isOneWay(graph.nodeCount() + arc));
  }

  private double bound() {
    return request.getSnap() > 0 ? request.getSnap() : graph.defaultSnap();
  }

  private boolean isOpen(int arc) {
    return arcs.arcWeight(arc) < Network.NO_WAY;
  }

  private List<Snap> nearest(Place place, double within, IntPredicate accept) {
    return graph.matcher().nearest(place, within, arcs::mayUse, accept).stream()
        .map(EdgeMatcher.Match::point)
        .toList();
  }
}
