package dev.wayfield.routing.reach;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.Snap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.ArcNetwork;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.commons.lang3.math.NumberUtils;
import org.locationtech.jts.algorithm.PointLocation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.simplify.TopologyPreservingSimplifier;

/**
 * Draws polygons round parts of a graph's edges, which have no area of their own. It marks the
 * cells of a raster that they cross, closes the narrow gaps, and smooths the outline. A hole stays
 * only if it holds a node that is out of reach, so the blocks between streets are filled.
 */
final class GraphOutlines {
  private static final int CELLS_ACROSS = 128;

  /** Parts that lie far apart get a finer raster, so that their edges cross this many cells. */
  private static final int MIN_CELLS_ALONG_EDGES = 512;

  private static final int MAX_CELLS_ACROSS = 4096;

  /** Growing by more than it shrinks leaves a margin of one cell, which smoothing stays within. */
  private static final int GROWTH = 3;

  private static final int SHRINKAGE = 2;
  private static final double SMOOTHING = 0.9;

  /** The side of a cell round a lone point: a metre on a geographic graph. */
  private static final double POINT_SHARE_OF_SNAP = 1e-3;

  interface StretchVisitor {
    /** A share of the straight line from a point toward a node. */
    void visit(Snap from, int toward, double share);
  }

  private interface SegmentVisitor {
    void visit(int floor, LineSegment onPlane);
  }

  private final ArcNetwork network;
  private final GraphLayout graph;
  private final BitSet reached;
  private final Consumer<StretchVisitor> stretches;
  private final Envelope bounds = new Envelope();
  private double totalLength;

  /**
   * Longitudes count from that of the first point, and are scaled to be as long as latitudes there.
   */
  private double firstX = Double.NaN;

  private double scaleX = 1;
  private double cell;

  GraphOutlines(ArcNetwork network, BitSet reached, Consumer<StretchVisitor> stretches) {
    this.network = network;
    this.graph = (GraphLayout) network.layout();
    this.reached = reached;
    this.stretches = stretches;
  }

  /** Nodes with no coordinates are left out. */
  Outlines draw(int maxCorners) {
    SortedMap<Integer, Raster> floors = rasterise();
    int side = 1;
    for (;
        side < MAX_CELLS_ACROSS
            && floors.values().stream().mapToLong(Raster::cornerCount).sum() > maxCorners;
        side *= 2) {
      floors.replaceAll((floor, raster) -> raster.halved());
      cell *= 2;
    }
    return new Outlines(rings(floors, side), side > 1);
  }

  private SortedMap<Integer, Raster> rasterise() {
    forEachSegment(
        (floor, segment) -> {
          bounds.expandToInclude(segment.p0);
          bounds.expandToInclude(segment.p1);
          totalLength += segment.getLength();
        });
    cell = chooseCell();
    bounds.expandBy((GROWTH + 1) * cell);
    SortedMap<Integer, Raster> floors = new TreeMap<>();
    forEachSegment(
        (floor, segment) -> mark(segment, floors.computeIfAbsent(floor, unused -> new Raster())));
    floors.replaceAll((floor, raster) -> raster.grown(GROWTH).shrunk(SHRINKAGE));
    return floors;
  }

  private double chooseCell() {
    double extent = bounds.maxExtent();
    double metre = graph.isGeographic() ? Math.toDegrees(1 / LocalPlane.EARTH_RADIUS_METRES) : 1;
    double least =
        graph.defaultSnap() > 0 ? graph.defaultSnap() * POINT_SHARE_OF_SNAP * metre : metre;
    double fitting = Math.min(extent / CELLS_ACROSS, totalLength / MIN_CELLS_ALONG_EDGES);
    return NumberUtils.max(fitting, extent / MAX_CELLS_ACROSS, least);
  }

  private void mark(LineSegment segment, Raster raster) {
    int steps = 1 + (int) (2 * segment.getLength() / cell);
    for (int step = 0; step <= steps; step++) {
      Coordinate at = inCells(segment.pointAlong((double) step / steps));
      raster.add((int) at.y, (int) at.x, (int) at.x + 1);
    }
  }

