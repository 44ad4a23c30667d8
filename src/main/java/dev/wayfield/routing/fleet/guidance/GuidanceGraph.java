package dev.wayfield.routing.fleet.guidance;

import dev.wayfield.map.Link;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A network as the members of a crowded fleet are steered on it: its arcs weigh small whole
 * numbers, which include the tolls of the {@link Lanes}. It follows the network's edits.
 *
 * <p>Its <em>vertices</em> number only the nodes that are no walls of the definition, so that a
 * table wastes no room on those. An arc that is closed keeps its slot.
 */
final class GuidanceGraph {
  /** The weight of a typical step. With 5, a diagonal weighs 7. */
  static final int STEP = 5;

  static final int CLOSED = Integer.MAX_VALUE;
  static final int NO_VERTEX = -1;

  /** Heavier arcs weigh this, so that a few of them cannot overflow a sum. */
  private static final int HEAVIEST = 1 << 20;

  /**
   * The arcs at each vertex, in one direction. Those of v have the slots from first[v] up to
   * first[v + 1].
   */
  static final class Arcs {
    final int[] first;
    final int[] farEnd;
    final int[] weight;
    final int[] id;

    private Arcs(int[] first, int[] farEnd, int[] id) {
      this.first = first;
      this.farEnd = farEnd;
      this.id = id;
      weight = new int[id.length];
    }
  }

  final Network network;
  final int[] nodeOf;
  final int[] vertexOf;
  final Arcs leaving;
  final Arcs entering;

  private final Lanes lanes;
  private final Network bare;
  private final Links links;
  private final ArcBuffer buffer = new ArcBuffer();
  private long revision;

  GuidanceGraph(Network network, Lanes lanes) {
    this.network = network;
    this.lanes = lanes;
    bare = network.bare();
    links = network.links();
    revision = network.changes().revision();
    nodeOf = IntStream.range(0, network.nodeCount()).filter(bare::isOpen).toArray();
    vertexOf = new int[network.nodeCount()];
    Arrays.fill(vertexOf, NO_VERTEX);
    for (int vertex = 0; vertex < size(); vertex++) {
      vertexOf[nodeOf[vertex]] = vertex;
    }
    leaving = listArcs(false);
    entering = listArcs(true);
    for (int vertex = 0; vertex < size(); vertex++) {
      weigh(vertex);
    }
  }

  int size() {
    return nodeOf.length;
  }

  /** The position in the network's log of changes that the weights have reached. */
  long revision() {
    return revision;
  }

  /**
   * Takes in the network's edits. False if they added or removed slots, so that a new graph is
   * needed.
   */
  boolean catchUp() {
    if (revision == network.changes().revision()) {
      return true;
    }
    int[] touched = touchedSince(revision);
    if (touched == null || !bare.equals(network.bare()) || !links.equals(network.links())) {
      return false;
    }
    Arrays.stream(touched).forEach(this::weigh);
    revision = network.changes().revision();
    return true;
  }

  /** The ends of all arcs that have changed; null if that is too long ago. */
  int @Nullable [] touchedSince(long earlier) {
    int[] nodes = network.changes().since(earlier);
    return nodes == null
        ? null
        : Arrays.stream(nodes)
            .map(node -> vertexOf[node])
            .filter(vertex -> vertex != NO_VERTEX)
            .toArray();
  }

  /**
   * The weight of the lightest arc that leaves a vertex, which is also what it costs to wait there.
   */
  int lightestFrom(int vertex) {
    int lightest = HEAVIEST;
    for (int slot = leaving.first[vertex]; slot < leaving.first[vertex + 1]; slot++) {
      lightest = Math.min(lightest, leaving.weight[slot]);
    }
    return lightest;
  }

  /** Weighs every arc again, after the tolls have changed. No table on it stays valid. */
  void setWeights(IntUnaryOperator weightOfArcId) {
    for (Arcs arcs : List.of(leaving, entering)) {
      Arrays.setAll(arcs.weight, slot -> weightOfArcId.applyAsInt(arcs.id[slot]));
    }
  }

  private Arcs listArcs(boolean backwards) {
    int[] first = new int[size() + 1];
    var farEnds = new IntArrayList();
    var ids = new IntArrayList();
    for (int vertex = 0; vertex < size(); vertex++) {
      int node = nodeOf[vertex];
      bare.arcsAt(node, backwards, buffer);
      for (int index : backwards ? links.entering(node) : links.leaving(node)) {
        Link link = links.get(index);
        buffer.add(~index, (backwards ? link.from() : link.to()).node(), 0);
      }
      for (int i = 0; i < buffer.count(); i++) {
        if (vertexOf[buffer.node(i)] != NO_VERTEX && buffer.node(i) != node) {
          farEnds.add(vertexOf[buffer.node(i)]);
          ids.add(buffer.id(i));
        }
      }
      first[vertex + 1] = ids.size();
    }
    return new Arcs(first, farEnds.toIntArray(), ids.toIntArray());
  }

  private void weigh(int vertex) {
    weigh(vertex, leaving, false);
    weigh(vertex, entering, true);
  }

  private void weigh(int vertex, Arcs arcs, boolean backwards) {
    int node = nodeOf[vertex];
    network.arcsAt(node, backwards, buffer);
    for (int slot = arcs.first[vertex]; slot < arcs.first[vertex + 1]; slot++) {
      arcs.weight[slot] = CLOSED;
      for (int i = 0; i < buffer.count(); i++) {
        int far = buffer.node(i);
        if (buffer.id(i) == arcs.id[slot] && vertexOf[far] == arcs.farEnd[slot]) {
          arcs.weight[slot] = backwards ? weightOf(i, far, node) : weightOf(i, node, far);
        }
      }
    }
  }

  /** A one-way area is law, so where it leaves only the way against a lane, that has no toll. */
  private int weightOf(int index, int from, int to) {
    int id = buffer.id(index);
    boolean free =
        Network.isLink(id)
            || (network.hasOneWays() && network.weightOfStep(to, from) == Network.NO_WAY);
    long plain = Math.round(STEP * (double) buffer.weight(index) / (double) lanes.typicalStep());
    return (int) Math.min(HEAVIEST, Math.max(1, plain) + (free ? 0 : lanes.toll(id)));
  }
}
