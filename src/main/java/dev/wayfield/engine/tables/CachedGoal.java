package dev.wayfield.engine.tables;

import dev.wayfield.events.internal.StoredTable;
import dev.wayfield.events.internal.TableStanding;
import dev.wayfield.map.Headings;
import dev.wayfield.map.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.turn.TurnNetwork;
import dev.wayfield.routing.table.ChaseTable;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A goal that holds a table or is earning one: its stored state, and the table once it is built.
 */
final class CachedGoal {
  static final String PREFIX = "table/";
  static final int NO_ANCHOR = -1;

  final TableKey key;
  final StoredTable state;
  final String storeKey;

  /** Its share of the budget while it is held. */
  long bytes;

  private List<DistanceTable> tables = List.of();

  /** The nodes of the named goal that its table was built for. */
  private int @Nullable [] namedNodes;

  private @Nullable ChaseTable chase;

  CachedGoal(StoredTable state) {
    this.key =
        new TableKey(
            state.getMap(),
            state.getGoal(),
            state.getView(),
            new Profile(
                state.getSize(), state.getAccess(), state.getTopSpeed(), state.getOwnSpeed()),
            state.getTurnCost());
    this.state = state;
    storeKey =
        PREFIX + agentsOf(key) + "/" + key.map().length() + "/" + key.map() + "/" + key.goal();
  }

  /** Stored format 1 knew only sizes, and its keys must stay valid. */
  private static String agentsOf(TableKey key) {
    Profile profile = key.profile();
    return key.view() == 0 && key.turnCost() == 0 && profile.equals(new Profile(profile.size()))
        ? String.valueOf(profile.size())
        : profile.size()
            + ","
            + key.view()
            + ","
            + profile.access()
            + ","
            + Double.toHexString(profile.topSpeed())
            + ","
            + Double.toHexString(profile.ownSpeed())
            + ","
            + Double.toHexString(key.turnCost());
  }

  static CachedGoal earning(TableKey key, long now, long changesSeen) {
    return new CachedGoal(
        new StoredTable(
            key.map(),
            key.goal(),
            key.profile().size(),
            TableStanding.EARNING,
            0L,
            now,
            now,
            NO_ANCHOR,
            key.view(),
            key.profile().access(),
            key.profile().topSpeed(),
            key.profile().ownSpeed(),
            key.turnCost(),
            changesSeen));
  }

  boolean isHeld() {
    return state.getStanding() == TableStanding.HELD;
  }

  /** Its tables, up to date, and built if need be. */
  List<DistanceTable> tables(LiveMap map, TableBuilder builder) {
    if (!isBuilt(map)) {
      StateNetwork states = key.states(map);
      namedNodes = key.isNamed() ? map.goal(key.subject()) : null;
      tables =
          IntStream.range(0, key.wholeTableCount())
              .mapToObj(index -> new DistanceTable(states, goals(states, index), builder))
              .toList();
    }
    tables.forEach(DistanceTable::catchUp);
    return tables;
  }

  /** Repairs its tables. False if they are not built, or {@code lowered} may have missed a node. */
  boolean repair(LiveMap map, IntConsumer lowered) {
    if (!isBuilt(map)) {
      return false;
    }
    boolean complete = true;
    for (DistanceTable table : tables) {
      complete &= table.catchUp(table.states().atNodes(lowered));
    }
    return complete;
  }

  ChaseTable chaseTable(LiveMap map, TableBuilder builder) {
    Network network = map.network(key.profile());
    if (chase == null || !chase.network().equals(network)) {
      chase = new ChaseTable(network, builder);
    }
    return chase;
  }

  /** Frees what it has built on a network that is no longer kept. */
  void release(Predicate<Network> isGone) {
    if (!tables.isEmpty() && isGone.test(tables.get(0).network())) {
      tables = List.of();
    }
    if (chase != null && isGone.test(chase.network())) {
      chase = null;
    }
  }

  private boolean isBuilt(LiveMap map) {
    return !tables.isEmpty()
        && tables.get(0).network().equals(map.network(key.profile()))
        && (!key.isNamed() || Arrays.equals(namedNodes, map.goal(key.subject())));
  }

  private Seeds goals(StateNetwork states, int table) {
    if (states instanceof TurnNetwork turns) {
      return namedNodes == null
          ? key.goals(table, turns)
          : turns.entering(namedNodes, Headings.ANY);
    }
    return namedNodes == null ? Seeds.of(key.node(table)) : Seeds.of(namedNodes);
  }
}
