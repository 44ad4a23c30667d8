package dev.wayfield.simulation;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edge;
import dev.wayfield.events.Place;
import dev.wayfield.events.Turn;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The geometry of a map as it was defined: numbered places, and the arcs between them. */
interface ReferenceLayout {
  /** What {@link #locate} gives for a place that is not on the map. */
  int NOWHERE = -1;

  /**
   * One direction of a graph's edge, or a step between two cells.
   *
   * @param cost before any factor
   * @param edge as it was defined, or null on a grid
   * @param beside the two cells that a diagonal step passes between
   */
  record Arc(
      int id, int from, int to, double cost, double length, Edge edge, List<Integer> beside) {
    double width() {
      return edge == null || edge.getWidth() == null ? Double.POSITIVE_INFINITY : edge.getWidth();
    }
  }

  /** What an area takes. */
  record Region(BitSet places, BitSet arcs) {

    boolean touches(Arc arc) {
      return places.get(arc.from()) || scales(arc);
    }

    boolean scales(Arc arc) {
      return places.get(arc.to()) || arcs.get(arc.id());
    }
  }

  int size();

  List<Arc> arcs();

  List<Arc> arcsFrom(int place);

  /** The cell or node that a place in an area means. */
  int locate(Place place);

  /** The number of a place that is written as answers must write it, or else {@link #NOWHERE}. */
  int identify(Place place);

  /** The arcs that pass a point on an edge. There are none for a cell or a node. */
  default List<Arc> arcsThrough(int place) {
    return List.of();
  }

  /** How far along an arc one of its points lies, from 0 to 1. */
  default double share(Arc arc, int place) {
    return place == arc.from() ? 0 : 1;
  }

  /** Points on edges are numbered after the cells or nodes. */
  default boolean isOnEdge(int place) {
    return false;
  }

  /** The grid of each floor. A graph has none. */
  List<ReferenceGrid> grids();

  default boolean isGrid() {
    return !grids().isEmpty();
  }

  /** The grid that a cell is in. */
  default ReferenceGrid gridOf(int cell) {
    return grids().stream().filter(grid -> grid.has(cell)).findFirst().orElseThrow();
  }

  boolean hasSeveralFloors();

  /** The sequences of nodes that a graph forbids or prices. */
  default List<Turn> turns() {
    return List.of();
  }

  default boolean hasCoordinates() {
    return IntStream.range(0, size()).allMatch(place -> place(place).getX() != null);
  }

  /** Whether a place gives only coordinates, where it must also give a floor. */
  default boolean lacksFloor(Place place) {
    return hasSeveralFloors() && place.getNode() == null && place.getFloor() == null;
  }

  default boolean lacksFloor(Area area) {
    boolean hasShape = area.getBox() != null || !area.getPolygon().isEmpty();
    return (hasSeveralFloors() && hasShape && area.getFloor() == null)
        || placesOf(area).anyMatch(this::lacksFloor);
  }

  /** NaN if the arc has no direction. */
  default double heading(Arc arc) {
    return Points.heading(place(arc.from()), place(arc.to()));
  }

  /** A place as answers write it. */
  Place place(int place);

  /**
   * A place as distances are measured from it: a node has its coordinates, and a cell may stand for
   * its points.
   */
  Place measured(Place place);

  /** The straight distance, or NaN across floors and where there are no coordinates. */
  default double distance(Place from, int to) {
    return Points.distance(measured(from), place(to));
  }

  /** The part of an area that lies on the map. */
  Region region(Area area);

  /** Whether every place and edge that an area names is on the map. */
  boolean holds(Area area);

  boolean startsAsWall(int place);

  double startingFactor(Arc arc);

  /** The places where an agent of this radius cannot stand, given those that are closed. */
  BitSet tooTight(BitSet closed, double radius);

  /** Whether an arc can be passed while only the given places are open. */
  boolean clearsCorners(Arc arc, IntPredicate open);

  /** An area's places, each on the area's floor if it names none. */
  static Stream<Place> placesOf(Area area) {
    return area.getPlaces().stream().map(place -> Points.onFloor(place, area.getFloor()));
  }

  static Path2D outline(List<Place> corners) {
    var outline = new Path2D.Double();
    outline.moveTo(corners.get(0).getX(), corners.get(0).getY());
    corners.forEach(corner -> outline.lineTo(corner.getX(), corner.getY()));
    outline.closePath();
    return outline;
  }

  static Rectangle2D outline(Box box) {
    var outline = new Rectangle2D.Double();
    outline.setFrameFromDiagonal(box.getX0(), box.getY0(), box.getX1(), box.getY1());
    return outline;
  }
}
