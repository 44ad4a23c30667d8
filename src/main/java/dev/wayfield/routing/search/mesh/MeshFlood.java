package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the polygons that a route can enter within a cost. It is exact where routes are: {@link
 * Polyanya} goes first if it serves the network, and a {@link PortalFlood} does what that leaves.
 */
public final class MeshFlood {
  private final BitSet reached = new BitSet();
  private final PortalFlood rough;
  private final SearchBudget exactBudget;
  private final double costPerLength;

  /** Null if it does not serve the network, or has spent its budget. */
  private @Nullable Polyanya exact;

  public MeshFlood(Network network, double maxCost) {
    this(network, maxCost, MeshRouter.MAX_POLYANYA_SIDES);
  }

  MeshFlood(Network network, double maxCost, long maxExactSteps) {
    var weighted = new WeightedMesh(network);
    rough = new PortalFlood(weighted, maxCost, reached);
    exactBudget = new SearchBudget(maxExactSteps, reached::set);
    costPerLength = weighted.leastCostPerLength();
    if (weighted.hasOnlyLengths()) {
      exact =
          Polyanya.flood(
              weighted.open(),
              MeshLinks.of(network, weighted.open(), point -> 0),
              maxCost / costPerLength + weighted.mesh().epsilon(),
              exactBudget);
    }
  }

  /** Adds an open point that costs this much to get to. */
  public void addStart(Snap start, double cost) {
    rough.addStart(start, cost);
    if (exact != null) {
      exact.addStart(start, cost / costPerLength);
    }
  }

  /** Looks a little further. False if nothing is left. */
  public boolean step() {
    if (exactBudget.isSpent()) {
      exact = null;
    }
    return exact == null ? rough.step() : exact.step();
  }

  /** Its work so far, in sides looked at. */
  public long steps() {
    return exactBudget.steps() + rough.steps();
  }

  /** Not to be changed. */
  public BitSet polygons() {
    return reached;
  }
}
