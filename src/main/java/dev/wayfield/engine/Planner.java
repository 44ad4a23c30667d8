package dev.wayfield.engine;

import dev.wayfield.engine.fleet.FleetStats;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.engine.journal.JournalWriter;
import dev.wayfield.engine.tables.TableStats;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Queried;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.Store;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state machine that makes all routing decisions: it takes one journal entry and returns
 * answers. After each entry its store holds all its logical state, so a planner made from that
 * store goes on with the same bytes. One thread owns it.
 */
public final class Planner {
  /**
   * Goes up with any change that can alter an answer's bytes, since old runs then replay otherwise.
   */
  public static final int REVISION = 2;

  /** How a planner is doing. From {@code tableBuilds} on, these count since it was made. */
  public record Stats(
      int trips,
      int waitingRequests,
      int openQueries,
      int tables,
      long tableBytes,
      long tableBudgetBytes,
      int hierarchies,
      long hierarchyBytes,
      long tableBuilds,
      long tableRepairs,
      long tableHits,
      long tableMisses,
      long tableEvictions,
      long faults) {}

  private final BufferedStore store;
  private final EntryFaults entryFaults = new EntryFaults();
  private PlannerHost host;
  private long faultCount;

  /** A restore makes a new table cache, whose counts go on from these. */
  private TableStats tableStatsBeforeRestore = TableStats.NONE;

  private FleetStats fleetStatsBeforeRestore = FleetStats.NONE;

  public Planner(Store store) {
    this.store = new BufferedStore(store);
    host = new PlannerHost(this.store, this.store.load(), entryFaults);
  }

  /**
   * The answers to one entry, sorted by agent. A fault of Wayfield's own leaves no half-changed
   * state, since the planner is restored from its store after each.
   *
   * <ol>
   *   <li>The entry is tried again as it is. If derived state was at fault, that cures it, and the
   *       answers are those of a replay that met no fault.
   *   <li>If the fault comes back while one request is evaluated, that one gets {@code FAILED}.
   *   <li>If it comes back anywhere else, all the requests that the entry concerns do.
   * </ol>
   */
  public List<Answer> apply(JournalEntry entry) {
    entryFaults.clear();
    while (true) {
      try {
        host.dispatch(entry);
        break;
      } catch (RuntimeException | VirtualMachineError | AssertionError fault) {
        boolean retry = entryFaults.allowsRetryAfter(fault);
        faultCount++;
        restore();
        if (!retry) {
          host.fail(entry);
          break;
        }
      }
    }
    return host.commit();
  }

  /**
   * Writes the trips that the last entry gave up to the planners that are to have them. A replay
   * has no need to, since its journals hold those entries already.
   */
  public void handOver(JournalWriter journal) {
    host.flushHandovers(journal);
  }

  private void restore() {
    tableStatsBeforeRestore = tableStats();
    fleetStatsBeforeRestore = fleetStatsBeforeRestore.plus(host.fleets().counts());
    // The old maps and tables go first, since a full heap may have been the fault.
    host = new PlannerHost(store, BufferedStore.Snapshot.EMPTY, entryFaults);
    host = new PlannerHost(store, store.load(), entryFaults);
  }

  /** Expires the one-off requests and the queries that wait, as at the end of the input. */
  public List<Answer> expireWaiting() {
    host.endInput();
    return host.commit();
  }

  /** The input time from which it wants a tick; {@link Long#MAX_VALUE} if it wants none. */
  public long nextDeadline() {
    return host.nextDeadline();
  }

  public Settings settings() {
    return host.settings();
  }

  /** A map for reading only, or null if there is none. */
  public @Nullable MapViews views(String name) {
    return host.maps().views(name);
  }

  /** Likewise, the map as requests that name no profile see it. */
  public @Nullable LiveMap map(String name) {
    return host.maps().get(name);
  }

  public Set<String> mapNames() {
    return host.maps().names();
  }

  public long version(String map) {
    return host.maps().version(map);
  }

  /** Map changes have been handled up to this version, whichever maps they were for. */
  public long handledVersion() {
    return host.handledVersion();
  }

  /** One change that would make a map as it is now, or null if there is none. */
  public @Nullable MapChange describe(String map) {
    return host.maps().describe(map);
  }

  /**
   * The trips and waiting requests, as if they were asked now. A position on another map has no
   * map.
   */
  public List<Asked> open() {
    return host.trips().openRequests();
  }

  /** The queries that have no answer yet, oldest first. */
  public List<Queried> openQueries() {
    return host.queries().open();
  }

  public Stats stats() {
    TableStats tables = tableStats();
    return new Stats(
        host.trips().tripCount(),
        host.trips().waitingCount(),
        host.queries().openCount(),
        host.tables().size(),
        host.tables().usedBytes(),
        host.settings().getTableBudgetBytes(),
        host.hierarchies().size(),
        host.hierarchies().usedBytes(),
        tables.builds(),
        tables.repairs(),
        tables.hits(),
        tables.misses(),
        tables.evictions(),
        faultCount);
  }

  /** Waits are measured up to {@code now}, since one goes on while no entry comes. */
  public FleetStats fleetStats(long now) {
    return fleetStatsBeforeRestore.plus(host.fleets().stats(now));
  }

  /** Whether the last entry had a round planned for a fleet. It lets the caller time rounds. */
  public boolean plannedRound() {
    return host.fleets().plannedRound();
  }

  /** The members of its fleets, each as if it reported now from where it is taken to be. */
  public List<AgentPosition> members() {
    return host.fleets().members();
  }

  private TableStats tableStats() {
    return tableStatsBeforeRestore.plus(host.tables().stats());
  }

  /**
   * How many budgeted networks it has built since it was last restored. No answer depends on it.
   */
  long networkBuilds() {
    return host.maps().networks().builds();
  }
}
