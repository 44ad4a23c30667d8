package dev.wayfield.simulation;

import org.assertj.core.util.Strings;

/** What the simulation demands of the planner. A failure names the one that broke. */
enum Invariant {
  /** Every change gets one status. A valid one is accepted, and an invalid one changes nothing. */
  CHANGES_APPLY_WHOLE,
  /** An overlay or goal with a time to live is lifted once, when that time has passed. */
  OVERLAYS_EXPIRE_ON_TIME,
  /** Promise 1: a one-off request gets one answer, and waits 30 s at most. */
  ANSWERED_ONCE,
  /** An answer is on the topics asked for, and names its request, map version and cause. */
  ANSWER_IS_LABELLED,
  /** Promise 2: the status is the first that applies. */
  STATUS_IS_RIGHT,
  /** Promise 2: a path leads from the start, past each stop, to the goal, by legal steps. */
  PATH_IS_WALKABLE,
  /** Promise 2: a path costs what it says. */
  COST_IS_TRUE,
  /** Promise 2: an exact algorithm finds the cheapest route, and only that is called exact. */
  EXACT_IS_CHEAPEST,
  /** An agent caught in a closure takes the cheapest way out that leads to its goal. */
  CAUGHT_AGENT_IS_LED_OUT,
  /** {@code next} and {@code ahead} are the start of the route. */
  NEXT_STEP_IS_ON_ROUTE,
  /** Promise 3: a next step for each position, and a new path only when the old will not do. */
  GOOD_PATH_IS_KEPT,
  /** Promises 3 to 5: a trip is answered for every change that affects it. */
  NO_MISSING_PUSH,
  /** Promises 4 and 5: a trip is answered for nothing else. */
  NO_NEEDLESS_PUSH,
  /** Promise 6: a trip ends when it must, and only then. */
  TRIP_ENDS_FOR_A_REASON,
  /** Promise 7: {@code seq} counts up by one, and {@code mapVersion} never falls. */
  ANSWERS_ARE_IN_ORDER,
  /** No input makes the planner throw. */
  NOTHING_THROWS;

  void require(boolean holds, String format, Object... arguments) {
    if (!holds) {
      throw broken(Strings.formatIfArgs(format, arguments));
    }
  }

  Violation broken(String detail) {
    return new Violation(this, detail);
  }

  /** A broken invariant. */
  static final class Violation extends AssertionError {
    private static final long serialVersionUID = 1;

    final Invariant invariant;
    private final String detail;

    private Violation(Invariant invariant, String detail) {
      super(invariant + ": " + detail);
      this.invariant = invariant;
      this.detail = detail;
    }

    Violation about(String subject) {
      var named = new Violation(invariant, subject + ": " + detail);
      named.setStackTrace(getStackTrace());
      return named;
    }
  }
}
