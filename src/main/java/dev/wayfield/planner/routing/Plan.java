package dev.wayfield.planner.routing;

import dev.wayfield.events.Source;
import dev.wayfield.map.Spot;
import org.jspecify.annotations.Nullable;

/** A route that was just found. */
public final class Plan {
  private final Draft draft;
  private final Route route;
  private final Stop end;
  private final @Nullable Refusal shortfall;

  Plan(Draft draft, int viaPassed, Stop end, @Nullable Refusal shortfall) {
    this.draft = draft;
    this.route = new Route(draft.legs(), draft.escapes(), viaPassed);
    this.end = end;
    this.shortfall = shortfall;
  }

  public Route route() {
    return route;
  }

  public Spot start() {
    return draft.start();
  }

  public double cost() {
    return draft.cost();
  }

  /** Whether no cheaper route exists. */
  public boolean isExact() {
    return draft.exact();
  }

  public Source source() {
    return draft.fromTables() ? Source.TABLE : Source.SEARCH;
  }

  /** Why it is partial, or null if it leads to the goal. */
  public @Nullable Refusal shortfall() {
    return shortfall;
  }

  /** The goal, or the places that a partial route may as well end at. */
  Stop end() {
    return end;
  }
}
