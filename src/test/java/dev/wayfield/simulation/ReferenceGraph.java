package dev.wayfield.simulation;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edge;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Node;
import dev.wayfield.events.Place;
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
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A graph on the plane, with nodes numbered as they were listed. */
final class ReferenceGraph implements ReferenceLayout {
  private final List<Node> nodes;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<Link> links = new ArrayList<>();
  private final List<List<Link>> linksFrom = new ArrayList<>();

  ReferenceGraph(Graph graph) {
    nodes = graph.getNodes();
    for (Node node : nodes) {
      numbers.put(node.getId(), numbers.size());
      linksFrom.add(new ArrayList<>());
    }
    for (Edge edge : graph.getEdges()) {
      link(numbers.get(edge.getFrom()), numbers.get(edge.getTo()), edge);
      if (!edge.getOneWay()) {
        link(numbers.get(edge.getTo()), numbers.get(edge.getFrom()), edge);
      }
    }
  }

  private void link(int from, int to, Edge edge) {
    double cost = edge.getCost() == null ? distance(place(from), to) : edge.getCost();
    double width = edge.getWidth() == null ? Double.POSITIVE_INFINITY : edge.getWidth();
    var link = new Link(links.size(), from, to, Math.round(cost * 1000) / 1000.0, width, List.of());
    links.add(link);
    linksFrom.get(from).add(link);
  }

  @Override
  public int size() {
    return nodes.size();
  }

  @Override
  public List<Link> links() {
    return links;
  }

  @Override
  public List<Link> linksFrom(int place) {
    return linksFrom.get(place);
  }

  @Override
  public int locate(Place place) {
    if (place.getNode() != null) {
      return numbers.getOrDefault(place.getNode(), NOWHERE);
    }
    return IntStream.range(0, size())
        .boxed()
        .filter(this::hasCoordinates)
        .min(Comparator.comparingDouble(node -> distance(place, node)))
        .orElse(NOWHERE);
  }

  @Override
  public Place place(int place) {
    Node node = nodes.get(place);
    return Places.of(node.getX(), node.getY(), null, node.getId());
  }

  @Override
  public double distance(Place from, int to) {
    Place origin = numbers.containsKey(from.getNode()) ? place(locate(from)) : from;
    return origin.getX() == null || !hasCoordinates(to)
        ? Double.NaN
        : point(origin).distance(point(place(to)));
  }

  @Override
  public Region region(Area area) {
    var region = new Region(new BitSet(), new BitSet());
    area.getPlaces().stream()
        .map(this::locate)
        .filter(node -> node != NOWHERE)
        .forEach(region.places()::set);
    area.getEdges().stream().flatMap(this::named).forEach(link -> region.links().set(link.id()));
    Box box = area.getBox();
    if (box != null) {
      take(
          region,
          List.of(
              EventBuilders.at(box.getX0(), box.getY0()),
              EventBuilders.at(box.getX1(), box.getY0()),
              EventBuilders.at(box.getX1(), box.getY1()),
              EventBuilders.at(box.getX0(), box.getY1())));
    }
    if (!area.getPolygon().isEmpty()) {
      take(region, area.getPolygon());
    }
    return region;
  }

  private void take(Region region, List<Place> corners) {
    Path2D outline = ReferenceLayout.outline(corners);
    IntPredicate inside = node -> hasCoordinates(node) && outline.contains(point(place(node)));
    IntStream.range(0, size()).filter(inside).forEach(region.places()::set);
    for (Link link : links) {
      if (hasCoordinates(link.from()) && hasCoordinates(link.to())) {
        var line = new Line2D.Double(point(place(link.from())), point(place(link.to())));
        if (inside.test(link.from()) || (link.from() != link.to() && crosses(line, corners))) {
          region.links().set(link.id());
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

  private Stream<Link> named(EdgeRef edge) {
    int to = numbers.getOrDefault(edge.getTo(), NOWHERE);
    return Stream.ofNullable(numbers.get(edge.getFrom()))
        .flatMap(from -> linksFrom(from).stream())
        .filter(link -> link.to() == to);
  }

  private boolean hasCoordinates(int node) {
    return nodes.get(node).getX() != null;
  }

  private static Point2D point(Place place) {
    return new Point2D.Double(place.getX(), place.getY());
  }

  @Override
  public boolean holds(Area area) {
    return area.getPlaces().stream().allMatch(place -> locate(place) != NOWHERE)
        && area.getEdges().stream().allMatch(edge -> named(edge).findAny().isPresent());
  }

  @Override
  public boolean startsAsWall(int place) {
    return false;
  }

  @Override
  public double startingFactor(Link link) {
    return 1;
  }

  @Override
  public BitSet tooTight(BitSet closed, double radius) {
    return closed;
  }

  @Override
  public boolean clearsCorners(Link link, IntPredicate open) {
    return true;
  }
}
