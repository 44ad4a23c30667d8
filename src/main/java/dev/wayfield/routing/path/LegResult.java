package dev.wayfield.routing.path;

import dev.wayfield.routing.leg.Leg;

/** How the search for one leg ended. */
public sealed interface LegResult {
  LegResult UNREACHABLE = new Unreachable();

  /**
   * A leg, and what it costs.
   *
   * @param exact whether no cheaper leg exists
   * @param fromTable whether it was read from a distance table, with no search
   */
  record Found(Leg leg, double cost, boolean exact, boolean fromTable) implements LegResult {}

  record Unreachable() implements LegResult {}

  /** The search stopped at its limit of work, so a leg may still exist. */
  record OverBudget(String reason) implements LegResult {}
}
