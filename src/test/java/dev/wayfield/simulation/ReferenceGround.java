package dev.wayfield.simulation;

import static dev.wayfield.map.mesh.Meshes.JTS;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.Walkable;
import dev.wayfield.map.mesh.Meshes;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.operation.buffer.BufferOp;
import org.locationtech.jts.operation.buffer.BufferParameters;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/**
 * A walkable area under its overlays, as one agent sees it, from JTS alone. A planner may round
 * corners a little wide, so there are two bounds: where the agent may be, and where it surely can.
 */
final class ReferenceGround {
  /** More than a mesh's tolerance, and less than any gap that matters. */
  static final double HAIR = 1e-3;

  private final ReferenceAgent agent;
  private final List<Edit> overlays;
  private final Geometry open;
  private final PreparedGeometry mayBe;
  private final PreparedGeometry mayBeLedOut;
  private final PreparedGeometry canBe;

  /** The ends of the straight lines of every shortest route, and the ways between them. */
  private final Map<Place, Map<Place, Way>> corners = new HashMap<>();

  ReferenceGround(Walkable room, Collection<Edit> allOverlays, ReferenceAgent agent) {
    this.agent = agent;
    overlays =
        allOverlays.stream()
            .filter(edit -> agent.isAmong(edit.getOnly(), edit.getExcept()))
            .toList();
    Geometry floor =
        without(Meshes.shape(room.getOutline()), room.getHoles().stream().map(Meshes::shape));
    open = without(floor, overlays(Op.BLOCK).map(ReferenceGround::shape));
    mayBe = PreparedGeometryFactory.prepare(open.buffer(HAIR - 0.99 * agent.radius()));
    mayBeLedOut = PreparedGeometryFactory.prepare(floor.buffer(HAIR - 0.99 * agent.radius()));
    var mitred =
        new BufferParameters(1, BufferParameters.CAP_FLAT, BufferParameters.JOIN_MITRE, 50);
    canBe =
        PreparedGeometryFactory.prepare(
            BufferOp.bufferOp(open, -HAIR - 1.03 * agent.radius(), mitred));
  }

  private static Geometry without(Geometry ground, Stream<Geometry> obstacles) {
    return obstacles.reduce(
        ground, (left, obstacle) -> OverlayNGRobust.overlay(left, obstacle, OverlayNG.DIFFERENCE));
  }

  private Stream<Edit> overlays(Op op) {
    return overlays.stream().filter(edit -> edit.getOp() == op);
  }

  boolean has(Op op) {
    return overlays(op).findAny().isPresent();
  }

  private static Geometry shape(Edit edit) {
    Area area = edit.getArea();
    return Meshes.shape(area.getBox() == null ? area.getPolygon() : Points.corners(area.getBox()));
  }

  private static Geometry line(Place from, Place to) {
    Coordinate[] ends = Meshes.coordinates(List.of(from, to));
    return ends[0].equals2D(ends[1]) ? JTS.createPoint(ends[0]) : JTS.createLineString(ends);
  }

  boolean mayStandAt(Place place) {
    return mayBe.covers(line(place, place));
  }

  boolean canStandAt(Place place) {
    return canBe.covers(line(place, place));
  }

  /** Whether nothing is near the line between two places. */
  boolean surelySees(Place from, Place to) {
    return open.covers(line(from, to).buffer(HAIR));
  }

  /** False if the line from a place leaves open ground after it has been on it. */
  boolean maySee(Place from, Place to) {
    Geometry line = line(from, to);
    Geometry blocked = line.difference(open.buffer(HAIR));
    Geometry inTheOpen = line.intersection(open.buffer(-HAIR));
    return blocked.isEmpty()
        || inTheOpen.isEmpty()
        || Arrays.stream(blocked.getCoordinates())
            .allMatch(
                point ->
                    point.distance(line.getCoordinate()) < inTheOpen.distance(line(from, from)));
  }

  /** Walks a path. It may begin with a way out of a closure. */
  Walk walk(List<Place> path) {
    Walk walk = Walk.NONE;
    boolean mayBeCaught = !canStandAt(path.get(0));
    for (int i = 1; i < path.size() && walk.isOpen(); i++) {
      Place from = path.get(i - 1);
      Place to = path.get(i);
      Walk step =
          to.getLink() != null
              ? ride(from, to)
              : cross(from, to, mayBeCaught ? mayBeLedOut : mayBe);
      walk = step.isOpen() ? walk.then(step) : step;
      mayBeCaught &= !canStandAt(to);
    }
    return walk;
  }

  private Walk ride(Place from, Place to) {
    return overlays(Op.LINK)
        .filter(link -> link.getName().equals(to.getLink()) && mayStandAt(from) && mayStandAt(to))
        .filter(
            link ->
                joins(link.getFrom(), link.getTo(), from, to)
                    || (!link.getOneWay() && joins(link.getTo(), link.getFrom(), from, to)))
        .map(link -> Walk.along(way(link.getCost(), link.getCost(), true), false))
        .findAny()
        .orElse(Walk.failed("no link leads from %s to %s".formatted(from, to)));
  }

