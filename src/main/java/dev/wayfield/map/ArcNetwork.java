package dev.wayfield.map;

import java.util.BitSet;
import java.util.stream.IntStream;

/** A graph or a mesh as a network. It holds nothing of its own, so it needs no upkeep. */
final class ArcNetwork extends Network {
  /** Keeps rounding from lifting a bound over the true weight. */
  private static final double SAFELY_UNDER = 1 - 1e-9;

  private static final int ARCS_IN_A_LONG_ROAD = 32;

  private final ArcLayout layout;
  private final Adjacency adjacency;
  private final BitSet closed;
  private final int profile;
  private final boolean live;

  ArcNetwork(ArcLayout layout, Surface surface, BitSet closed, int profile, boolean live) {
    super(layout, surface);
    this.layout = layout;
    this.adjacency = layout.arcs();
    this.closed = closed;
    this.profile = profile;
    this.live = live;
  }

  @Override
  public ArcLayout layout() {
    return layout;
  }

  @Override
  public boolean isOpen(int node) {
    return !closed.get(node);
  }

  @Override
  public void arcsFrom(int node, Arcs arcs) {
    arcs.clear();
    list(node, adjacency.firstOut, adjacency.outArcs, adjacency.heads, arcs);
  }

  @Override
  public void arcsInto(int node, Arcs arcs) {
    arcs.clear();
    list(node, adjacency.firstIn, adjacency.inArcs, adjacency.tails, arcs);
  }

  @Override
  public void neighbours(int node, Arcs arcs) {
    arcsFrom(node, arcs);
    list(node, adjacency.firstIn, adjacency.inArcs, adjacency.tails, arcs);
  }

  private void list(int node, int[] first, int[] arcIds, int[] farEnds, Arcs arcs) {
    if (isOpen(node)) {
      for (int i = first[node]; i < first[node + 1]; i++) {
        int arc = arcIds[i];
        if (isOpen(farEnds[arc]) && layout.isPassable(arc, closed, profile)) {
          arcs.add(farEnds[arc], layout.weight(arc, this));
        }
      }
    }
  }

  @Override
  public long weight(int from, int to) {
    long lightest = NO_WAY;
    for (int i = adjacency.firstOut[from]; i < adjacency.firstOut[from + 1]; i++) {
      if (adjacency.heads[adjacency.outArcs[i]] == to) {
        lightest = Math.min(lightest, arcWeight(adjacency.outArcs[i]));
      }
    }
    return lightest;
  }

  /** An arc's weight, or {@link #NO_WAY} if it cannot be taken. */
  long arcWeight(int arc) {
    return isOpen(adjacency.tails[arc])
            && isOpen(adjacency.heads[arc])
            && layout.isPassable(arc, closed, profile)
        ? layout.weight(arc, this)
        : NO_WAY;
  }

  @Override
  double finiteCost(long weight) {
    return layout.cost(weight);
  }

  @Override
  public long lowerBound(int from, int to) {
    // Nodes that no route joins may be any distance apart.
    return (long) Math.min(layout.straightLine(from, to) * leastWeightPerLength(), 0x1p60);
  }

  @Override
  public double leastCostPerLength() {
    long sample = 1L << 50;
    return leastWeightPerLength() * layout.cost(sample) / (double) sample;
  }

  @Override
  public double leastWeightPerLength() {
    return layout.leastWeightPerLength() * cheapestFactor() * SAFELY_UNDER;
  }

  @Override
  public long lightestArc() {
    return 1;
  }

  @Override
  public long longStride() {
    double meanArc = layout.derived(MeanArc.class, MeanArc::of).leastWeight * meanFactor();
    return (long) Math.min(ARCS_IN_A_LONG_ROAD * meanArc, 0x1p60);
  }

  @Override
  public boolean isLive() {
    return live;
  }

  private record MeanArc(double leastWeight) {
    static MeanArc of(Layout layout) {
      var arcs = (ArcLayout) layout;
      return new MeanArc(
          IntStream.range(0, arcs.arcs().arcCount())
              .mapToDouble(arcs::leastWeight)
              .average()
              .orElse(0));
    }
  }
}
