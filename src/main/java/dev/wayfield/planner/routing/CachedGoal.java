package dev.wayfield.planner.routing;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.internal.StoredTable;
import dev.wayfield.events.internal.TableStanding;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.Network;
import dev.wayfield.map.Profile;
import dev.wayfield.table.ChaseTable;
import dev.wayfield.table.DistanceTable;
import dev.wayfield.table.TableBuilder;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A goal that has a table or is earning one: what is stored of it, and the table once it is used.
 */
final class CachedGoal {
  static final String PREFIX = "table/";
  static final int NO_ANCHOR = -1;

  final TableKey key;
  final StoredTable state;
  final String storeKey;

  /** Its share of the budget while it is held. */
  long bytes;

  private @Nullable DistanceTable table;
  private @Nullable ChaseTable chase;

  CachedGoal(StoredTable state) {
    this.key = new TableKey(state.getMap(), state.getGoal(), new Profile(state.getProfile()));
    this.state = state;
    storeKey =
        PREFIX + key.profile().id() + "/" + key.map().length() + "/" + key.map() + "/" + key.goal();
  }

  static CachedGoal earning(TableKey key, long now) {
    return new CachedGoal(
        new StoredTable(
            key.map(),
            key.goal(),
            key.profile().id(),
            TableStanding.EARNING,
            0L,
            now,
            now,
            NO_ANCHOR));
  }

  boolean isHeld() {
    return state.getStanding() == TableStanding.HELD;
  }

  /** The table, up to date, and built if need be. */
  DistanceTable table(LiveMap live, TableBuilder builder) {
    if (table == null || !isBuilt(live)) {
      table = new DistanceTable(live.network(key.profile()), goals(live), builder);
    }
    table.catchUp();
    return table;
  }

  /**
   * Repairs the table if it is built, and says whether {@code rewritten} heard of all that fell.
   */
  boolean repair(LiveMap live, IntConsumer rewritten) {
    return table != null && isBuilt(live) && table.catchUp(rewritten);
  }

  ChaseTable chase(LiveMap live, TableBuilder builder) {
    Network network = live.network(key.profile());
    if (chase == null || !chase.network().equals(network)) {
      chase = new ChaseTable(network, builder);
    }
    return chase;
  }

  private boolean isBuilt(LiveMap live) {
    return table != null
        && table.network().equals(live.network(key.profile()))
        && (!key.isNamed() || Arrays.equals(table.goals(), goals(live)));
  }

  private int[] goals(LiveMap live) {
    return key.isNamed()
        ? requireNonNull(live.goal(key.subject()))
        : new int[] {Integer.parseInt(key.subject())};
  }
}
