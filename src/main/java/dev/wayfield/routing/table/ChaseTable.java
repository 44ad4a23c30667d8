package dev.wayfield.routing.table;

import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Routes to a target that moves. A whole table leads to an <em>anchor</em>, where the target
 * recently was. A small <em>local</em> table leads to where the target is now, and reaches just far
 * enough to hold the anchor. When the target moves, only the local table is rebuilt.
 *
 * <p>A route follows the anchor's table until it enters the local one, and then follows that. Every
 * step lowers the weight in one of them, so a chaser always reaches a target that stands still.
 * From outside the local table, a route costs at most a round trip between anchor and target more
 * than the cheapest.
 */
public final class ChaseTable {
  /** The local table holds at least this many nodes, so that the end of a chase is exact. */
  private static final int MIN_LOCAL_NODES = 256;

  /** Past this share of the map, rebuilding the local table costs more than moving the anchor. */
  private static final int MAP_TO_LOCAL_RATIO = 64;

  private final Network network;
  private final TableBuilder builder;
  private final WeightArray local = new WeightArray();
  private final IntArrayList localNodes = new IntArrayList();
  private @Nullable DistanceTable toAnchor;
  private int anchor = -1;
  private int target = -1;
  private long revision;

  public ChaseTable(Network network, TableBuilder builder) {
    this.network = network;
    this.builder = builder;
    local.clear(network);
  }

  public Network network() {
    return network;
  }

  /**
   * Moves the target to an open node. The routes depend on the network and these two nodes alone.
   *
   * @return the anchor in use: the one given, or the target if that one is too far or cut off
   */
  public int aim(int newTarget, int wantedAnchor) {
    if (newTarget != target || wantedAnchor != anchor || revision != network.changes().revision()) {
      target = newTarget;
      anchor = wantedAnchor;
      revision = network.changes().revision();
      rebuildLocal();
      if (!isLocal(anchor)) {
        anchor = target;
        rebuildLocal();
      }
    }
    return anchor;
  }

  /** Whether the route from this node is a cheapest one. */
  public boolean isExactFrom(int node) {
    return anchor == target || isLocal(node);
  }

  /**
   * Whether it has a route from a node. With one-way arcs, a route may exist even if it has none.
   */
  public boolean leadsFrom(int node) {
    return isLocal(node) || toAnchor().weightFrom(node) < Network.NO_WAY;
  }

  /** Whether a step is as good as the one that {@link #pathFrom} would take. */
  public boolean isGoodStep(int from, int to) {
    return TablePathReader.isStepDown(
        network, isLocal(from) ? local : toAnchor().distances(), from, to);
  }

  /** The path from a node for which {@link #leadsFrom} holds. */
  public int[] pathFrom(int start) {
    var path = IntArrayList.of(start);
    if (!isLocal(start)) {
      TablePathReader.extend(path, network, toAnchor().distances(), this::isLocal);
    }
    TablePathReader.extend(path, network, local, node -> false);
    return path.toIntArray();
  }

  /** Whether a node is so near the target that the local table holds it. */
  public boolean isLocal(int node) {
    return local.get(node) < Network.NO_WAY;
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

  private void rebuildLocal() {
    for (int i = 0; i < localNodes.size(); i++) {
      local.invalidate(localNodes.getInt(i));
    }
    localNodes.clear();
    var scope = new LocalScope();
    builder.fill(network, Seeds.of(target), local, scope);
    for (int i = 0; i < localNodes.size(); i++) {
      if (local.get(localNodes.getInt(i)) >= scope.stoppedAt) {
        local.invalidate(localNodes.getInt(i));
      }
    }
  }

  private final class LocalScope implements TableScope {
    private final int maxNodes = MIN_LOCAL_NODES + network.nodeCount() / MAP_TO_LOCAL_RATIO;

    /** Weights from here on may not be final. */
    private long stoppedAt = Network.NO_WAY;

    @Override
    public boolean shouldStop(long horizon, int settled) {
      boolean holdsAnchor = local.get(anchor) < horizon;
      boolean holdsTarget = horizon > 0;
      if (holdsTarget && settled >= (holdsAnchor ? MIN_LOCAL_NODES : maxNodes)) {
        stoppedAt = horizon;
        return true;
      }
      return false;
    }

    @Override
    public void onWrite(int node) {
      localNodes.add(node);
    }

    @Override
    public boolean wantsWrites() {
      return true;
    }
  }
}
