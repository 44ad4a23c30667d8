package dev.wayfield.planner.handler;

import dev.wayfield.events.internal.Settings;
import dev.wayfield.planner.Answer;
import dev.wayfield.planner.maps.MapShelf;
import dev.wayfield.planner.routing.TableCache;
import dev.wayfield.planner.store.Ledger;
import dev.wayfield.planner.trips.TripFault;
import java.util.Optional;

/** What a planner shares among its handlers. */
public interface PlannerContext {
  /** Where a handler keeps its logical state, under key prefixes of its own. */
  Ledger store();

  /** For reading only. */
  MapShelf maps();

  TableCache tables();

  WorkBudget budget();

  /** The settings in force. An entry may change them, so ask each time. */
  Settings settings();

  /** All map changes up to this version are handled. */
  long handledVersion();

  /** Adds an answer to those of the current entry. */
  void send(Answer answer);

  /**
   * If a request has met a {@link TripFault} again while the current entry was retried, the message
   * to fail it with.
   */
  Optional<String> failureOf(long ticket);
}
