package dev.wayfield.routing.path;

import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.leg.NodeLeg;
import java.util.Optional;

/** On a graph, a leg lists its nodes. Each of them is a corner, so there is nothing to smooth. */
record GraphPathShaper(Layout graph) implements PathShaper {
  @Override
  public Leg shape(Network network, int[] nodes, Snap from, Waypoint to, PathOptions options) {
    return leg(nodes);
  }

  @Override
  public boolean keepsEveryNode(PathOptions options) {
    return true;
  }

  @Override
  public ExitLegs exitLegs(ClosureExits.Search search, PathOptions options, WorkMeter meter) {
    return () -> search.nextLegs(this::leg);
  }

  @Override
  public Optional<Leg> transfer(Leg leg, double offset, Layout old) {
    return NodeTransfer.samePlaces(leg, offset, old, graph).map(this::leg);
  }

  @Override
  public LegFormat formatOf(Leg leg) {
    return LegFormat.NODES;
  }

  @Override
  public Leg restore(LegFormat format, int[] nodes, double[] numbers) {
    return leg(nodes);
  }

  private Leg leg(int[] nodes) {
    return new NodeLeg(graph, nodes);
  }
}
