package dev.wayfield.vda5050.vehicle;

import dev.wayfield.vda5050.message.VehicleState;
import org.jspecify.annotations.Nullable;

/**
 * How far along its base one state shows a vehicle to be.
 *
 * <p>A vehicle counts a node as passed anywhere within its deviation, where it may still stand on
 * the edge before. To report that node would free the edge, so its position decides.
 *
 * @param passed the last place that the vehicle says it has passed, or -1 if it does not say
 * @param at null for a vehicle that knows only nodes
 */
record BaseProgress(
    GrantedPath path,
    SiteMap site,
    VehicleRule rule,
    int passed,
    @Nullable SitePoint at,
    boolean driving) {

  /** {@code orderId} is that of the order which has the path's base, if there is one. */
  static BaseProgress of(
      GrantedPath path,
      SiteMap site,
      VehicleRule rule,
      VehicleState state,
      @Nullable String orderId) {
    int passed = -1;
    // Some vehicles give a new order's id while their last node is still that of the old order.
    boolean agrees = state.nextSequence() < 0 || state.nextSequence() > state.lastSequence();
    if (orderId != null && state.orderId().equals(orderId) && agrees) {
      int index = path.indexOf(state.lastSequence());
      if (index >= 0 && state.lastNodeId().equals(OrderComposer.nodeId(path, index, orderId))) {
        passed = index;
      }
    }
    SitePoint at = state.location() == null ? null : site.locate(state);
    return new BaseProgress(path, site, rule, passed, at, state.driving());
  }

  /** The last place before which it takes up no room. It is never behind the anchor. */
  int cleared() {
    if (at == null) {
      boolean standsOnIt = passed == path.baseEnd() && !driving;
      return Math.max(path.anchor(), standsOnIt ? passed : passed - 1);
    }
    double offset = passed > path.anchor() ? offsetBeyond(passed, at) : 0;
    int index = passed;
    while (index > path.anchor() && offset > rule.tolerance()) {
      offset = Math.min(offset, offsetFromStepTo(index--, at));
    }
    return Math.max(path.anchor(), index);
  }

  /** Whether it is too far from all that it may be driving. */
  boolean hasStrayed() {
    if (at == null) {
      return false;
    }
    double offset = at.distance(path.place(path.anchor()));
    for (int index = path.anchor() + 1; index <= path.baseEnd(); index++) {
      offset = Math.min(offset, offsetFromStepTo(index, at));
    }
    return offset > rule.maxOffset();
  }

  /** Whether it has ended its base, but stands beside the last place. */
  boolean standsOff() {
    return at != null
        && !driving
        && (path.isDone() || passed == path.baseEnd())
        && at.distance(path.place(path.baseEnd())) > rule.tolerance();
  }

  /** Where it is on the edge after the anchor, if it is well between that edge's ends. */
  @Nullable SitePoint pointOnEdge() {
    int next = path.anchor() + 1;
    if (at == null || passed != path.anchor() || path.isDone() || path.link(next) != null) {
      return null;
    }
    SitePoint from = path.place(path.anchor());
    SitePoint to = path.place(next);
    SitePoint point = at.projectedOn(from, to);
    boolean between = Math.min(point.distance(from), point.distance(to)) > rule.tolerance();
    return between && from.sharesFloor(to) ? point : null;
  }

  private double offsetBeyond(int index, SitePoint point) {
    SitePoint place = path.place(index);
    return index < path.baseEnd() && place.sharesFloor(point)
        ? point.offset(place, path.place(index + 1))
        : point.distance(place);
  }

  private double offsetFromStepTo(int index, SitePoint point) {
    SiteMap.Lane lane = path.laneTo(index, site, rule.profile());
    return point.offset(path.place(index - 1), path.place(index))
        - (lane == null || rule.curve() == null ? 0 : Math.min(rule.curve(), lane.bulge()));
  }
}
