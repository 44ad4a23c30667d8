package dev.wayfield.engine.router;

import dev.wayfield.engine.tables.GoalTables;
import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.engine.tables.TableDemand;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.SnapSeeds;
import dev.wayfield.routing.path.LegResult;
import dev.wayfield.routing.path.Waypoint;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.table.ChaseTable;
import java.util.Optional;

/** Reads a leg from its goal's table. With no table it searches, which counts toward one. */
record TableLegFinder(TableCache tables, SearchLegFinder search, WorkMeter meter)
    implements LegFinder {
  @Override
  public LegResult find(Waypoints waypoints, Snap from, Waypoint to) {
    TableKey key = waypoints.tableKey(to);
    boolean avoids = waypoints.validated().request().getAvoid() != null;
    if (key == null || (avoids && key.isChase())) {
      return search.find(waypoints, from, to);
    }
    TableDemand demand = search.tableDemand(waypoints);
    if (!tables.acquire(key, demand)) {
      long before = meter.total();
      LegResult result = search.find(waypoints, from, to);
      // A request that avoids an area needs a search even with a table, so it earns none.
      if (!avoids) {
        tables.creditSearch(key, demand, meter.total() - before);
      }
      return result;
    }
    Seeds starts = SnapSeeds.leaving(waypoints.network(), from);
    Seeds goals = to.seeds(waypoints.network());
    if (key.isChase()) {
      return chase(
          tables.chaseTable(key, goals.state(0)), starts, goals.count() == 1, waypoints, from, to);
    }
    GoalTables toGoal = tables.tables(key);
    Optional<GoalTables.Entrance> cheapest = toGoal.cheapest(starts, goals);
    if (cheapest.isEmpty()) {
      return LegResult.UNREACHABLE;
    }
    return avoids
        ? search.findGuidedBy(toGoal::weightFrom, waypoints, from, to)
        : search.shape(cheapest.get().path(), true, true, waypoints, from, to);
  }

  /**
   * The table leads to one end of the edge that the target is on. If the other end leads to the
   * target too, the table's route is near enough from afar, and a search is quick from nearby.
   */
  private LegResult chase(
      ChaseTable chase,
      Seeds starts,
      boolean oneWayIn,
      Waypoints waypoints,
      Snap from,
      Waypoint to) {
    boolean exact = oneWayIn;
    for (int start : starts.states()) {
      if (!chase.leadsFrom(start) || (!oneWayIn && chase.isLocal(start))) {
        return search.find(waypoints, from, to);
      }
      exact &= chase.isExactFrom(start);
    }
    LegResult.Found best = null;
    for (int start : starts.states()) {
      LegResult.Found found = search.shape(chase.pathFrom(start), exact, true, waypoints, from, to);
      best = best == null || found.cost() < best.cost() ? found : best;
    }
    return best == null ? LegResult.UNREACHABLE : best;
  }
}
