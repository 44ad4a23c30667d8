package dev.wayfield.routing.hierarchy;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.network.ChangeLog;
import dev.wayfield.map.network.DefinedArcs;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.StateNetwork;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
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

  /** By arc. That up edge {@code e} is {@code 2e}, and that down it {@code 2e + 1}. */
  final long[] weights;

  /**
   * The highest vertex within each arc's path, or {@link ContractionHierarchy#NONE} if it has none.
   * Of equal paths it is the graph's own arc, or else the one with the lowest such vertex.
   */
  private final int[] middles;

  /** For the vertex being customized: the arc up to each head, and its arcs' weights before. */
  private final int[] arcTo;

  private long[] before = {};

  private final BitSet outdated = new BitSet();
  private final IntArrayList unpacking = new IntArrayList();

  /** Stands for the network, which may then be evicted while this is kept. */
  private @Nullable ChangeLog log;

  private long revision;

  public CustomizedHierarchy(ContractionHierarchy shape) {
    this.shape = shape;
    weights = new long[2 * shape.edgeCount()];
    middles = new int[2 * shape.edgeCount()];
    arcTo = new int[shape.vertexCount()];
  }

  public static long bytes(long vertexCount, long edgeCount) {
    return 4 * vertexCount + 24 * edgeCount;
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
    if (touched == null) {
      outdated.set(0, shape.vertexCount());
    } else {
      for (int state : states.affectedStates(touched)) {
        outdated.set(shape.ranks[state]);
      }
    }
    DefinedArcs arcs = states.definedArcs();
    int count = 0;
    for (int vertex = outdated.nextSetBit(0);
        vertex >= 0;
        vertex = outdated.nextSetBit(vertex + 1)) {
      customize(vertex, arcs);
      count++;
    }
    outdated.clear();
    log = changes;
    revision = changes.revision();
    return count;
  }

  /** Weighs the arcs of a vertex's edges. Those of all lower vertices are up to date. */
  private void customize(int vertex, DefinedArcs arcs) {
    int first = 2 * shape.firstEdge[vertex];
    int end = 2 * shape.firstEdge[vertex + 1];
    before = LongArrays.grow(before, end - first, 0);
    for (int arc = first; arc < end; arc++) {
      arcTo[shape.heads[arc >> 1]] = arc & ~1;
      before[arc - first] = weights[arc];
      weights[arc] = Network.NO_WAY;
      middles[arc] = ContractionHierarchy.NONE;
    }
    takeDefinedArcs(vertex, arcs.graph().leaving(), arcs.weights(), 0);
    takeDefinedArcs(vertex, arcs.graph().entering(), arcs.weights(), 1);
    for (int slot = shape.firstLower[vertex]; slot < shape.firstLower[vertex + 1]; slot++) {
      takePathsOver(shape.lowerTails[slot], shape.lowerEdges[slot]);
    }
    // An edge is a side of a triangle with each other edge here. The third side is listed at the
    // lower of their heads.
    while (end > first && weights[end - 1] == before[end - 1 - first]) {
      end--;
    }
    for (int arc = first; arc < end; arc += 2) {
      outdated.set(shape.heads[arc >> 1]);
    }
  }

  private void takeDefinedArcs(
      int vertex, Adjacency.Index index, IntToLongFunction weigh, int down) {
    int state = shape.states[vertex];
    for (int slot = index.firstSlot(state); slot < index.firstSlot(state + 1); slot++) {
      int other = shape.ranks[index.farEnd(slot)];
      if (other > vertex) {
        int arc = arcTo[other] + down;
        weights[arc] = Math.min(weights[arc], weigh.applyAsLong(index.arc(slot)));
      }
    }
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
      int middle = middles[at < next ? 2 * shape.edge(at, next) : 2 * shape.edge(next, at) + 1];
      if (middle == ContractionHierarchy.NONE) {
        at = unpacking.popInt();
        path.add(shape.states[at]);
      } else {
        unpacking.add(middle);
      }
    }
  }
}