  private static boolean joins(Place entrance, Place exit, Place from, Place to) {
    return Points.distance(entrance, from) < HAIR && Points.distance(exit, to) < HAIR;
  }

  private Walk cross(Place from, Place to, PreparedGeometry ground) {
    Geometry line = line(from, to);
    if (!ground.covers(line) || isAgainstTheFlow(from, to, -HAIR)) {
      return Walk.failed("there is no way from %s to %s".formatted(from, to));
    }
    // Along a rim, a line may pay for either side. Slow zones are never under 1.
    double length = line.getLength();
    return new Walk(
        null,
        way(cost(from, to, -HAIR), length, false),
        way(cost(from, to, HAIR), length, false),
        0,
        !canBe.covers(line) || isAgainstTheFlow(from, to, HAIR));
  }

  private boolean isAgainstTheFlow(Place from, Place to, double margin) {
    return overlays(Op.ONE_WAY)
        .anyMatch(
            area ->
                Points.angle(Points.heading(from, to), area.getHeading()) > 90 - 10 * margin
                    && shape(area).buffer(margin).intersection(line(from, to)).getLength() > 0);
  }

  /** The cost of a line, with every slow zone grown by a margin. */
  private double cost(Place from, Place to, double margin) {
    List<Edit> zones = overlays(Op.COST).toList();
    List<Geometry> shapes = zones.stream().map(zone -> shape(zone).buffer(margin)).toList();
    double[] shares =
        DoubleStream.concat(
                DoubleStream.of(0, 1),
                shapes.stream()
                    .flatMap(
                        shape -> Arrays.stream(shape.intersection(line(from, to)).getCoordinates()))
                    .mapToDouble(rim -> Points.share(from, to, EventBuilders.at(rim.x, rim.y))))
            .sorted()
            .toArray();
    double cost = 0;
    for (int i = 1; i < shares.length; i++) {
      Place middle = Points.between(from, to, (shares[i - 1] + shares[i]) / 2);
      double factor = 1;
      for (int zone = 0; zone < zones.size(); zone++) {
        factor *=
            shapes.get(zone).intersects(line(middle, middle)) ? zones.get(zone).getFactor() : 1;
      }
      cost += factor * (shares[i] - shares[i - 1]) * Points.distance(from, to);
    }
    return cost;
  }

  private Way way(double cost, double length, boolean rides) {
    double seconds =
        Double.isFinite(agent.speed()) ? cost / agent.speed() : Double.POSITIVE_INFINITY;
    return new Way(agent.fastest() ? seconds : cost, length, seconds, rides);
  }

  /**
   * The cost of a route through some places that the agent can surely take, by a visibility graph.
   * No exact route costs more. Infinite if none is found.
   */
  double bound(List<Place> places) {
    if (corners.isEmpty()) {
      Arrays.stream(canBe.getGeometry().getCoordinates())
          .forEach(corner -> add(EventBuilders.at(corner.x, corner.y), corners));
      overlays(Op.LINK)
          .filter(link -> canStandAt(link.getFrom()) && canStandAt(link.getTo()))
          .forEach(this::addLink);
    }
    Map<Place, Map<Place, Way>> graph = new HashMap<>();
    corners.forEach((corner, ways) -> graph.put(corner, new HashMap<>(ways)));
    places.forEach(place -> add(place, graph));
    double cost = places.stream().allMatch(this::canStandAt) ? 0 : Double.POSITIVE_INFINITY;
    for (int i = 1; i < places.size(); i++) {
      Way leg = Dijkstra.spread(Map.of(places.get(i - 1), Way.NONE), graph::get).get(places.get(i));
      cost += leg == null ? Double.POSITIVE_INFINITY : leg.cost();
    }
    return cost;
  }

  private void addLink(Edit link) {
    Way way = way(link.getCost(), link.getCost(), true);
    add(link.getFrom(), corners);
    add(link.getTo(), corners);
    corners.get(link.getFrom()).merge(link.getTo(), way, Way::better);
    if (!link.getOneWay()) {
      corners.get(link.getTo()).merge(link.getFrom(), way, Way::better);
    }
  }

  private void add(Place place, Map<Place, Map<Place, Way>> graph) {
    if (graph.putIfAbsent(place, new HashMap<>()) != null) {
      return;
    }
    for (Place other : graph.keySet()) {
      if (!other.equals(place) && canBe.covers(line(place, other))) {
        double length = Points.distance(place, other);
        Way way = way(has(Op.COST) ? cost(place, other, HAIR) : length, length, false);
        if (!isAgainstTheFlow(place, other, HAIR)) {
          graph.get(place).put(other, way);
        }
        if (!isAgainstTheFlow(other, place, HAIR)) {
          graph.get(other).put(place, way);
        }
      }
    }
  }
}
