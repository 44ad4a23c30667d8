package dev.wayfield.routing.path;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Place;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.GraphLeg;
import dev.wayfield.routing.leg.Leg;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** On a graph, a leg lists its nodes. Each of them is a corner, so there is nothing to smooth. */
record GraphPathShaper(GraphLayout graph) implements PathShaper {
  @Override
  public Leg shape(Network network, int[] nodes, Snap from, Waypoint to, PathOptions options) {
    int end = nodes[nodes.length - 1];
    Snap last = to.contains(end) ? graph.centre(end) : cheapestPointFrom(end, network, to);
    var path = new IntArrayList(nodes);
    EdgePoint edge = last.edge();
    if (edge != null) {
      // A search that is not exact may pass over the goal and come back to it.
      int before = nodes.length < 2 ? -1 : nodes[nodes.length - 2];
      Optional<Snap> passed = before == edge.to() ? pointOn(before, end, to) : Optional.empty();
      if (passed.isPresent()) {
        last = passed.get();
      } else {
        path.add(edge.to());
      }
    }
    return leg(from, path, last);
  }

  private Snap cheapestPointFrom(int node, Network network, Waypoint to) {
    return directions(to.points())
        .filter(point -> edgeOf(point).from() == node)
        .min(Comparator.comparingLong(point -> weightTo(edgeOf(point), network)))
        .orElseThrow();
  }

  private static long weightTo(EdgePoint point, Network network) {
    return ((ArcNetwork) network).share(point.from(), point.to(), point.fraction());
  }

  /** The first of a waypoint's points that is reached on the way from one node to another. */
  private static Optional<Snap> pointOn(int tail, int head, Waypoint to) {
    return directions(to.points())
        .filter(point -> edgeOf(point).from() == tail && edgeOf(point).to() == head)
        .findFirst();
  }

  /** Puts the part of an edge that leads to the first node before the rest. */
  private Leg leg(Snap from, IntArrayList path, Snap last) {
    EdgePoint start = from.edge();
    if (start == null) {
      return new GraphLeg(graph, path.toIntArray(), 0, last);
    }
    // Likewise, such a search may go to one end of the first edge, and then back over the start.
    // Where turns are restricted, that may be the only way to go on.
    boolean backtracks =
        graph.turns().isEmpty()
            && path.size() > (last.edge() == null ? 1 : 2)
            && !Double.isNaN(start.fractionAlong(path.getInt(0), path.getInt(1)));
    if (!backtracks) {
      path.add(0, path.getInt(0) == start.to() ? start.from() : start.to());
    }
    return new GraphLeg(
        graph, path.toIntArray(), start.fractionAlong(path.getInt(0), path.getInt(1)), last);
  }

  @Override
  public Optional<Leg> direct(Network network, Snap from, Waypoint to) {
    EdgePoint start = from.edge();
    if (start == null || to.points().size() == to.nodes().length) {
      return Optional.empty();
    }
    return directions(to.points())
        .<Leg>mapMulti(
            (last, legs) -> {
              EdgePoint end = edgeOf(last);
              double skipped = start.fractionAlong(end.from(), end.to());
              if (skipped <= end.fraction()) {
                legs.accept(new GraphLeg(graph, new int[] {end.from(), end.to()}, skipped, last));
              }
            })
        .filter(leg -> Double.isFinite(leg.cost(network, 0)))
        .min(Comparator.comparingDouble(leg -> leg.cost(network, 0)));
  }

  /** Each point on an edge, once for each of its directions. */
  private static Stream<Snap> directions(List<Snap> points) {
    return points.stream()
        .filter(point -> point.edge() != null)
        .flatMap(
            point ->
                edgeOf(point).directions().stream()
                    .map(way -> new Snap(way, point.x(), point.y())));
  }

  private static EdgePoint edgeOf(Snap point) {
    return requireNonNull(point.edge());
  }

  @Override
  public boolean reaches(Snap end, Waypoint waypoint) {
    EdgePoint edge = end.edge();
    if (edge == null) {
      return waypoint.contains(end.node());
    }
    for (Snap point : waypoint.points()) {
      if (point.edge() != null && edge.meets(point.edge())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean movesFreely() {
    return false;
  }

  @Override
  public boolean sees(Network network, Place place, Snap point) {
    if (place.getNode() == null) {
      return graph.isOn(point.node(), place.getFloor());
    }
    int node = graph.locate(place);
    return node != Layout.OFF_MAP && graph.isSameFloor(node, point.node());
  }

  @Override
  public boolean keepsEveryNode(PathOptions options) {
    return true;
  }

  @Override
  public ExitLegs exitLegs(ClosureExits.Search search, PathOptions options, WorkMeter meter) {
    return () ->
        search.nextLegs(
            nodes ->
                leg(
                    search.start(),
                    new IntArrayList(nodes),
                    graph.centre(nodes[nodes.length - 1])));
  }

  @Override
  public Optional<Leg> transfer(Leg leg, double offset, Layout old) {
    Leg rest = leg.from(offset);
    return NodeTransfer.samePlaces(rest, 0, old, graph)
        .map(nodes -> GraphLeg.restore(graph, nodes, rest.numbers()));
  }

  @Override
  public LegFormat formatOf(Leg leg) {
    return LegFormat.NODES;
  }

  @Override
  public Leg restore(LegFormat format, int[] nodes, double[] numbers) {
    return GraphLeg.restore(graph, nodes, numbers);
  }
}
