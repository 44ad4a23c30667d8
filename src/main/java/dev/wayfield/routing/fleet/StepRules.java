package dev.wayfield.routing.fleet;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Floors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.Snap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.map.turn.TurnCounter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.LineSegment;

/** Says which steps the map allows a member, whatever the traffic. */
public final class StepRules {
  private StepRules() {}

  /** Whether a step is open, whatever the turn. A member that is in a closure may get out of it. */
  public static boolean allows(Itinerary itinerary, Spot from, Spot to) {
    return isOpen(itinerary.network(), from, to) || leadsOut(itinerary, from, to);
  }

  /** Whether a member may add a step to its path. */
  static boolean mayAppend(Member member, Spot next) {
    Itinerary itinerary = member.itinerary();
    Spot end = member.holds.end();
    if (!allows(itinerary, end, next)) {
      return false;
    }
    TurnCosts turns = itinerary.turns();
    if (turns == null || !turns.hasSequences()) {
      return true;
    }
    return follow(turns, member.approachAtEnd(turns), List.of(end, next)).weight() < Network.NO_WAY;
  }

  /** How many steps of a member's path the map still allows. */
  static int openSteps(Member member) {
    Itinerary itinerary = member.itinerary();
    Network network = itinerary.network();
    List<Spot> path = member.holds.path();
    for (int step = 1; step < path.size(); step++) {
      Spot from = path.get(step - 1);
      Spot to = path.get(step);
      boolean newlyClosed =
          step > member.holds.enclosed() && to.isNode() && !network.isOpen(to.node());
      if (!isOpen(network, from, to) && (newlyClosed || !leadsOut(itinerary, from, to))) {
        return step - 1;
      }
    }
    return path.size() - 1;
  }

  /** A closure keeps members out, but never in. */
  private static boolean leadsOut(Itinerary itinerary, Spot from, Spot to) {
    return !(from.isNode() && itinerary.network().isOpen(from.node()))
        && isOpen(itinerary.withoutClosures(), from, to);
  }

  private static boolean isOpen(Network network, Spot from, Spot to) {
    if (!from.isNode() || !to.isNode()) {
      EdgePoint way = wayOf(network.layout(), from, to);
      return way != null && network.weightOfStep(way.from(), way.to()) < Network.NO_WAY;
    }
    if (to.place().getLink() == null) {
      return from.node() != to.node()
          && network.weightOfStep(from.node(), to.node()) < Network.NO_WAY;
    }
    Link link = linkOf(network, from, to);
    return link != null && network.isOpen(link);
  }

  /** The edge that a step from or to a point between nodes runs along, in its direction. */
  private static @Nullable EdgePoint wayOf(Layout layout, Spot from, Spot to) {
    if (!(layout instanceof GraphLayout graph) || !to.continuesFrom(from)) {
      return null;
    }
    Spot between = from.isNode() ? to : from;
    var step = new LineSegment(from.point, to.point);
    for (EdgePoint way : edgesUnder(graph, between)) {
      var edge =
          new LineSegment(
              Spot.at(graph, way.from(), null).point, Spot.at(graph, way.to(), null).point);
      boolean along = edge.projectionFactor(step.p0) < edge.projectionFactor(step.p1);
      if (along
          && (!from.isNode() || from.node() == way.from())
          && (!to.isNode() || to.node() == way.to())) {
        return way;
      }
    }
    return null;
  }

  /** The arcs that are nearest to a point between nodes. */
  static List<EdgePoint> edgesUnder(GraphLayout graph, Spot spot) {
    if (!spot.hasCoordinates() || Floors.isAmbiguous(spot.place(), graph)) {
      return List.of();
    }
    return graph
        .matcher()
        .nearest(spot.place(), graph.defaultSnap(), arc -> true, arc -> true)
        .stream()
        .flatMap(match -> waysOn(graph, match.point()))
        .toList();
  }

  /**
   * A point that is nearest to a node, such as one beyond a dead end, may leave by any of its arcs.
   */
  private static Stream<EdgePoint> waysOn(GraphLayout graph, Snap point) {
    if (point.edge() != null) {
      return point.edge().directions().stream();
    }
    Adjacency.Index leaving = graph.arcs().leaving();
    return IntStream.range(leaving.firstSlot(point.node()), leaving.firstSlot(point.node() + 1))
        .mapToObj(slot -> new EdgePoint(point.node(), leaving.farEnd(slot), 0, false));
  }

  private static @Nullable Link linkOf(Network network, Spot from, Spot to) {
    for (int index : network.links().leaving(from.node())) {
      Link link = network.links().get(index);
      if (link.to().node() == to.node() && link.name().equals(to.place().getLink())) {
        return link;
      }
    }
    return null;
  }

  /** As {@code lookahead} counts it. */
  static double length(Network network, Spot from, Spot to) {
    if (!from.isNode() || !to.isNode()) {
      return from.distance(to);
    }
    Link link = to.place().getLink() == null ? null : linkOf(network, from, to);
    return link == null ? network.layout().stepLength(from.node(), to.node()) : link.cost();
  }

  /** Counts the turns along a path. */
  public static TurnCounter follow(TurnCosts turns, Approach start, List<Spot> path) {
    var counter = new TurnCounter(turns, start);
    for (int i = 1; i < path.size(); i++) {
      Spot from = path.get(i - 1);
      Spot to = path.get(i);
      EdgePoint way = from.isNode() && to.isNode() ? null : wayOf(turns.layout(), from, to);
      if (way != null && from.isNode()) {
        counter.leave(way.from(), way.to());
      } else if (way != null) {
        counter.proceed(way.from(), way.to());
      } else if (from.isNode() && to.isNode() && to.place().getLink() == null) {
        counter.leave(from.node(), to.node());
      } else {
        counter.jump();
      }
    }
    return counter;
  }
}
