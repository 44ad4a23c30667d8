package dev.wayfield.routing.path;

import dev.wayfield.map.Headings;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.map.turn.TurnCounter;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.leg.LinkedLeg;
import org.jspecify.annotations.Nullable;

/** The turns along a route. They come on top of its legs' costs, which know only steps. */
public record RouteTurns(TurnCosts costs) {
  /** Null if all turns are free for these agents. */
  public static @Nullable RouteTurns of(Layout layout, Profile profile, double turnCost) {
    TurnCosts costs = TurnCosts.of(layout, profile, turnCost);
    return costs == null ? null : new RouteTurns(costs);
  }

  /** Follows a whole leg. */
  public TurnCounter along(Leg leg, Approach start) {
    var counter = new TurnCounter(costs, start);
    follow(counter, leg, 0, leg.end());
    return counter;
  }

  /** How an agent that came to a route's start in one way comes to a position of it. */
  public Approach approachAt(Route route, Approach start, Route.Position position) {
    var counter = new TurnCounter(costs, start);
    for (int index = 0; index <= position.leg(); index++) {
      Leg leg = route.legs().get(index);
      follow(counter, leg, 0, index == position.leg() ? position.offset() : leg.end());
    }
    return counter.approach();
  }

  /** The weight of the turns that are left, with that to a heading at the end. */
  public long weight(Route route, Route.Position position, Approach approach, double endHeading) {
    var counter = new TurnCounter(costs, approach);
    for (int index = position.leg(); index < route.legs().size(); index++) {
      Leg leg = route.legs().get(index);
      follow(counter, leg, index == position.leg() ? position.offset() : 0, leg.end());
    }
    counter.face(endHeading);
    return counter.weight();
  }

  /** The heading with which a route goes on from a position; any at a link or at its end. */
  public double headingAhead(Route route, Route.Position position) {
    return headingAhead(route.legs().get(position.leg()), position.offset());
  }

  private double headingAhead(Leg leg, double offset) {
    if (leg instanceof LinkedLeg linked) {
      int part = linked.partAt(offset);
      return headingAhead(linked.parts().get(part), linked.offsetIn(part, offset));
    }
    int segment = leg.vertexAt(offset);
    return offset >= leg.end()
        ? Headings.ANY
        : costs.heading(leg.nodes()[segment], leg.nodes()[segment + 1]);
  }

  private static void follow(TurnCounter counter, Leg leg, double from, double to) {
    counter.startLeg();
    if (leg instanceof LinkedLeg linked) {
      for (int part = linked.partAt(from), last = linked.partAt(to); part <= last; part++) {
        follow(
            counter,
            linked.parts().get(part),
            linked.offsetIn(part, from),
            linked.offsetIn(part, to));
        if (part < last) {
          counter.jump();
        }
      }
    } else if (from < to) {
      int[] nodes = leg.nodes();
      int next = leg.vertexAt(from);
      if (isBetweenVertices(leg, from)) {
        counter.proceed(nodes[next], nodes[++next]);
      }
      for (int end = leg.vertexAt(to) + (isBetweenVertices(leg, to) ? 1 : 0); next < end; next++) {
        counter.leave(nodes[next], nodes[next + 1]);
      }
    }
  }

  private static boolean isBetweenVertices(Leg leg, double offset) {
    return leg.offsetAfterCut(offset) > 0 || leg.pointAt(offset).edge() != null;
  }
}
