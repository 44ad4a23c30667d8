package dev.wayfield.routing.search.mesh;

import static dev.wayfield.map.mesh.NavMesh.NONE;
import static java.util.Objects.requireNonNull;

import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.List;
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
 *
 * <p>The far end of a link is one more root. With links, the first view of the goal's polygon need
 * not be the best, so each way to the goal or to a link waits in the queue as an {@link Arrival}.
 */
final class Polyanya {
  sealed interface Result {}

  record Found(LinkedLine route, double length) implements Result {
    /** The whole route, if it takes no link. */
    MeshLine path() {
      return route.walks().get(0);
    }
  }

  /** No route is shorter than the bound. */
  record NoneShorter() implements Result {}

  /** The search stopped early; a route may still exist. */
  record OutOfWork() implements Result {}

  /** {@code ride} is the last link on the way to it, if any. */
  private record Root(Point2 point, double distance, @Nullable Arrival ride) {}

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

  /** A way to the start of a link, or with none to the goal. */
  private record Arrival(
      Root root, double distance, MeshLinks.@Nullable Entrance entrance, PolygonChain corridor)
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
  private final @Nullable MeshLinks links;
  private final BitSet linksTaken = new BitSet(0);
  private final double bound;
  private final SearchBudget budget;
  private final PriorityQueue<Queued> queue = new PriorityQueue<>();
  private final Int2DoubleOpenHashMap distanceToCorner = new Int2DoubleOpenHashMap();

  /** In a search to many goals, which has no heuristic and no {@link #goal}. */
  private final @Nullable ManyGoals many;

  private long serial;

  /** It takes either {@code to} or {@code many}. */
  private Polyanya(
      PolygonFilter filter,
      @Nullable MeshLinks links,
      @Nullable Snap to,
      @Nullable ManyGoals many,
      double bound,
      SearchBudget budget) {
    this.filter = filter;
    this.links = links;
    this.mesh = filter.mesh();
    this.goal = to == null ? new Point2(0, 0) : Point2.of(to);
    this.aroundGoal = to == null ? Int2ObjectMaps.emptyMap() : filter.around(to);
    this.many = many;
    this.bound = bound;
    this.budget = budget;
    distanceToCorner.defaultReturnValue(Double.POSITIVE_INFINITY);
  }

  /** Looks only for a route shorter than {@code bound}; a tight bound makes the search small. */
  static Result find(PolygonFilter filter, Snap from, Snap to, double bound, SearchBudget budget) {
    return find(filter, null, from, to, bound, budget);
  }

  /** The same, where the route may take these links. */
  static Result find(
      PolygonFilter filter,
      @Nullable MeshLinks links,
      Snap from,
      Snap to,
      double bound,
      SearchBudget budget) {
    return leastLength(links, Point2.of(from), Point2.of(to)) < bound
        ? new Polyanya(filter, links, to, null, bound, budget).findFrom(from)
        : new NoneShorter();
  }

  /**
   * The length of the shortest route to each of many goals, with no link. It is above the bound, or
   * infinite, if there is none shorter, and NaN if the budget was spent first.
   */
  static double[] findLengths(
      PolygonFilter filter, Snap from, List<Snap> goals, double bound, SearchBudget budget) {
    var many = new ManyGoals(filter, goals);
    var search = new Polyanya(filter, null, null, many, bound, budget);
    search.addStart(from, 0);
    while (!many.areAllWithin(search.horizon()) && !budget.isSpent()) {
      search.step();
    }
    return many.lengthsWithin(search.horizon());
  }

  /**
   * A search with no goal, for {@link #addStart} and {@link #step}. It tells its budget of every
   * polygon that is nearer than the bound, and of no other.
   */
  static Polyanya flood(
      PolygonFilter filter, @Nullable MeshLinks links, double bound, SearchBudget budget) {
    return new Polyanya(filter, links, null, ManyGoals.everywhere(filter), bound, budget);
  }

  void addStart(Snap start, double distance) {
    lookAround(start, distance, null);
  }

  /** Expands the nearest node of a search to many goals. False if none is left. */
  boolean step() {
    Queued next = queue.poll();
    if (next != null) {
      expand(next.node());
    }
    return next != null;
  }

  private double horizon() {
    return queue.isEmpty() ? Double.POSITIVE_INFINITY : queue.element().estimate();
  }

  private static double leastLength(@Nullable MeshLinks links, Point2 from, Point2 goal) {
    return links == null
        ? from.distanceTo(goal)
        : links.lower(from.distanceTo(goal), from::distanceTo);
  }

  private Result findFrom(Snap from) {
    PolygonChain arrived = lookAround(from, 0, null);
    // With no links, the first node in the goal's polygon has an exact estimate, and so is best.
    while (arrived == null) {
      if (queue.isEmpty()) {
        return new NoneShorter();
      }
      if (budget.isSpent()) {
        return new OutOfWork();
      }
      Node node = queue.remove().node();
      if (node instanceof Arrival arrival && arrival.entrance() == null) {
        return new Found(routeTo(arrival, Point2.of(from)), arrival.distance());
      }
      arrived = expand(node);
    }
    MeshLine path = pull(Point2.of(from), arrived, aroundGoal, goal);
    return new Found(LinkedLine.of(path), path.length());
  }

