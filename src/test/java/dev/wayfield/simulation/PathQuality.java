package dev.wayfield.simulation;

import dev.wayfield.events.Status;
import java.util.List;

/**
 * Whether the rest of a path is <i>good</i> in the sense of promise 3: open and, where the
 * algorithm is exact, cheapest within the margin. Where the contract allows both verdicts, the
 * planner may choose.
 *
 * @param walk the rest of the path as it is now, or null if it is not open
 * @param best the cost of the cheapest route
 */
record PathQuality(boolean surelyGood, boolean mayBeGood, Walk walk, double best, boolean caught) {
  static final PathQuality NO_PATH = new PathQuality(false, false, null, Double.NaN, false);

  /**
   * Evaluates a path under every reading of the contract.
   *
   * @param sent the answer that the agent was last sent
   * @param before the previous verdict
   */
  static PathQuality of(
      RequestSnapshot query,
      List<ExpectedAnswer> outcomes,
      NumberedPath rest,
      ObservedAnswer sent,
      PathQuality before) {
    if (rest == null) {
      return NO_PATH;
    }
    List<PathQuality> readings =
        outcomes.stream()
            .filter(
                outcome -> outcome.status() != Status.INVALID && outcome.status() != Status.ARRIVED)
            .map(
                outcome ->
                    outcome.status() == sent.status() && outcome.spec() != null
                        ? of(query, outcome.spec(), rest, before)
                        : NO_PATH)
            .toList();
    boolean surelyGood = readings.stream().allMatch(one -> one.surelyGood && !one.walk.grazes());
    return readings.stream()
        .filter(PathQuality::mayBeGood)
        .findFirst()
        .map(one -> new PathQuality(surelyGood, true, one.walk, one.best, one.caught))
        .orElse(NO_PATH);
  }

  private static PathQuality of(
      RequestSnapshot query, RouteConstraints spec, NumberedPath rest, PathQuality before) {
    Walk walk = spec.walk(rest);
    if (!walk.isOpen()) {
      return NO_PATH;
    }
    double best = spec.best().cost();
    double margin = query.request().getSwitchMargin();
    double bar = walk.leastCost() * (1 - margin);
    boolean cheapest = walk.mostCost() < best || Costs.same(walk.mostCost(), best);
    boolean beaten = Costs.clearlyAbove(bar, best);
    boolean holds = cheapest || Costs.clearlyAbove(best, walk.mostCost() * (1 - margin));
    if (spec.escape() != null) {
      boolean nearestEscape = Costs.same(walk.costOut(), spec.escape().cost());
      boolean asFarIn = before.walk == null || Costs.same(walk.costOut(), before.walk.costOut());
      boolean strict = query.wantsCheapest() && margin == 0;
      boolean roundabout = Costs.clearlyAbove(walk.costOut(), spec.escape().cost());
      return new PathQuality(
          before.caught && asFarIn && nearestEscape && cheapest && !query.isSmooth(),
          !(strict && (beaten || roundabout)),
          walk,
          best,
          true);
    }
    if (query.wantsCheapest()) {
      return new PathQuality(holds, !beaten, walk, best, false);
    }
    if (query.isSmooth() && query.searchesExactly() && !query.isChase()) {
      // A smooth path is not the cheapest of all, but must give way to a shortcut that opens.
      return new PathQuality(
          holds, !(beaten && Costs.clearlyAbove(before.best, best)), walk, best, false);
    }
    return new PathQuality(
        holds || !(query.maySearchExactly() || query.isChase()), true, walk, best, false);
  }

  /** This verdict for an agent that has moved, whose earlier costs can no longer be compared. */
  PathQuality moved() {
    return new PathQuality(surelyGood, mayBeGood, null, Double.NaN, caught);
  }

  boolean costsSurelyTheSameAs(PathQuality other) {
    return other.walk != null
        && Costs.same(walk.leastCost(), other.walk.mostCost())
        && Costs.same(walk.mostCost(), other.walk.leastCost());
  }

  boolean costsSurelyDifferFrom(PathQuality other) {
    return other.walk != null
        && (Costs.clearlyAbove(walk.leastCost(), other.walk.mostCost())
            || Costs.clearlyAbove(other.walk.leastCost(), walk.mostCost()));
  }
}