  private List<List<Place>> rings(SortedMap<Integer, Raster> floors, int side) {
    Map<Integer, List<Coordinate>> beyond = nodesJustBeyond();
    List<List<Place>> rings = new ArrayList<>();
    floors.forEach(
        (floor, raster) -> {
          Geometry filled =
              withoutEmptyHoles(raster.polygons(), beyond.getOrDefault(floor, List.of()));
          Geometry smooth = TopologyPreservingSimplifier.simplify(filled, SMOOTHING / side);
          for (int i = 0; i < smooth.getNumGeometries(); i++) {
            Outlines.addRings(
                (Polygon) smooth.getGeometryN(i), corner -> onMap(corner, floor), rings);
          }
        });
    return rings;
  }

  /** The nodes out of reach that an edge leads to from one in reach, open or not, by floor. */
  private Map<Integer, List<Coordinate>> nodesJustBeyond() {
    Map<Integer, List<Coordinate>> beyond = new HashMap<>();
    Adjacency arcs = graph.arcs();
    reached.stream()
        .forEach(
            node ->
                arcs.leaving()
                    .forEachArc(
                        node,
                        arc -> {
                          int head = arcs.head(arc);
                          if (!reached.get(head)
                              && network.mayUse(arc)
                              && !Double.isNaN(graph.x(head))) {
                            beyond
                                .computeIfAbsent(floorOf(head), unused -> new ArrayList<>())
                                .add(inCells(onPlane(graph.x(head), graph.y(head))));
                          }
                        }));
    return beyond;
  }

  /** A polygon that lay in a hole is dropped with it. */
  private static Geometry withoutEmptyHoles(List<Polygon> polygons, List<Coordinate> beyond) {
    var factory = new GeometryFactory();
    List<LinearRing> dropped = new ArrayList<>();
    List<Polygon> kept = new ArrayList<>();
    for (Polygon polygon : polygons) {
      List<LinearRing> holes = new ArrayList<>();
      for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
        LinearRing hole = polygon.getInteriorRingN(i);
        (beyond.stream().anyMatch(node -> encloses(hole, node)) ? holes : dropped).add(hole);
      }
      kept.add(factory.createPolygon(polygon.getExteriorRing(), holes.toArray(LinearRing[]::new)));
    }
    kept.removeIf(
        polygon -> {
          Coordinate corner = polygon.getCoordinate();
          var firstCell = new Coordinate(corner.x + 0.5, corner.y + 0.5);
          return dropped.stream().anyMatch(hole -> encloses(hole, firstCell));
        });
    return factory.createMultiPolygon(kept.toArray(Polygon[]::new));
  }

  private static boolean encloses(LinearRing ring, Coordinate point) {
    return ring.getEnvelopeInternal().contains(point)
        && PointLocation.isInRing(point, ring.getCoordinates());
  }

  /** Of an edge between floors, only the start is drawn. */
  private void forEachSegment(SegmentVisitor visitor) {
    stretches.accept(
        (from, toward, share) -> {
          if (!Double.isNaN(from.x())) {
            Coordinate start = onPlane(from.x(), from.y());
            boolean goesOn =
                share > 0
                    && !Double.isNaN(graph.x(toward))
                    && graph.isSameFloor(from.node(), toward);
            Coordinate end =
                goesOn
                    ? new LineSegment(start, onPlane(graph.x(toward), graph.y(toward)))
                        .pointAlong(share)
                    : start;
            visitor.visit(floorOf(from.node()), new LineSegment(start, end));
          }
        });
  }

  /** -1 for a node that names none. */
  private int floorOf(int node) {
    String floor = graph.floorOf(node);
    return floor == null ? -1 : graph.floors().indexOf(floor);
  }

  private Coordinate onPlane(double x, double y) {
    if (!graph.isGeographic()) {
      return new Coordinate(x, y);
    }
    if (Double.isNaN(firstX)) {
      firstX = x;
      scaleX = Math.max(0.01, StrictMath.cos(Math.toRadians(y)));
    }
    return new Coordinate(LocalPlane.wrap(x - firstX) * scaleX, y);
  }

  private Coordinate inCells(Coordinate onPlane) {
    return new Coordinate(
        (onPlane.x - bounds.getMinX()) / cell, (onPlane.y - bounds.getMinY()) / cell);
  }

  private Place onMap(Coordinate inCells, int floor) {
    double x = bounds.getMinX() + inCells.x * cell;
    Place place =
        Places.at(
            graph.isGeographic() ? firstX + x / scaleX : x, bounds.getMinY() + inCells.y * cell);
    place.setFloor(floor < 0 ? null : graph.floors().get(floor));
    return place;
  }
}
