package dev.wayfield.simulation;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edge;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Node;
import dev.wayfield.events.Place;
import dev.wayfield.events.Turn;
import dev.wayfield.events.internal.Places;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A graph on the plane, with nodes numbered as they were listed. */
final class ReferenceGraph implements ReferenceLayout {
  /** A point within this share of an edge's length of its end is that node. */
  private static final double AT_NODE = 1e-6;

  /** A point between two nodes. It lies on every edge that joins them. */
  private record EdgePoint(int from, int to, double share) {}

  private record Foot(Arc arc, double share) {}

  private final List<Node> nodes;
  private final List<Turn> turns;
  private final List<Place> places = new ArrayList<>();
  private final List<EdgePoint> points = new ArrayList<>();
  private final double meanEdgeLength;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<Arc> arcs = new ArrayList<>();
  private final List<List<Arc>> arcsFrom = new ArrayList<>();

  ReferenceGraph(Graph graph) {
    nodes = graph.getNodes();
    turns = graph.getTurns();
    for (Node node : nodes) {
      numbers.put(node.getId(), numbers.size());
      places.add(
          Points.onFloor(Places.of(node.getX(), node.getY(), null, node.getId()), node.getFloor()));
      arcsFrom.add(new ArrayList<>());
    }
    for (Edge edge : graph.getEdges()) {
      arc(numbers.get(edge.getFrom()), numbers.get(edge.getTo()), edge);
      if (!edge.getOneWay()) {
        arc(numbers.get(edge.getTo()), numbers.get(edge.getFrom()), edge);
      }
    }
    meanEdgeLength =
        graph.getEdges().stream()
            .mapToDouble(edge -> span(numbers.get(edge.getFrom()), numbers.get(edge.getTo())))
            .average()
            .orElse(0);
  }

  private void arc(int from, int to, Edge edge) {
    double distance = span(from, to);
    double cost = Math.round((edge.getCost() == null ? distance : edge.getCost()) * 1000) / 1000.0;

    // A length that rounds to the cost is that cost, whether or not the edge states it.
    boolean hasOwnLength =
        Points.distance(place(from), place(to)) >= 0
            && Math.round(distance * 1000) / 1000.0 != cost;
    double length = hasOwnLength ? Math.round(distance * 100_000) / 100_000.0 : cost;
    var arc = new Arc(arcs.size(), from, to, cost, length, edge, List.of());
    arcs.add(arc);
    arcsFrom.get(from).add(arc);
  }

  private double span(int from, int to) {
    return Points.planDistance(place(from), place(to));
  }

  @Override
  public List<ReferenceGrid> grids() {
    return List.of();
  }

  @Override
  public boolean hasSeveralFloors() {
    return nodes.stream().map(Node::getFloor).distinct().count() > 1;
  }

  @Override
  public List<Turn> turns() {
    return turns;
  }

  /** Whether an edge joins each two of a turn's nodes in a row, either way. */
  boolean hasEdgesFor(Turn turn) {
    List<String> ids = turn.getNodes();
    return IntStream.range(1, ids.size()).allMatch(i -> areJoined(ids.get(i - 1), ids.get(i)));
  }

  private boolean areJoined(String one, String other) {
    return Stream.concat(named(new EdgeRef(one, other, null)), named(new EdgeRef(other, one, null)))
        .findAny()
        .isPresent();
  }

  @Override
  public boolean isOnEdge(int place) {
    return place >= size();
  }

  @Override
  public int size() {
    return nodes.size();
  }

  @Override
  public List<Arc> arcs() {
    return arcs;
  }

  @Override
  public List<Arc> arcsFrom(int place) {
    return arcsFrom.get(place);
  }

  @Override
  public int locate(Place place) {
    if (place.getNode() != null) {
      return numbers.getOrDefault(place.getNode(), NOWHERE);
    }
    return IntStream.range(0, size())
        .boxed()
        .filter(node -> distance(place, node) <= meanEdgeLength)
        .min(Comparator.comparingDouble(node -> distance(place, node)))
        .orElse(NOWHERE);
  }

  @Override
  public int identify(Place place) {
    if (place.getNode() != null) {
      return locate(place);
    }
    return place.getX() == null
        ? NOWHERE
        : match(place, arcs, ReferenceGrid.HAIR).stream()
            .filter(this::isOnEdge)
            .findAny()
            .orElse(NOWHERE);
  }

  /** The bound of a match for a request with no {@code snap}. */
  double defaultBound() {
    return meanEdgeLength;
  }

  /** The nearest points to a place on some arcs, unless they are beyond the bound. */
  Set<Integer> match(Place place, List<Arc> candidates, double bound) {
    return Nearest.among(
            candidates.stream().flatMap(arc -> feet(place, arc)),
            foot -> gap(place, foot),
            bound,
            least -> ReferenceGrid.HAIR * (least + defaultBound()))
        .stream()
        .map(foot -> pointOn(foot.arc(), foot.share()))
        .collect(Collectors.toSet());
  }

  /** An edge between two floors is matched only at its ends. */
  private Stream<Foot> feet(Place place, Arc arc) {
    return isOnOneFloor(arc)
        ? Stream.of(new Foot(arc, Points.share(place(arc.from()), place(arc.to()), place)))
        : Stream.of(new Foot(arc, 0), new Foot(arc, 1));
  }

  boolean isOnOneFloor(Arc arc) {
    return distance(place(arc.from()), arc.to()) >= 0;
  }

