package dev.wayfield.engine.hierarchy;

import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.turn.TurnCosts;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a network that can have a hierarchy.
 *
 * @param view the {@linkplain LiveMap#viewId id} of the view of the map
 * @param profile the class of agents that share it
 */
public record HierarchyKey(String map, int view, Profile profile) {
  /** A search on a smaller graph takes less than making its answer. */
  private static final int MIN_NODES = 1024;

  /** Null if these agents are always searched for on this map. */
  public static @Nullable HierarchyKey of(String map, LiveMap view, AgentSpec agent) {
    return view.layout() instanceof GraphLayout graph
            && graph.nodeCount() >= MIN_NODES
            && agent.turnCost() == 0
        ? new HierarchyKey(map, view.viewId(), graph.profile(agent))
        : null;
  }

  StateNetwork states(LiveMap map) {
    TurnCosts turns = TurnCosts.of(map.layout(), profile, 0);
    return turns == null ? map.network(profile) : turns.on(map.network(profile));
  }

  boolean isOf(TableKey table) {
    return table.turnCost() == 0
        && equals(new HierarchyKey(table.map(), table.view(), table.profile()));
  }
}
