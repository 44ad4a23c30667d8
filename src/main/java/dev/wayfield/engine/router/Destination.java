package dev.wayfield.engine.router;

import dev.wayfield.engine.tables.GoalTables;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.turn.TurnNetwork;
import dev.wayfield.routing.path.LegEnd;
import dev.wayfield.routing.path.Waypoint;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A place or a named goal at which many routes end, as searches and tables need it.
 *
 * @param ends the ways to end there, if turns count
 * @param seeds the last states of its routes
 * @param tableKey the table that could serve it, if any
 * @param fault why no route can end there, if none can
 */
public record Destination(
    Waypoint waypoint,
    List<LegEnd> ends,
    Seeds seeds,
    @Nullable TableKey tableKey,
    @Nullable String fault) {
  static Destination unusable(Layout layout, String fault) {
    return new Destination(Waypoint.at(layout, List.of()), List.of(), Seeds.of(), null, fault);
  }

  /** Whether a route to it may pass no state at all, so that seeds do not give its cost. */
  public boolean isNextTo(Origin origin) {
    for (Snap start : origin.points()) {
      EdgePoint edge = start.edge();
      if (edge == null ? followsNode(start.node()) : hasPointOn(edge)) {
        return true;
      }
    }
    return false;
  }

  private boolean followsNode(int node) {
    for (LegEnd end : ends) {
      if (end.follows(node)) {
        return true;
      }
    }
    return false;
  }

  private boolean hasPointOn(EdgePoint edge) {
    for (Snap point : waypoint.points()) {
      if (point.edge() != null && point.edge().isOnSameEdgeAs(edge)) {
        return true;
      }
    }
    return false;
  }

  /** The weight from an origin by the tables of its {@link #tableKey}. */
  public long weightIn(GoalTables tables, Origin origin, StateNetwork states) {
    Optional<GoalTables.Entrance> cheapest =
        states instanceof TurnNetwork turns
            ? tables.cheapest(origin.seeds(), table -> ends.get(table).rest(turns))
            : tables.cheapest(origin.seeds(), seeds);
    return cheapest.map(GoalTables.Entrance::weight).orElse(Network.NO_WAY);
  }
}
