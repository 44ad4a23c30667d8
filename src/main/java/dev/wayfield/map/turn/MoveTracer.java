package dev.wayfield.map.turn;

import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Snap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;

/** Works out how an agent that follows no route came from one position to the next. */
public record MoveTracer(TurnCosts costs) {
  /** The approach at a new point. It is unknown unless the two are at most one step apart. */
  public Approach after(Approach approach, Snap last, Snap now) {
    var counter = new TurnCounter(costs, approach);
    EdgePoint from = last.edge();
    EdgePoint to = now.edge();
    if (from != null && to != null && from.isOnSameEdgeAs(to)) {
      double fraction = from.from() == to.from() ? to.fraction() : 1 - to.fraction();
      if (fraction > from.fraction()) {
        counter.proceed(from.from(), from.to());
      } else if (fraction < from.fraction()) {
        counter.proceed(from.to(), from.from());
      }
      return counter.approach();
    }

    int[] junctions = junctions(ends(last), ends(now));
    if (junctions.length == 0) {
      return Approach.UNKNOWN;
    }
    int first = junctions[0];
    int second = junctions[1];
    if (from != null) {
      counter.proceed(otherEnd(from, first), first);
    }
    if (first != second) {
      counter.leave(first, second);
    }
    if (to != null) {
      counter.leave(second, otherEnd(to, second));
    }
    return counter.approach();
  }

  /** A node that both points have, twice; or else two neighbours; or else none. */
  private int[] junctions(int[] before, int[] after) {
    int[] found = {};
    for (int one : before) {
      for (int other : after) {
        if (one == other) {
          return new int[] {one, other};
        }
        found = found.length == 0 && areNeighbours(one, other) ? new int[] {one, other} : found;
      }
    }
    return found;
  }

  private boolean areNeighbours(int from, int to) {
    return costs.layout() instanceof GraphLayout graph
        ? graph.arcs().firstArc(from, to) >= 0
        : ((GridLayout) costs.layout()).direction(to - from) >= 0;
  }

  private static int[] ends(Snap point) {
    EdgePoint edge = point.edge();
    return edge == null ? new int[] {point.node()} : new int[] {edge.to(), edge.from()};
  }

  private static int otherEnd(EdgePoint edge, int end) {
    return end == edge.to() ? edge.from() : edge.to();
  }
}