  private double gap(Place place, Foot foot) {
    Place to = place(foot.arc().to());
    return Points.distance(
        place, foot.share() == 1 ? to : Points.between(place(foot.arc().from()), to, foot.share()));
  }

  private int pointOn(Arc arc, double share) {
    if (share <= AT_NODE || share >= 1 - AT_NODE) {
      return share < 0.5 ? arc.from() : arc.to();
    }
    for (int point = size(); point < size() + points.size(); point++) {
      if (passes(arc, point) && Math.abs(share(arc, point) - share) < ReferenceGrid.HAIR) {
        return point;
      }
    }
    points.add(new EdgePoint(arc.from(), arc.to(), share));
    return size() + points.size() - 1;
  }

  @Override
  public List<Arc> arcsThrough(int place) {
    if (!isOnEdge(place)) {
      return List.of();
    }
    EdgePoint point = points.get(place - size());
    return Stream.of(point.from(), point.to())
        .flatMap(end -> arcsFrom(end).stream())
        .filter(arc -> passes(arc, place))
        .toList();
  }

  /** The nodes that a point lies between, or the node that it is. */
  List<Integer> ends(int place) {
    return isOnEdge(place)
        ? List.of(points.get(place - size()).from(), points.get(place - size()).to())
        : List.of(place);
  }

  /** The node behind and the node ahead of a move along one edge. */
  List<String> endsOfMove(int from, int to) {
    List<Place> ends =
        (isOnEdge(from) ? ends(from) : isOnEdge(to) ? ends(to) : List.of(from, to))
            .stream().map(this::place).toList();
    int behind =
        Points.agree(
                Points.heading(ends.get(0), ends.get(1)), Points.heading(place(from), place(to)))
            ? 0
            : 1;
    return List.of(ends.get(behind).getNode(), ends.get(1 - behind).getNode());
  }

  private boolean passes(Arc arc, int place) {
    EdgePoint point = points.get(place - size());
    return (arc.from() == point.from() && arc.to() == point.to())
        || (arc.from() == point.to() && arc.to() == point.from());
  }

  @Override
  public double share(Arc arc, int place) {
    if (!isOnEdge(place)) {
      return ReferenceLayout.super.share(arc, place);
    }
    EdgePoint point = points.get(place - size());
    return arc.from() == point.from() ? point.share() : 1 - point.share();
  }

  @Override
  public Place place(int place) {
    if (isOnEdge(place)) {
      EdgePoint point = points.get(place - size());
      return Points.between(place(point.from()), place(point.to()), point.share());
    }
    return places.get(place);
  }

  @Override
  public Place measured(Place place) {
    return numbers.containsKey(place.getNode()) ? place(locate(place)) : place;
  }

  @Override
  public Region region(Area area) {
    var region = new Region(new BitSet(), new BitSet());
    ReferenceLayout.placesOf(area)
        .map(this::locate)
        .filter(node -> node != NOWHERE)
        .forEach(region.places()::set);
    area.getEdges().stream().flatMap(this::named).forEach(arc -> region.arcs().set(arc.id()));
    Box box = area.getBox();
    if (box != null) {
      take(region, Points.corners(box), area.getFloor());
    }
    if (!area.getPolygon().isEmpty()) {
      take(region, area.getPolygon(), area.getFloor());
    }
    return region;
  }

  private void take(Region region, List<Place> corners, String floor) {
    IntPredicate onFloor = node -> Objects.equals(nodes.get(node).getFloor(), floor);
    Path2D outline = ReferenceLayout.outline(corners);
    IntPredicate inside = node -> hasCoordinates(node) && outline.contains(point(place(node)));
    IntStream.range(0, size()).filter(inside).filter(onFloor).forEach(region.places()::set);
    for (Arc arc : arcs) {
      if (span(arc.from(), arc.to()) >= 0 && (onFloor.test(arc.from()) || onFloor.test(arc.to()))) {
        var line = new Line2D.Double(point(place(arc.from())), point(place(arc.to())));
        if (inside.test(arc.from()) || (arc.from() != arc.to() && crosses(line, corners))) {
          region.arcs().set(arc.id());
        }
      }
    }
  }

  private static boolean crosses(Line2D line, List<Place> corners) {
    return IntStream.range(0, corners.size())
        .mapToObj(
            i ->
                new Line2D.Double(
                    point(corners.get(i)), point(corners.get((i + 1) % corners.size()))))
        .anyMatch(line::intersectsLine);
  }

  private Stream<Arc> named(EdgeRef edge) {
    int to = numbers.getOrDefault(edge.getTo(), NOWHERE);
    return Stream.ofNullable(numbers.get(edge.getFrom()))
        .flatMap(from -> arcsFrom(from).stream())
        .filter(arc -> arc.to() == to);
  }

  private boolean hasCoordinates(int node) {
    return nodes.get(node).getX() != null;
  }

  private static Point2D point(Place place) {
    return new Point2D.Double(place.getX(), place.getY());
  }

  @Override
  public boolean holds(Area area) {
    return !lacksFloor(area)
        && ReferenceLayout.placesOf(area).allMatch(place -> locate(place) != NOWHERE)
        && area.getEdges().stream().allMatch(edge -> named(edge).findAny().isPresent());
  }

  @Override
  public boolean startsAsWall(int place) {
    return false;
  }

  @Override
  public double startingFactor(Arc arc) {
    return 1;
  }

  @Override
  public BitSet tooTight(BitSet closed, double radius) {
    return closed;
  }

  @Override
  public boolean clearsCorners(Arc arc, IntPredicate open) {
    return true;
  }
}
