package dev.wayfield.routing.search.mesh;

import static dev.wayfield.map.mesh.NavMesh.NONE;

import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The shortest any-angle route across polygons of equal cost, after Cui, Harabor and Grastien,
 * "Compromise-free Pathfinding on a Navigation Mesh" (IJCAI 2017).
 *
 * <p>It is A* over {@link View views}: a root, which is the start or a corner, and the interval of
 * a side that is seen from it. Pushing a view across a polygon gives the paper's observable
 * successors. Its non-observable ones come from a {@link Turn} at a corner, which waits in the
 * queue itself, so that each corner is turned only by the shortest way to it.
 *
 * <p>Corners are found as the search meets them, so closing a polygon needs no preparation.
 */
final class Polyanya {
  sealed interface Result {}

  record Found(MeshLine path) implements Result {}

  /** No route is shorter than the bound. */
  record NoneShorter() implements Result {}

  /** The search stopped early; a route may still exist. */
  record OutOfWork() implements Result {}

  private record Root(Point2 point, double distance) {}

  private sealed interface Node {}

  /** What a root sees through the side by which the corridor's last polygon is entered. */
  private record View(Root root, Cone cone, Passage passage, PolygonChain corridor)
      implements Node {}

  /**
   * The side that a view came through last. A straight line passes no side twice, but where many
   * corners are collinear, rounding can lead a view round in a circle. Brent's method finds that,
   * by remembering the side passed at each power of two.
   */
  private record Passage(int entry, int count, int remembered) {
    static final Passage AT_ROOT = new Passage(NONE, 0, NONE);

    Passage through(int side) {
      return new Passage(side, count + 1, Integer.bitCount(count + 1) == 1 ? side : remembered);
    }
  }

  /** A corner, reached with that heading, at the start of a side of the corridor's last polygon. */
  private record Turn(Root root, Point2 heading, int side, int wall, PolygonChain corridor)
      implements Node {}

  private record Queued(double estimate, long serial, Node node) implements Comparable<Queued> {
    @Override
    public int compareTo(Queued other) {
      int order = Double.compare(estimate, other.estimate);
      return order != 0 ? order : Long.compare(other.serial, serial);
    }
  }

  private final PolygonFilter filter;
  private final NavMesh mesh;
  private final Point2 goal;
  private final Int2ObjectMap<PolygonChain> aroundGoal;
  private final double bound;
  private final SearchBudget budget;
  private final PriorityQueue<Queued> queue = new PriorityQueue<>();
  private final Int2DoubleOpenHashMap distanceToCorner = new Int2DoubleOpenHashMap();
  private long serial;

  private Polyanya(PolygonFilter filter, Snap to, double bound, SearchBudget budget) {
    this.filter = filter;
    this.mesh = filter.mesh();
    this.goal = Point2.of(to);
    this.aroundGoal = filter.around(to);
    this.bound = bound;
    this.budget = budget;
    distanceToCorner.defaultReturnValue(Double.POSITIVE_INFINITY);
  }

  /** Looks only for a route shorter than {@code bound}; a tight bound makes the search small. */
  static Result find(PolygonFilter filter, Snap from, Snap to, double bound, SearchBudget budget) {
    return Point2.of(from).distanceTo(Point2.of(to)) < bound
        ? new Polyanya(filter, to, bound, budget).findFrom(from)
        : new NoneShorter();
  }

  private Result findFrom(Snap from) {
    Root start = new Root(Point2.of(from), 0);
    PolygonChain arrived = null;
    for (PolygonChain corridor : filter.around(from).values()) {
      if (arrived == null) {
        arrived = project(start, Cone.ALL, Passage.AT_ROOT, corridor);
      }
    }
    // A node that reaches the goal's polygon has an exact estimate, and none left is lower.
    while (arrived == null) {
      if (queue.isEmpty()) {
        return new NoneShorter();
      }
      if (budget.isSpent()) {
        return new OutOfWork();
      }
      Node node = queue.remove().node();
      if (node instanceof View view) {
        arrived = project(view.root(), view.cone(), view.passage(), view.corridor());
      } else if (node instanceof Turn turn
          && turn.root().distance() == distanceToCorner.get(turn.wall())) {
        arrived = sweep(turn, true);
        arrived = arrived != null ? arrived : sweep(turn, false);
      }
    }
    IntList polygons = arrived.forwards();
    polygons.addAll(aroundGoal.get(arrived.polygon).backwards());
    return new Found(Funnel.pull(mesh, polygons, Point2.of(from), goal));
  }

