package dev.wayfield.map;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.StateNetwork;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A small network with turn costs. A state is the arc by which an agent reached its node. Some
 * turns cost extra and some are forbidden, so a cheapest route may pass a node twice.
 */
public final class ArcStates implements StateNetwork {
  private final Network nodes;
  private final int[] tails;
  private final int[] heads;
  private final ArcBuffer scratch = new ArcBuffer();

  /** Its states are the arcs that are open now. Arcs that open later stay closed to it. */
  public ArcStates(Network nodes) {
    this.nodes = nodes;
    tails = new int[nodes.arcIdCount()];
    heads = new int[nodes.arcIdCount()];
    Arrays.fill(tails, -1);
    for (int node = 0; node < nodes.nodeCount(); node++) {
      nodes.arcsFrom(node, scratch);
      for (int i = 0; i < scratch.count(); i++) {
        tails[scratch.id(i)] = node;
        heads[scratch.id(i)] = scratch.node(i);
      }
    }
  }

  @Override
  public Network nodes() {
    return nodes;
  }

  @Override
  public int stateCount() {
    return heads.length;
  }

  @Override
  public int nodeOf(int state) {
    return heads[state];
  }

  @Override
  public boolean isOpen(int state) {
    return weightOfArc(state) < Network.NO_WAY;
  }

  @Override
  public void arcsFrom(int state, ArcBuffer arcs) {
    arcs.clear();
    if (isOpen(state)) {
      nodes.arcsFrom(heads[state], scratch);
      for (int i = 0; i < scratch.count(); i++) {
        addTurn(state, scratch.id(i), scratch.id(i), scratch.weight(i), arcs);
      }
    }
  }

  @Override
  public void arcsInto(int state, ArcBuffer arcs) {
    arcs.clear();
    long weight = weightOfArc(state);
    if (weight < Network.NO_WAY) {
      nodes.arcsInto(tails[state], scratch);
      for (int i = 0; i < scratch.count(); i++) {
        addTurn(scratch.id(i), state, scratch.id(i), weight, arcs);
      }
    }
  }

  @Override
  public int[] affectedStates(int[] touchedNodes) {
    var touched = new IntOpenHashSet(touchedNodes);
    return IntStream.range(0, stateCount())
        .filter(arc -> tails[arc] >= 0)
        .filter(arc -> touched.contains(tails[arc]) || touched.contains(heads[arc]))
        .toArray();
  }

  /** One turn in five is forbidden. The others cost up to three steps, in no round unit. */
  private void addTurn(int from, int to, int farEnd, long arcWeight, ArcBuffer arcs) {
    int id = from * stateCount() + to;
    int kind = Math.floorMod(HashCommon.murmurHash3(id), 5);
    if (kind < 4 && tails[farEnd] >= 0) {
      arcs.add(id, farEnd, arcWeight + kind * 98_507L);
    }
  }

  private long weightOfArc(int arc) {
    if (tails[arc] >= 0) {
      nodes.arcsFrom(tails[arc], scratch);
      for (int i = 0; i < scratch.count(); i++) {
        if (scratch.id(i) == arc) {
          return scratch.weight(i);
        }
      }
    }
    return Network.NO_WAY;
  }
}
