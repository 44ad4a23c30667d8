package dev.wayfield.routing.path;

import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.SnapSeeds;
import dev.wayfield.routing.connectivity.Connectivity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** The nodes that can be reached from any of some sources. */
public final class ReachableNodes {
  private final Network network;
  private final WorkMeter meter;
  private final List<IntPredicate> bySource = new ArrayList<>();

  public ReachableNodes(Network network, WorkMeter meter) {
    this.network = network;
    this.meter = meter;
  }

  public void addSource(Snap point) {
    Arrays.stream(SnapSeeds.leaving(network, point).states()).forEach(this::addSource);
  }

  public void addSource(int node) {
    if (!contains(node)) {
      meter.add(Connectivity.isKnown(network) ? 1 : network.nodeCount());
      bySource.add(Connectivity.from(network, node));
    }
  }

  public boolean contains(int node) {
    for (IntPredicate reached : bySource) {
      if (reached.test(node)) {
        return true;
      }
    }
    return false;
  }
}
