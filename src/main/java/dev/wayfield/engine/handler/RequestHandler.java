package dev.wayfield.engine.handler;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.map.edit.MapUpdate;
import dev.wayfield.map.edit.MapViews;
import org.jspecify.annotations.Nullable;

/**
 * Answers one kind of request within a planner.
 *
 * <p>A handler is made from the planner's store, and writes each change of its logical state back
 * during the call that makes it. After a fault, the planner throws it away and makes another.
 * Handlers are called in a fixed order and share each entry's {@link WorkBudget}.
 */
public interface RequestHandler {
  /** Takes an entry from the intake. A handler ignores those that are not for it. */
  void onEntry(JournalEntry entry);

  /**
   * Time has passed, or work is left over.
   *
   * @param inputTime all input that was sent before this time has been handled
   */
  void onTick(long inputTime);

  /** The input time from which it wants a tick: 0 with work left over, else perhaps never. */
  long nextDeadline();

  /** A map was edited. The maps and the table cache already reflect that. */
  void onMapEdited(String map, MapUpdate update, @Nullable String changeId);

  /** A map was defined or removed. {@code old} is the map before, if there was one. */
  void onMapReplaced(String map, @Nullable MapViews old, @Nullable String changeId);

  /** All map changes up to this version are handled, including those for other planners. */
  void onVersion(long version);

  /**
   * Called in place of all the above for an entry that keeps meeting a fault. Answers {@code
   * FAILED} to the requests that it concerns, with no search and no table.
   *
   * @param change the map change that the entry brought, which has been applied all the same
   */
  void onFailure(JournalEntry entry, @Nullable MapChange change, String message);

  /** No more input will come, so requests that wait for some get their last answer. */
  void onEndOfInput();
}
