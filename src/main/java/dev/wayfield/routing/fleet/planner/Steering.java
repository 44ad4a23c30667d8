package dev.wayfield.routing.fleet.planner;

import dev.wayfield.map.Layout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.guidance.Guidance;
import dev.wayfield.routing.fleet.guidance.Guide;
import dev.wayfield.routing.fleet.guidance.IdleGuide;
import dev.wayfield.routing.fleet.guidance.RouteGuide;
import java.util.List;

/**
 * Chooses how each member finds its way: in lanes if the fleet is crowded, and else by its own
 * cheapest route.
 */
final class Steering {
  private final Fleet fleet;
  private final Guidance guidance = Guidance.forHeap();

  Steering(Fleet fleet) {
    this.fleet = fleet;
  }

  /**
   * Whether a member's path ends on an open node that it fits, so that it can be moved from node to
   * node.
   */
  boolean isOnNode(Member member) {
    int end = member.end();
    return end != Layout.OFF_MAP
        && member.itinerary().network().isOpen(end)
        && !(fleet.layout() instanceof GridLayout grid
            && member.radius() > grid.floorAt(end).resolution() / 2);
  }

  /** Tables know neither forbidden turns nor what a trip avoids, and end at the goal's node. */
  boolean keepsToLanes(Member member) {
    if (!member.hasGoal() || !Guidance.isCrowded(fleet.layout(), fleet.underWay())) {
      return false;
    }
    TurnCosts turns = member.itinerary().turns();
    return isOnNode(member)
        && member.end() != member.goal()
        && member.itinerary().network().isLive()
        && (turns == null || !turns.hasSequences());
  }

  /** For a member that {@linkplain #isOnNode is on a node}. */
  Guide guideOf(Member member) {
    Network network = member.itinerary().network();
    if (keepsToLanes(member)) {
      return guidance.toward(member.goal(), network, true);
    }
    int[] route = member.hasGoal() ? nodesAhead(member) : new int[0];
    return route.length == 0 ? new IdleGuide(network) : new RouteGuide(network, route);
  }

  private static int[] nodesAhead(Member member) {
    List<Spot> route = member.itinerary().route();
    List<Spot> path = member.holds().path();
    int shared = 0;
    while (shared + 1 < Math.min(route.size(), path.size())
        && path.get(shared + 1).coincides(route.get(shared + 1))) {
      shared++;
    }
    return route.subList(shared, Math.min(route.size(), shared + RouteGuide.NODES_AHEAD)).stream()
        .filter(Spot::isNode)
        .mapToInt(Spot::node)
        .toArray();
  }
}
