package dev.wayfield.engine.handler;

import dev.wayfield.engine.hierarchy.HierarchyCache;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.engine.trips.TripFault;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.state.BufferedStore;
import java.util.Optional;

/** What a planner shares among its handlers. */
public interface PlannerContext {
  /** Where a handler keeps its logical state, under key prefixes of its own. */
  BufferedStore store();

  /** For reading only. */
  MapRepository maps();

  TableCache tables();

  HierarchyCache hierarchies();

  WorkBudget budget();

  /** The settings in force. An entry may change them, so ask each time. */
  Settings settings();

  /** All map changes up to this version are handled. */
  long handledVersion();

  /** Adds an answer to those of the current entry. */
  void send(Answer answer);

  /** Writes an entry to the journal of a planner, which may be this one. */
  void handOver(int partition, JournalEntry entry);

  /**
   * If a request has met a {@link TripFault} again while the current entry was retried, the message
   * to fail it with.
   */
  Optional<String> failureOf(long ticket);
}
