package dev.wayfield.routing.hierarchy;

import dev.wayfield.map.network.ChangeLog;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.StateNetwork;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A hierarchy with the weights of one network. An edge has two arcs, up and down. Each weighs as
 * much as the lightest path between its ends over vertices that are lower than both. One thread
 * owns it.
 */
public final class CustomizedHierarchy {
  final ContractionHierarchy shape;

  /** By {@linkplain ContractionHierarchy#arc arc}. */
  final long[] weights;

  /**
   * The highest vertex within each arc's path, or {@link ContractionHierarchy#NONE} if it has none.
   * Of equal paths it is the graph's own arc, or else the one with the lowest such vertex.
   */
  final int[] middles;

  /** The weights of the graph's own arcs, as the shape lists them. */
  private final long[] defined;

  /** For the vertex being customized: the arc up to each head, and its arcs' weights before. */
  private final int[] arcTo;

  private long[] before = {};

  private final BitSet outdated = new BitSet();
  private final IntArrayList unpacking = new IntArrayList();

  /** Stands for the network, which may then be evicted while this is kept. */
  private @Nullable ChangeLog log;

  private long revision;

  /** One in which all is closed, until it has {@linkplain #catchUp caught up}. */
  public CustomizedHierarchy(ContractionHierarchy shape) {
    this.shape = shape;
    weights = new long[2 * shape.edgeCount()];
    middles = new int[2 * shape.edgeCount()];
    defined = new long[shape.definedIds.length];
    arcTo = new int[shape.vertexCount()];
    Arrays.fill(weights, Network.NO_WAY);
    Arrays.fill(middles, ContractionHierarchy.NONE);
    Arrays.fill(defined, Network.NO_WAY);
  }

  public static long bytes(long vertexCount, long arcCount, long edgeCount) {
    return 4 * vertexCount + 8 * arcCount + 24 * edgeCount;
  }

  /**
   * Takes in the edits since the last call. The states must have the {@linkplain
   * StateNetwork#definedArcs arcs} that the hierarchy was made of.
   *
   * @return how many vertices had their arcs weighed again
   */
  public int catchUp(StateNetwork states) {
    ChangeLog changes = states.nodes().changes();
    if (changes.equals(log) && revision == changes.revision()) {
      return 0;
    }
    int @Nullable [] touched = changes.equals(log) ? changes.since(revision) : null;
    IntToLongFunction weigh = states.definedArcs().weights();
    if (touched == null) {
      for (int vertex = 0; vertex < shape.vertexCount(); vertex++) {
        weighDefinedArcs(vertex, weigh);
      }
    } else {
      for (int state : states.affectedStates(touched)) {
        weighDefinedArcs(shape.ranks[state], weigh);
      }
    }
    int count = 0;
    for (int vertex = outdated.nextSetBit(0);
        vertex >= 0;
        vertex = outdated.nextSetBit(vertex + 1)) {
      customize(vertex);
      count++;
    }
    outdated.clear();
    log = changes;
    revision = changes.revision();
    return count;
  }

  private void weighDefinedArcs(int vertex, IntToLongFunction weigh) {
    for (int slot = shape.firstDefined[vertex]; slot < shape.firstDefined[vertex + 1]; slot++) {
      long weight = weigh.applyAsLong(shape.definedIds[slot]);
      if (weight != defined[slot]) {
        defined[slot] = weight;
        outdated.set(vertex);
      }
    }
  }

  /** Weighs the arcs of a vertex's edges. Those of all lower vertices are up to date. */
  private void customize(int vertex) {
    int first = 2 * shape.firstEdge[vertex];
    int end = 2 * shape.firstEdge[vertex + 1];
    if (before.length < end - first) {
      before = new long[end - first];
    }
    for (int arc = first; arc < end; arc++) {
      arcTo[shape.heads[arc >> 1]] = arc & ~1;
      before[arc - first] = weights[arc];
      weights[arc] = Network.NO_WAY;
      middles[arc] = ContractionHierarchy.NONE;
    }
    for (int slot = shape.firstDefined[vertex]; slot < shape.firstDefined[vertex + 1]; slot++) {
      weights[shape.definedArcs[slot]] = Math.min(weights[shape.definedArcs[slot]], defined[slot]);
    }
    for (int slot = shape.firstLower[vertex]; slot < shape.firstLower[vertex + 1]; slot++) {
      takePathsOver(shape.lowerTails[slot], shape.lowerEdges[slot]);
    }
    while (end > first && weights[end - 1] == before[end - 1 - first]) {
      end--;
    }
    // Two edges here make a triangle, whose third side is listed at the lower of their heads.
    for (int edge = first / 2; 2 * edge < end; edge++) {
      if (!outdated.get(shape.heads[edge]) && affectsHeadOf(vertex, edge)) {
        outdated.set(shape.heads[edge]);
      }
    }
  }

  /** Whether the arcs at the head of an edge no longer fit the ways over its tail. */
  private boolean affectsHeadOf(int tail, int edge) {
    int third = shape.firstEdge[shape.heads[edge]];
    for (int other = edge + 1; other < shape.firstEdge[tail + 1]; other++) {
      while (shape.heads[third] != shape.heads[other]) {
        third++;
      }
      if (isOutdated(2 * third, tail, weights[2 * edge + 1] + weights[2 * other])
          || isOutdated(2 * third + 1, tail, weights[2 * other + 1] + weights[2 * edge])) {
        return true;
      }
    }
    return false;
  }

  private boolean isOutdated(int arc, int middle, long overMiddle) {
    return middle == middles[arc]
        ? overMiddle != weights[arc]
        : overMiddle < weights[arc] || (overMiddle == weights[arc] && middle < middles[arc]);
  }

  /**
   * Tries the ways over a lower neighbour, whose edge to the vertex this is, to all higher ones.
   */
  private void takePathsOver(int middle, int edge) {
    long[] weights = this.weights;
    int[] heads = shape.heads;
    long fromMiddle = weights[2 * edge];
    long toMiddle = weights[2 * edge + 1];
    for (int other = edge + 1, end = shape.firstEdge[middle + 1]; other < end; other++) {
      int arc = arcTo[heads[other]];
      long up = toMiddle + weights[2 * other];
      if (up < weights[arc]) {
        weights[arc] = up;
        middles[arc] = middle;
      }
      long down = weights[2 * other + 1] + fromMiddle;
      if (down < weights[arc + 1]) {
        weights[arc + 1] = down;
        middles[arc + 1] = middle;
      }
    }
  }

  /** Adds the states that the arc from one vertex to another passes, but for the first. */
  void unpack(int from, int to, IntArrayList path) {
    int at = from;
    unpacking.add(to);
    while (!unpacking.isEmpty()) {
      int next = unpacking.topInt();
      int middle = middles[shape.arc(at, next)];
      if (middle == ContractionHierarchy.NONE) {
        at = unpacking.popInt();
        path.add(shape.states[at]);
      } else {
        unpacking.add(middle);
      }
    }
  }
}
