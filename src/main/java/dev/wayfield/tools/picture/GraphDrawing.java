package dev.wayfield.tools.picture;

import dev.wayfield.events.Place;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.EdgeMatcher;
import dev.wayfield.map.graph.GraphLayout;
import java.awt.BasicStroke;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** A graph, as lines and dots. Each arc colours the half of its edge that it ends in. */
final class GraphDrawing implements MapDrawing {
  private static final int PADDING = 12;

  /** Up to this many nodes there is room for a dot on each, and for arrows. */
  private static final int MAX_SPARSE_NODES = 400;

  private final LiveMap map;
  private final GraphLayout graph;
  private final long unplaced;
  private final Point2D @Nullable [] schematic;

  /** How far each floor is drawn below the one before. */
  private final double floorDrop;

  private final Viewport view;

  GraphDrawing(LiveMap map, GraphLayout graph, int pixels) {
    this.map = map;
    this.graph = graph;
    this.unplaced = nodes().filter(node -> Double.isNaN(graph.x(node))).count();
    this.schematic = unplaced * 2 > graph.nodeCount() ? AutoLayout.positions(graph.arcs()) : null;
    this.floorDrop = floorDrop();
    Envelope bounds = new Envelope();
    nodes()
        .filter(this::isDrawn)
        .mapToObj(this::position)
        .forEach(at -> bounds.expandToInclude(at.getX(), at.getY()));
    this.view = new Viewport(bounds, pixels, PADDING);
  }

  @Override
  public Dimension size() {
    return view.size();
  }

  @Override
  public List<String> notes() {
    if (schematic != null) {
      return List.of("schematic: the nodes lack coordinates");
    }
    List<String> notes = new ArrayList<>(MapDrawing.floorNotes(graph));
    if (unplaced > 0) {
      notes.add("not drawn, for lack of coordinates: " + unplaced);
    }
    return notes;
  }

  @Override
  public void paint(Graphics2D graphics, Shading shading) {
    boolean sparse = graph.nodeCount() <= MAX_SPARSE_NODES;
    float width = sparse ? 2 : 1.2f;
    graphics.setColor(Palette.FOR_OTHERS);
    graphics.setStroke(new BasicStroke(width / 2));
    drawnArcs()
        .filter(arc -> !shading.shows(graph.audience(arc)))
        .forEach(
            arc ->
                graphics.draw(
                    new Line2D.Double(
                        pixel(graph.arcs().tail(arc)), pixel(graph.arcs().head(arc)))));
    drawnArcs()
        .filter(arc -> shading.shows(graph.audience(arc)))
        .forEach(arc -> paintArc(graphics, shading, arc, sparse, width));
    for (int node : nodes().filter(this::isDrawn).toArray()) {
      boolean marked = map.isClosed(node) || shading.isGoal(node) || shading.isInZone(node);
      if (sparse || marked) {
        graphics.setColor(shading.node(node, Palette.ROAD.darker()));
        graphics.fill(RouteLine.dot(pixel(node), marked ? 2.5 * width : 3));
      }
    }
  }

  @Override
  public @Nullable Point2D pixel(Place place) {
    if (place.getNode() == null) {
      return graph.matcher().nearest(place, graph.defaultSnap(), arc -> true, arc -> true).stream()
          .map(EdgeMatcher.Match::point)
          .filter(point -> isDrawn(point.node()))
          .findFirst()
          .map(this::pixel)
          .orElse(null);
    }
    int node = graph.locate(place);
    return node != Layout.OFF_MAP && isDrawn(node) ? pixel(node) : null;
  }

  @Override
  public @Nullable Point2D exactPixel(Place point) {
    if (schematic != null) {
      return null;
    }
    Coordinate at = graph.toPlane(Shapes.x(point), Shapes.y(point));
    int floor = !graph.hasSeveralFloors() ? 0 : graph.floors().indexOf(point.getFloor());
    return view.pixel(at.x, at.y - floor * floorDrop);
  }

  private Point2D pixel(Snap point) {
    EdgePoint edge = point.edge();
    Point2D head = pixel(point.node());
    if (edge == null) {
      return head;
    }
    Point2D tail = pixel(edge.from());
    return new Point2D.Double(
        tail.getX() + edge.fraction() * (head.getX() - tail.getX()),
        tail.getY() + edge.fraction() * (head.getY() - tail.getY()));
  }

  private Point2D pixel(int node) {
    Point2D at = position(node);
    return view.pixel(at.getX(), at.getY());
  }

  private void paintArc(
      Graphics2D graphics, Shading shading, int arc, boolean sparse, float width) {
    Adjacency arcs = graph.arcs();
    int tail = arcs.tail(arc);
    int head = arcs.head(arc);

    int element = graph.nodeCount() + arc;
    Point2D from = pixel(tail);
    Point2D to = pixel(head);
    Point2D middle =
        new Point2D.Double((from.getX() + to.getX()) / 2, (from.getY() + to.getY()) / 2);
    boolean oneWay =
        graph
            .arcsBetween(head, tail)
            .noneMatch(
                back ->
                    shading.shows(graph.audience(back)) && !map.isOneWay(graph.nodeCount() + back));
    boolean barred = map.isOneWay(element);
    if (barred && !oneWay) {
      return;
    }
    graphics.setColor(barred ? Palette.CLOSED : shading.element(element, head, Palette.ROAD));
    float bold = map.isClosed(element) ? 2 * width : width;
    graphics.setStroke(new BasicStroke(bold, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    graphics.draw(new Line2D.Double(oneWay ? from : middle, to));
    if (oneWay && sparse && from.distance(to) > 16) {
      double heading = Math.atan2(to.getY() - from.getY(), to.getX() - from.getX());
      graphics.draw(RouteLine.chevron(middle, heading, 7));
    }
  }

  private IntStream drawnArcs() {
    Adjacency arcs = graph.arcs();
    return IntStream.range(0, arcs.arcCount())
        .filter(
            arc ->
                arcs.tail(arc) != arcs.head(arc)
                    && isDrawn(arcs.tail(arc))
                    && isDrawn(arcs.head(arc)));
  }

  private IntStream nodes() {
    return IntStream.range(0, graph.nodeCount());
  }

  private boolean isDrawn(int node) {
    return schematic != null || !Double.isNaN(graph.x(node));
  }

  private Point2D position(int node) {
    return schematic != null
        ? schematic[node]
        : new Point2D.Double(graph.planeX(node), graph.planeY(node) - floorDrop * floorIndex(node));
  }

  private int floorIndex(int node) {
    return graph.hasSeveralFloors() ? graph.floors().indexOf(graph.floorOf(node)) : 0;
  }

  private double floorDrop() {
    Envelope plan = new Envelope();
    nodes()
        .filter(node -> !Double.isNaN(graph.x(node)))
        .forEach(node -> plan.expandToInclude(graph.planeX(node), graph.planeY(node)));
    return plan.maxExtent() > 0 ? plan.getHeight() + plan.maxExtent() / 8 : 1;
  }
}
