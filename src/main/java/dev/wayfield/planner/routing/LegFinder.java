package dev.wayfield.planner.routing;

import dev.wayfield.events.Status;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.search.Algorithm;
import dev.wayfield.search.Course;
import dev.wayfield.search.Heuristic;
import dev.wayfield.search.NodeCourse;
import dev.wayfield.search.Query;
import dev.wayfield.search.Reach;
import dev.wayfield.search.SearchResult;
import dev.wayfield.search.Searcher;
import dev.wayfield.search.mesh.MeshRoutes;
import dev.wayfield.table.ChaseTable;
import dev.wayfield.table.DistanceTable;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Finds one leg of a route: from a table where there is one, else by a search that earns one. */
final class LegFinder {
  record Leg(Course course, double cost, boolean exact, boolean fromTable) {}

  /** Polyanya counts polygon sides, and looks at about this many in the time of one expansion. */
  private static final int SIDES_PER_WORK = 2;

  private static final long MAX_POLYANYA_SIDES = 10_000_000;

  /** Nodes of a path that are walked, shaped and sent in the time of one expansion. */
  private static final int PATH_NODES_PER_WORK = 4;

  private final Searcher searcher = new Searcher();
  private final TableCache tables;
  private final WorkMeter meter;
  private final IntConsumer observer;

  LegFinder(TableCache tables, WorkMeter meter, IntConsumer observer) {
    this.tables = tables;
    this.meter = meter;
    this.observer = observer;
  }

  /** Null if the stop cannot be reached. */
  @Nullable Leg find(Ends ends, Spot from, Stop stop) {
    TableKey key = ends.tableKey(stop);
    boolean avoids = ends.wish().request().getAvoid() != null;
    if (key == null || (avoids && key.isChase())) {
      return search(ends, from, stop);
    }
    Wish wish = ends.wish();
    if (!tables.use(key, wish)) {
      long before = meter.total();
      Leg leg = search(ends, from, stop);
      // A table would not spare the searches that avoid an area, so they earn none.
      if (!avoids) {
        tables.charge(key, wish, meter.total() - before);
      }
      return leg;
    }
    if (key.isChase()) {
      ChaseTable chase = tables.chase(key, stop.nodes()[0]);
      return chase.leadsFrom(from.node())
          ? shape(
              ends, chase.pathFrom(from.node()), from, stop, chase.isExactFrom(from.node()), true)
          : search(ends, from, stop);
    }
    DistanceTable table = tables.table(key);
    if (table.weightFrom(from.node()) >= Network.NO_WAY) {
      return null;
    }
    if (!avoids) {
      return shape(ends, table.pathFrom(from.node()), from, stop, true, true);
    }
    Query query = query(ends, from, stop);
    return Reach.isCutOff(query.network(), query.start(), query.goals())
        ? null
        : shape(ends, searcher.find(query, table::weightFrom), from, stop);
  }

  boolean isGoodChaseStep(Ends ends, int from, int to) {
    TableKey key = ends.tableKey();
    return key != null
        && key.isChase()
        && ends.network().isLive()
        && tables.holds(key)
        && tables.chase(key, ends.goal().nodes()[0]).isGoodStep(from, to);
  }

  private @Nullable Leg search(Ends ends, Spot from, Stop stop) {
    Wish wish = ends.wish();
    Network shared = ends.live().network(wish.profile(ends.live()));
    boolean anyAngle = wantsPolyanya(wish, shared);
    // The searcher asks this itself of a shared network, but a view has no components to ask.
    if ((anyAngle || !ends.network().isLive())
        && Reach.isCutOff(shared, from.node(), stop.nodes())) {
      return null;
    }
    if (anyAngle) {
      MeshRoutes.Outcome outcome =
          MeshRoutes.shortest(
              ends.network(),
              from,
              stop.openSpots(ends.network(), from),
              MAX_POLYANYA_SIDES,
              observer);
      meter.add(outcome.work() / SIDES_PER_WORK);
      if (outcome instanceof MeshRoutes.Shortest found) {
        Course course = Courses.atRimOf(stop, ends.network(), found.course());
        return new Leg(course, course.cost(ends.network(), 0), stop.isPointed(), false);
      }
      if (outcome instanceof MeshRoutes.Unreachable) {
        return null;
      }
      if (wish.algorithm() == Algorithm.POLYANYA) {
        throw new Refusal(Status.FAILED, "polyanya met its limit of work on this mesh; use auto");
      }
    }
    Query query = query(ends, from, stop);
    return shape(ends, searcher.find(wish.algorithm(), wish.heuristic(), query), from, stop);
  }

  private static boolean wantsPolyanya(Wish wish, Network network) {
    return network.layout() instanceof MeshLayout
        && network.isUniform()
        && (wish.algorithm() == Algorithm.POLYANYA
            || (wish.algorithm() == Algorithm.AUTO && wish.heuristic() == Heuristic.AUTO));
  }

  private Query query(Ends ends, Spot from, Stop stop) {
    return new Query(ends.network(), from.node(), stop.nodes(), observer);
  }

  private @Nullable Leg shape(Ends ends, SearchResult result, Spot from, Stop stop) {
    meter.add(result.expanded());
    return result instanceof SearchResult.Found found
        ? shape(ends, found.path(), from, stop, ends.wish().seeksCheapest(ends.network()), false)
        : null;
  }

  private Leg shape(Ends ends, int[] path, Spot from, Stop stop, boolean cheapest, boolean table) {
    meter.add(
        ends.network().layout() instanceof MeshLayout
            ? (long) path.length * Courses.WORK_PER_POLYGON
            : 1L + path.length / PATH_NODES_PER_WORK);
    Course course = Courses.along(ends.wish(), ends.network(), path, from, stop);
    // A line that cuts across nodes is short, but nothing says that none is shorter.
    boolean exact = cheapest && course instanceof NodeCourse;
    return new Leg(course, course.cost(ends.network(), 0), exact, table);
  }
}