  /**
   * Queues what a root sees of the corridor's last polygon. Returns the corridor if the goal is
   * there.
   */
  private @Nullable PolygonChain project(
      Root root, Cone cone, Passage passage, PolygonChain corridor) {
    if (aroundGoal.containsKey(corridor.polygon)) {
      return corridor;
    }
    budget.expand(corridor.polygon);
    int entry = passage.entry();
    int end = mesh.firstSide(corridor.polygon + 1);
    for (int side = mesh.firstSide(corridor.polygon); side < end; side++) {
      budget.step();
      if (side == entry) {
        continue;
      }
      Point2 toStart = mesh.start(side).minus(root.point());
      // The entry's own ends were met in the polygon before.
      boolean met = entry != NONE && side == mesh.nextSide(entry);
      if (!met && cone.reaches(toStart, mesh.epsilon())) {
        queueTurn(root, toStart, side, corridor);
      }
      int twin = filter.across(side);
      if (twin != NONE
          && twin != passage.remembered()
          && (entry == NONE || liesBeyond(side, entry))) {
        queueView(root, cone, toStart, passage.through(twin), corridor);
      }
    }
    return null;
  }

  /**
   * Rounding can make a straight boundary slightly concave. Without this test, a view along it
   * would cross back and forth for ever.
   */
  private boolean liesBeyond(int side, int entry) {
    Point2 origin = mesh.start(entry);
    Point2 along = mesh.end(entry).minus(origin);
    return along.cross(mesh.start(side).minus(origin)) > 0
        || along.cross(mesh.end(side).minus(origin)) > 0;
  }

  private void queueView(
      Root root, Cone cone, Point2 toStart, Passage passage, PolygonChain corridor) {
    int entry = passage.entry();
    Point2 toEnd = mesh.start(entry).minus(root.point());
    Cone narrowed = cone.through(toStart, toEnd);
    if (narrowed == null) {
      return;
    }
    int polygon = mesh.polygonOf(entry);
    double estimate =
        root.distance() + narrowed.shortestVia(toStart, toEnd, goal.minus(root.point()));
    if (estimate < bound && (!filter.isDeadEnd(entry) || aroundGoal.containsKey(polygon))) {
      View view = new View(root, narrowed, passage, new PolygonChain(polygon, corridor));
      queue.add(new Queued(estimate, serial++, view));
    }
  }

  private void queueTurn(Root root, Point2 heading, int side, PolygonChain corridor) {
    Point2 corner = mesh.start(side);
    double distance = root.distance() + heading.length();
    double estimate = distance + corner.distanceTo(goal);
    if (estimate >= bound || heading.length() <= mesh.epsilon()) {
      return;
    }
    int wall = wallAt(side);
    if (wall != NONE && distance < distanceToCorner.get(wall)) {
      distanceToCorner.put(wall, distance);
      Turn turn = new Turn(new Root(corner, distance), heading, side, wall, corridor);
      queue.add(new Queued(estimate, serial++, turn));
    }
  }

  /**
   * The first wall clockwise round the start of a side, or NONE if there is no wall at that vertex.
   * It identifies the corner, because the vertex alone would not tell the two halves of a pinch
   * point apart.
   */
  private int wallAt(int first) {
    int side = first;
    do {
      budget.step();
      int twin = filter.across(side);
      if (twin == NONE) {
        return side;
      }
      side = mesh.nextSide(twin);
    } while (side != first);
    return NONE;
  }

  /**
   * Sweeps round a corner, from the direction of the previous root to the wall. Whatever lies past
   * a half turn is hidden from that root, and so is viewed from the corner.
   */
  private @Nullable PolygonChain sweep(Turn turn, boolean anticlockwise) {
    Point2 heading = turn.heading();
    Cone hidden = anticlockwise ? new Cone(heading, null) : new Cone(null, heading);
    Point2 direction = new Point2(-heading.x(), -heading.y());
    PolygonChain corridor = turn.corridor();
    int side = turn.side();
    double quarters = 0;
    while (true) {
      budget.step();
      int exit = anticlockwise ? mesh.previousSide(side) : side;
      Point2 next = (anticlockwise ? mesh.start(exit) : mesh.end(exit)).minus(turn.root().point());
      boolean partlySeen = quarters < 2;
      quarters +=
          anticlockwise ? Cone.quarterTurns(direction, next) : Cone.quarterTurns(next, direction);
      // Near a full turn the hidden half plane ends too, so there it must not cut the view.
      Cone cone = partlySeen && quarters < 3.5 ? hidden : Cone.ALL;
      if (quarters >= 2 && project(turn.root(), cone, Passage.AT_ROOT, corridor) != null) {
        return corridor;
      }
      int twin = filter.across(exit);
      if (twin == NONE) {
        return null;
      }
      direction = next;
      side = anticlockwise ? twin : mesh.nextSide(twin);
      corridor = new PolygonChain(mesh.polygonOf(twin), corridor);
    }
  }
}
