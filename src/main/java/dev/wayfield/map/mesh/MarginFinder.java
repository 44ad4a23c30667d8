package dev.wayfield.map.mesh;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import org.locationtech.jts.algorithm.Distance;

/**
 * Finds the ground that is too near an obstacle for a disc. That is a strip along each wall, and a
 * sector at each corner that juts out. A sector's arc is drawn outside its circle, so the disc
 * never overlaps the corner.
 */
public final class MarginFinder {
  /** The most that an arc turns at one corner. It then lies at most 2% outside its circle. */
  private static final double MAX_TURN = Math.PI / 8;

  private static final double MAX_REACH = 1.02;

  private static final List<Obstacle> OBSTACLES =
      List.of(Obstacle.WALL, Obstacle.CLOSURE, Obstacle.AVOIDED);

  private record Visit(int polygon, Beam beam) {}

  private final MeshLayout layout;
  private final NavMesh mesh;
  private final IntFunction<Obstacle> obstacleAt;
  private final double radius;
  private final Int2ObjectMap<List<Margin>> found = new Int2ObjectOpenHashMap<>();

  private MarginFinder(MeshLayout layout, IntFunction<Obstacle> obstacleAt, double radius) {
    this.layout = layout;
    this.mesh = layout.mesh();
    this.obstacleAt = obstacleAt;
    this.radius = radius;
  }

  /** How far from an obstacle its margin can reach. */
  static double reach(double radius) {
    return MAX_REACH * radius;
  }

  /**
   * The margins that lie on each of some polygons of the definition. Their order does not depend on
   * which other polygons are asked for.
   *
   * @param layout the mesh as it is cut for agents of no size
   * @param obstacleAt what each of its nodes is
   */
  public static Int2ObjectMap<List<Margin>> find(
      MeshLayout layout, IntFunction<Obstacle> obstacleAt, double radius, int[] polygons) {
    var finder = new MarginFinder(layout, obstacleAt, radius);
    for (int polygon : polygons) {
      finder.found.put(polygon, new ArrayList<>(0));
    }
    for (int polygon : layout.uncut().polygonsWithin(polygons, radius)) {
      layout.cuts().forEachPiece(polygon, finder::addMarginsOf);
    }
    return finder.found;
  }

  private void addMarginsOf(int node) {
    for (Obstacle obstacle : OBSTACLES) {
      if (!obstacleAt.apply(node).isAtLeast(obstacle)) {
        for (int side = mesh.firstSide(node); side < mesh.firstSide(node + 1); side++) {
          if (across(side).isAtLeast(obstacle)) {
            addMarginsOf(side, obstacle);
          }
        }
      }
    }
  }

  /** The strip along a side, and the sector at its end. A worse obstacle has its own. */
  private void addMarginsOf(int side, Obstacle obstacle) {
    var fan = IntArrayList.of(mesh.polygonOf(side));
    int next = mesh.nextSide(side);
    while (!across(next).isAtLeast(obstacle)) {
      fan.add(mesh.neighbour(next));
      next = mesh.nextSide(mesh.twin(next));
    }
    if (across(side) == obstacle) {
      addStrip(side, obstacle);
    }
    if (across(side) == obstacle || across(next) == obstacle) {
      addSector(mesh.end(side), normal(side), normal(next), fan, obstacle);
    }
  }

  private void addStrip(int side, Obstacle obstacle) {
    Point2 start = mesh.start(side);
    Point2 end = mesh.end(side);
    Point2 normal = normal(side);
    Point2 out = normal.times(radius);
    // The outer side is cut first, so that the cuts along the ends stop there.
    var patch = new Patch(List.of(end.plus(out), start.plus(out), start, end));
    var beam = Beam.ofWall(start, end, normal);
    spread(new Margin(patch, obstacle), start, end, beam, IntList.of(mesh.polygonOf(side)));
  }

  /** The sector that turns clockwise from one unit vector to another, if they turn that way. */
  private void addSector(Point2 corner, Point2 first, Point2 last, IntList fan, Obstacle obstacle) {
    double sine = last.cross(first);
    double gap = radius * first.distanceTo(last);
    boolean turnsBack = radius * first.plus(last).length() <= mesh.tolerance();
    if (gap <= mesh.epsilon() || (sine <= 0 && !turnsBack)) {
      return;
    }
    double angle = StrictMath.atan2(Math.abs(sine), first.dot(last));
    int turns = (int) Math.max(1, Math.ceil(angle / MAX_TURN - 1e-6));
    double distance = radius / StrictMath.cos(angle / turns / 2);
    List<Point2> ring = new ArrayList<>(List.of(corner.plus(first.times(radius))));
    for (int i = 0; i < turns; i++) {
      ring.add(corner.plus(first.rotated(-(i + 0.5) * angle / turns).times(distance)));
    }
    ring.add(corner.plus(last.times(radius)));
    ring.add(corner);
    var margin = new Margin(new Patch(ring), obstacle);
    spread(margin, corner, corner, Beam.ofCorner(corner, last, first), fan);
  }

  /** Adds the margin of an obstacle's segment to each polygon that its beam reaches. */
  private void spread(Margin margin, Point2 start, Point2 end, Beam beam, IntList firstNodes) {
    NavMesh uncut = layout.uncut().mesh();
    Deque<Visit> waiting = new ArrayDeque<>();
    firstNodes
        .intStream()
        .map(layout.cuts()::polygonOf)
        .distinct()
        .forEach(polygon -> waiting.push(new Visit(polygon, beam)));
    IntSet reached = new IntOpenHashSet();
    while (!waiting.isEmpty()) {
      Visit visit = waiting.pop();
      List<Margin> margins = found.get(visit.polygon);
      if (reached.add(visit.polygon) && margins != null) {
        margins.add(margin);
      }
      for (int side = uncut.firstSide(visit.polygon);
          side < uncut.firstSide(visit.polygon + 1);
          side++) {
        Beam onward =
            uncut.twin(side) == NavMesh.NONE
                ? null
                : visit.beam.through(uncut.start(side), uncut.end(side), mesh.epsilon());
        if (onward != null && isInReach(start, end, uncut.start(side), uncut.end(side))) {
          waiting.push(new Visit(uncut.neighbour(side), onward));
        }
      }
    }
  }

  private boolean isInReach(Point2 start, Point2 end, Point2 otherStart, Point2 otherEnd) {
    return Distance.segmentToSegment(
            start.coordinate(), end.coordinate(), otherStart.coordinate(), otherEnd.coordinate())
        < reach(radius);
  }

  private Obstacle across(int side) {
    return mesh.twin(side) == NavMesh.NONE ? Obstacle.WALL : obstacleAt.apply(mesh.neighbour(side));
  }

  /** The unit vector from a side into its polygon. */
  private Point2 normal(int side) {
    Point2 step = mesh.end(side).minus(mesh.start(side));
    double length = step.length();
    return new Point2(-step.y() / length, step.x() / length);
  }
}