  /** Goes on from a node. Returns the corridor if the goal is there. */
  private @Nullable PolygonChain expand(Node node) {
    if (node instanceof View view) {
      return project(view.root(), view.cone(), view.passage(), view.corridor());
    }
    if (node instanceof Arrival arrival) {
      return takeLink(arrival, requireNonNull(arrival.entrance()));
    }
    var turn = (Turn) node;
    if (turn.root().distance() != distanceToCorner.get(turn.wall())) {
      return null;
    }
    PolygonChain arrived = sweep(turn, true);
    return arrived != null ? arrived : sweep(turn, false);
  }

  private @Nullable PolygonChain takeLink(Arrival arrival, MeshLinks.Entrance entrance) {
    if (linksTaken.get(entrance.number)) {
      return null;
    }
    linksTaken.set(entrance.number);
    return lookAround(entrance.link.to(), arrival.distance() + entrance.length, arrival);
  }

  /** Starts to walk from a point. Returns the corridor if the goal is there. */
  private @Nullable PolygonChain lookAround(Snap point, double distance, @Nullable Arrival ride) {
    var root = new Root(Point2.of(point), distance, ride);
    for (PolygonChain corridor : filter.around(point).values()) {
      if (project(root, Cone.ALL, Passage.AT_ROOT, corridor) != null) {
        return corridor;
      }
    }
    return null;
  }

  private LinkedLine routeTo(Arrival last, Point2 start) {
    LinkedLine route =
        LinkedLine.of(pull(walkStart(last, start), last.corridor(), aroundGoal, goal));
    for (Arrival ride = last.root().ride(); ride != null; ride = ride.root().ride()) {
      MeshLinks.Entrance entrance = requireNonNull(ride.entrance());
      route =
          route.after(
              pull(walkStart(ride, start), ride.corridor(), entrance.around, entrance.point),
              entrance.link);
    }
    return route;
  }

  private static Point2 walkStart(Arrival arrival, Point2 start) {
    Arrival ride = arrival.root().ride();
    return ride == null ? start : Point2.of(requireNonNull(ride.entrance()).link.to());
  }

  private MeshLine pull(
      Point2 from, PolygonChain corridor, Int2ObjectMap<PolygonChain> aroundEnd, Point2 end) {
    IntList polygons = corridor.forwards();
    polygons.addAll(aroundEnd.get(corridor.polygon).backwards());
    return Funnel.pull(mesh, polygons, from, end);
  }

  /**
   * Queues what a root sees of the corridor's last polygon. Returns the corridor if the goal is
   * there.
   */
  private @Nullable PolygonChain project(
      Root root, Cone cone, Passage passage, PolygonChain corridor) {
    if (many != null) {
      many.offer(corridor.polygon, point -> distanceTo(point, root, cone, passage.entry()));
    }
    if (links != null) {
      queueArrivals(links, root, cone, passage.entry(), corridor);
    } else if (aroundGoal.containsKey(corridor.polygon)) {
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

  private void queueArrivals(
      MeshLinks all, Root root, Cone cone, int entry, PolygonChain corridor) {
    if (aroundGoal.containsKey(corridor.polygon)) {
      double distance = distanceTo(goal, root, cone, entry);
      offer(distance, new Arrival(root, distance, null, corridor));
    }
    for (MeshLinks.Entrance entrance : all.in(corridor.polygon)) {
      budget.step();
      if (!linksTaken.get(entrance.number)) {
        double distance = distanceTo(entrance.point, root, cone, entry);
        offer(distance + entrance.rest(), new Arrival(root, distance, entrance, corridor));
      }
    }
  }

  /** The way from the start to a point of the polygon that a root looks into. */
  private double distanceTo(Point2 point, Root root, Cone cone, int entry) {
    Point2 origin = root.point();
    return root.distance()
        + (entry == NONE
            ? origin.distanceTo(point)
            : cone.shortestVia(
                mesh.end(entry).minus(origin),
                mesh.start(entry).minus(origin),
                point.minus(origin)));
  }

  private void offer(double estimate, Node node) {
    if (estimate < bound) {
      queue.add(new Queued(estimate, serial++, node));
    }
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
    // With many goals, the rest is the way to the side: half the way there and back.
    double rest =
        many == null
            ? narrowed.shortestVia(toStart, toEnd, goal.minus(root.point()))
            : narrowed.shortestVia(toStart, toEnd, new Point2(0, 0)) / 2;
    if (links != null) {
      rest =
          links.lower(
              rest, point -> narrowed.shortestVia(toStart, toEnd, point.minus(root.point())));
    }
    double estimate = root.distance() + rest;
    if (estimate < bound && (!filter.isDeadEnd(entry) || holdsGoalOrLink(polygon))) {
      View view = new View(root, narrowed, passage, new PolygonChain(polygon, corridor));
      queue.add(new Queued(estimate, serial++, view));
    }
  }

  private boolean holdsGoalOrLink(int polygon) {
    return (many == null ? aroundGoal.containsKey(polygon) : many.hasOneIn(polygon))
        || (links != null && !links.in(polygon).isEmpty());
  }

  private void queueTurn(Root root, Point2 heading, int side, PolygonChain corridor) {
    Point2 corner = mesh.start(side);
    double distance = root.distance() + heading.length();
    double estimate = many == null ? distance + leastLength(links, corner, goal) : distance;
    if (estimate >= bound || heading.length() <= mesh.epsilon()) {
      return;
    }
    int wall = wallAt(side);
    if (wall != NONE && distance < distanceToCorner.get(wall)) {
      distanceToCorner.put(wall, distance);
      Turn turn = new Turn(new Root(corner, distance, root.ride()), heading, side, wall, corridor);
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
