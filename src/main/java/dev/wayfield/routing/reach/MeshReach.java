package dev.wayfield.routing.reach;

import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.mesh.MeshFlood;
import it.unimi.dsi.fastutil.objects.ObjectDoublePair;
import java.util.List;

/**
 * The reach on a mesh. It counts the definition's polygons, and draws just the pieces that it got
 * to.
 */
public final class MeshReach implements ReachSearch {
  /** So many sides are looked at in the time that a search takes to expand a node. */
  private static final int STEPS_PER_WORK = 2;

  private final MeshLayout layout;
  private final MeshFlood flood;

  /** {@code starts} are open points, each with the cost of getting there. */
  public MeshReach(Network network, List<ObjectDoublePair<Snap>> starts, double maxCost) {
    layout = (MeshLayout) network.layout();
    flood = new MeshFlood(network, maxCost);
    starts.forEach(start -> flood.addStart(start.left(), start.rightDouble()));
  }

  @Override
  public boolean advanceTo(long work) {
    while (work() < work) {
      if (!flood.step()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public long work() {
    return flood.steps() / STEPS_PER_WORK;
  }

  @Override
  public int count() {
    return (int) flood.polygons().stream().map(layout.cuts()::polygonOf).distinct().count();
  }

  @Override
  public Outlines outlines(int maxCorners) {
    return new MeshOutlines(layout, flood.polygons()).draw(maxCorners);
  }
}
