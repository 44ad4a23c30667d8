package dev.wayfield.engine.router;

import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.engine.tables.TableDemand;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.path.LegResult;
import dev.wayfield.routing.path.Waypoint;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.table.ChaseTable;
import dev.wayfield.routing.table.DistanceTable;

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
    TableDemand demand = waypoints.validated().tableDemand();
    if (!tables.acquire(key, demand)) {
      long before = meter.total();
      LegResult result = search.find(waypoints, from, to);
      // A request that avoids an area needs a search even with a table, so it earns none.
      if (!avoids) {
        tables.creditSearch(key, demand, meter.total() - before);
      }
      return result;
    }
    int start = from.node();
    if (key.isChase()) {
      ChaseTable chase = tables.chaseTable(key, to.nodes()[0]);
      return chase.leadsFrom(start)
          ? search.shape(chase.pathFrom(start), chase.isExactFrom(start), true, waypoints, from, to)
          : search.find(waypoints, from, to);
    }
    DistanceTable table = tables.table(key);
    if (table.weightFrom(start) >= Network.NO_WAY) {
      return LegResult.UNREACHABLE;
    }
    return avoids
        ? search.findGuidedBy(table, waypoints, from, to)
        : search.shape(table.pathFrom(start), true, true, waypoints, from, to);
  }
}
