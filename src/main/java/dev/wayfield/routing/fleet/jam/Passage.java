package dev.wayfield.routing.fleet.jam;

import dev.wayfield.map.network.Network;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.Zone;
import dev.wayfield.routing.path.WorkMeter;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a {@link JointSearch} aims for: that the leader is on its route beyond all the others, with
 * none of them on the rest of it. It also estimates how far a state is from that.
 */
final class Passage {
  /** How many poses an estimate looks at. */
  private static final int SIGHT = 256;

  /** Where the leader meets its route, and the weight of getting there. */
  private record Anchor(int index, long weight) {}

  /**
   * The last step of the route that a member bars, or 0, and the weight of getting off the route.
   */
  private record Obstruction(int lastStep, long weight) {}

  private final Fleet fleet;
  private final WorkMeter meter;
  private final Participant leader;
  private final RouteAhead route;
  private final long[] weightTo;
  private final Int2ObjectMap<Anchor> anchors = new Int2ObjectOpenHashMap<>();
  private final Map<Pose, Integer> lastSteps = new HashMap<>();
  private final Map<Pose, Obstruction> obstructions = new HashMap<>();

  Passage(Fleet fleet, WorkMeter meter, Participant leader, RouteAhead route, int spacing) {
    this.fleet = fleet;
    this.meter = meter;
    this.leader = leader;
    this.route = route;
    Network network = leader.member.itinerary().network();
    weightTo = new long[route.last() + 1];
    for (int i = 1; i <= route.last(); i++) {
      Spot from = route.get(i - 1);
      Spot to = route.get(i);
      long weight =
          from.isNode() && to.isNode() ? network.weight(from.node(), to.node()) : Network.NO_WAY;
      weightTo[i] = weightTo[i - 1] + (weight < Network.NO_WAY ? weight : network.lightestArc());
      if (to.isNode() && (i % spacing == 0 || i == route.last())) {
        leader.roadmap.pin(to.node());
      }
    }
  }

  /**
   * The place that the leader has to reach to be past these others, and at least at {@code least}.
   */
  int target(List<Participant> others, int least) {
    int target = least;
    for (Participant other : others) {
      target = Math.max(target, lastStep(other, other.roadmap.start));
    }
    return Math.min(target, route.last());
  }

  /**
   * 0 if the aim is met, and {@link Network#NO_WAY} if it no longer can be. The leader is first.
   */
  long estimate(List<Participant> participants, Pose[] state, int target) {
    Anchor anchor = anchors.computeIfAbsent(state[0].id, (int unused) -> anchorOf(state[0]));
    long estimate = anchor.weight;
    if (anchor.index < target) {
      estimate += Math.max(1, weightTo[target] - weightTo[anchor.index]);
    }
    for (int i = 1; i < state.length; i++) {
      Obstruction obstruction = obstructionOf(participants.get(i), state[i]);
      estimate += obstruction.lastStep > anchor.index ? obstruction.weight : 0;
    }
    return Math.min(estimate, Network.NO_WAY);
  }

  private Anchor anchorOf(Pose pose) {
    Roadmap roadmap = leader.roadmap;
    Roadmap.Nearest nearest =
        roadmap.nearest(pose, each -> route.indexOf(each, roadmap) != RouteAhead.OFF_ROUTE, SIGHT);
    return new Anchor(
        nearest.pose() == null ? 0 : route.indexOf(nearest.pose(), roadmap), nearest.weight());
  }

  private Obstruction obstructionOf(Participant other, Pose pose) {
    Obstruction obstruction = obstructions.get(pose);
    if (obstruction == null) {
      long weight = other.roadmap.nearest(pose, each -> lastStep(other, each) == 0, SIGHT).weight();
      // One that can never leave the route may still be gone round, or end behind the leader.
      obstruction = new Obstruction(lastStep(other, pose), weight == Network.NO_WAY ? 1 : weight);
      obstructions.put(pose, obstruction);
    }
    return obstruction;
  }

  private int lastStep(Participant other, Pose pose) {
    return lastSteps.computeIfAbsent(pose, unused -> findLastStep(other, pose));
  }

  private int findLastStep(Participant other, Pose pose) {
    Spot spot = pose.spot();
    double reach =
        leader.member.radius() + other.member.radius() + other.margin + fleet.layout().nodeSpan();
    List<Zone> fullZones =
        fleet.table().zonesAt(pose.node).stream()
            .filter(zone -> zone.counts(other.member) && !zone.admits(leader.member))
            .toList();
    meter.add(1 + route.last() / 32);
    for (int i = route.last(); i > 0; i--) {
      Spot from = route.get(i - 1);
      Spot to = route.get(i);
      boolean isNear = spot.distance(to) <= reach + from.distance(to);
      if (isNear && other.bars(pose, leader.member, from, to)) {
        return i;
      }
      for (Zone zone : fullZones) {
        if (zone.contains(to.node()) && !zone.contains(from.node())) {
          return i;
        }
      }
    }
    return 0;
  }
}
