package dev.wayfield.table;

import dev.wayfield.map.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Leads to a target that moves. A whole table leads to an <em>anchor</em>, where the target
 * recently was. A small exact one, the <em>halo</em>, spreads from where it is now just far enough
 * to hold the anchor, and is all that a step of the target costs.
 *
 * <p>A route goes down the anchor's table until it meets the halo, then down the halo, which it
 * never leaves. Every step goes down one or the other, so a chaser reaches a target that stands
 * still and cannot pace. From outside the halo it is dearer than the cheapest by at most a return
 * trip between anchor and target.
 */
public final class ChaseTable {
  /** The halo holds at least this many nodes, so that the end of a chase is exact. */
  private static final int MIN_HALO_NODES = 256;

  /**
   * Past this share of the map, redoing the halo costs more than moving the anchor now and then.
   */
  private static final int MAP_TO_HALO_RATIO = 64;

  private final Network network;
  private final TableBuilder builder;
  private final Distances halo = new Distances();
  private final IntArrayList haloNodes = new IntArrayList();
  private @Nullable DistanceTable toAnchor;
  private int anchor = -1;
  private int target = -1;
  private long revision;

  public ChaseTable(Network network, TableBuilder builder) {
    this.network = network;
    this.builder = builder;
    halo.clear(network);
  }

  public Network network() {
    return network;
  }

  /**
   * Leads to an open {@code target} from now on. The routes depend on the network and these two
   * nodes alone.
   *
   * @return the anchor in use: the one given, or the target if that one is too far or cut off
   */
  public int aim(int newTarget, int wantedAnchor) {
    if (newTarget != target || wantedAnchor != anchor || revision != network.changes().revision()) {
      target = newTarget;
      anchor = wantedAnchor;
      revision = network.changes().revision();
      spreadHalo();
      if (!isInHalo(anchor)) {
        anchor = target;
        spreadHalo();
      }
    }
    return anchor;
  }

  /** Whether the route from this node is a cheapest one. */
  public boolean isExactFrom(int node) {
    return anchor == target || isInHalo(node);
  }

  /** Whether it knows a route. Over one-way arcs there may be one that it does not know. */
  public boolean leadsFrom(int node) {
    return isInHalo(node) || toAnchor().weightFrom(node) < Network.NO_WAY;
  }

  /** Whether a route from one node may as well go on to the other. */
  public boolean isGoodStep(int from, int to) {
    return Descent.isStepDown(network, isInHalo(from) ? halo : toAnchor().distances(), from, to);
  }

  /** The path from a node that it {@linkplain #leadsFrom leads from}. */
  public int[] pathFrom(int start) {
    var path = IntArrayList.of(start);
    if (!isInHalo(start)) {
      Descent.extend(path, network, toAnchor().distances(), this::isInHalo);
    }
    Descent.extend(path, network, halo, node -> false);
    return path.toIntArray();
  }

  private boolean isInHalo(int node) {
    return halo.get(node) < Network.NO_WAY;
  }

  private DistanceTable toAnchor() {
    if (toAnchor == null) {
      toAnchor = new DistanceTable(network, new int[] {anchor}, builder);
    } else if (toAnchor.goals()[0] != anchor) {
      toAnchor.moveGoal(anchor);
    }
    toAnchor.catchUp();
    return toAnchor;
  }

  private void spreadHalo() {
    for (int i = 0; i < haloNodes.size(); i++) {
      halo.forget(haloNodes.getInt(i));
    }
    haloNodes.clear();
    var extent = new HaloExtent();
    builder.flood(network, new int[] {target}, halo, extent);
    for (int i = 0; i < haloNodes.size(); i++) {
      if (halo.get(haloNodes.getInt(i)) >= extent.stoppedAt) {
        halo.forget(haloNodes.getInt(i));
      }
    }
  }

  private final class HaloExtent implements Extent {
    private final int maxNodes = MIN_HALO_NODES + network.nodeCount() / MAP_TO_HALO_RATIO;

    /** Weights from here on may not be final. */
    private long stoppedAt = Network.NO_WAY;

    @Override
    public boolean isReached(long horizon, int settled) {
      boolean holdsAnchor = halo.get(anchor) < horizon;
      boolean holdsTarget = horizon > 0;
      if (holdsTarget && settled >= (holdsAnchor ? MIN_HALO_NODES : maxNodes)) {
        stoppedAt = horizon;
        return true;
      }
      return false;
    }

    @Override
    public void wrote(int node) {
      haloNodes.add(node);
    }

    @Override
    public boolean listens() {
      return true;
    }
  }
}
