package dev.wayfield.planner.routing;

import dev.wayfield.map.Network;
import dev.wayfield.search.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The nodes that can be reached from any of some sources. */
final class ReachableNodes {
  private final Network network;
  private final WorkMeter meter;
  private final List<IntPredicate> bySource = new ArrayList<>();

  ReachableNodes(Network network, WorkMeter meter) {
    this.network = network;
    this.meter = meter;
  }

  void addSource(int node) {
    if (!contains(node)) {
      meter.add(Reach.isKnown(network) ? 1 : network.nodeCount());
      bySource.add(Reach.from(network, node));
    }
  }

  boolean contains(int node) {
    for (IntPredicate reached : bySource) {
      if (reached.test(node)) {
        return true;
      }
    }
    return false;
  }
}
