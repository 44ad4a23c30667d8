package dev.wayfield.map.network;

import dev.wayfield.map.Adjacency;
import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.ArcWeights;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.TravelTimes;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A graph or a mesh as a network. It caches nothing, so it needs no upkeep. */
public final class ArcNetwork extends Network {
  /** Keeps rounding from raising a lower bound above the true weight. */
  private static final double SAFELY_UNDER = 1 - 1e-9;

  private static final int ARCS_IN_A_LONG_ROAD = 32;

  private static final BitSet NONE_CLOSED = new BitSet();

  private final ArcLayout layout;
  private final Adjacency adjacency;
  private final BitSet obstacles;
  private final ArcWeights weights;
  private final BitSet closed;
  private final Profile profile;
  private final boolean live;

  ArcNetwork(
      ArcLayout layout, ElementStates elements, BitSet closed, Profile profile, boolean live) {
    this(layout, elements, closed, closed, profile, live);
  }

  ArcNetwork(
      ArcLayout layout,
      ElementStates elements,
      BitSet obstacles,
      BitSet closed,
      Profile profile,
      boolean live) {
    super(layout, elements);
    this.obstacles = obstacles;
    this.layout = layout;
    this.adjacency = layout.arcs();
    this.weights = layout.weights(profile);
    this.closed = closed;
    this.profile = profile;
    this.live = live;
  }

  @Override
  public ArcLayout layout() {
    return layout;
  }

  /** A node has its component, and an arc its packed weight in both directions. */
  @Override
  long expectedBytes() {
    return FIXED_BYTES + 5L * nodeCount() + 16L * adjacency.arcCount();
  }

  @Override
  public int arcIdCount() {
    return adjacency.arcCount();
  }

  @Override
  public boolean isOpen(int node) {
    return !closed.get(node);
  }

  @Override
  public boolean isWall(int node) {
    return obstacles.get(node);
  }

  @Override
  public void arcsFrom(int node, ArcBuffer arcs) {
    arcs.clear();
    list(node, adjacency.leaving(), arcs);
    addLinks(node, false, arcs);
  }

  @Override
  public void arcsInto(int node, ArcBuffer arcs) {
    arcs.clear();
    list(node, adjacency.entering(), arcs);
    addLinks(node, true, arcs);
  }

  @Override
  public void neighbours(int node, ArcBuffer arcs) {
    arcsFrom(node, arcs);
    list(node, adjacency.entering(), arcs);
    addLinks(node, true, arcs);
  }

  private void list(int node, Adjacency.Index index, ArcBuffer arcs) {
    if (isOpen(node)) {
      for (int slot = index.firstSlot(node), end = index.firstSlot(node + 1); slot < end; slot++) {
        int arc = index.arc(slot);
        int farEnd = index.farEnd(slot);
        if (isOpen(farEnd) && isPassable(arc)) {
          arcs.add(arc, farEnd, weights.weight(arc, this));
        }
      }
    }
  }

  @Override
  public boolean hasPackedArcs() {
    return live;
  }

  @Override
  public PackedArcs packedArcs(boolean backwards) {
    return backwards ? PackedArcs.entering(this) : PackedArcs.leaving(this);
  }

  @Override
  public DefinedArcs definedArcs() {
    return new DefinedArcs(adjacency, this::arcWeight);
  }

  public Profile profile() {
    return profile;
  }

  public ArcWeights weights() {
    return weights;
  }

  /**
   * The arc that this agent takes from a node to a neighbour, whether or not it is open now. Of
   * parallel arcs that is the lightest that it may use, an open one first, and of those the
   * quickest. -1 if there is none.
   */
  public int arcTaken(int from, int to) {
    int taken = -1;
    Adjacency.Index leaving = adjacency.leaving();
    for (int slot = leaving.firstSlot(from), end = leaving.firstSlot(from + 1);
        slot < end;
        slot++) {
      if (leaving.farEnd(slot) == to && (taken < 0 || isPreferred(leaving.arc(slot), taken))) {
        taken = leaving.arc(slot);
      }
    }
    return taken;
  }

  private boolean isPreferred(int arc, int other) {
    if (!mayUse(arc) || !mayUse(other)) {
      return mayUse(arc);
    }
    if (isPassable(arc) != isPassable(other)) {
      return isPassable(arc);
    }
    long saved = weights.weight(other, this) - weights.weight(arc, this);
    return saved > 0
        || (saved == 0
            && layout instanceof GraphLayout graph
            && graph.speedLimit(arc, this) > graph.speedLimit(other, this));
  }

  /** Whether this agent may use an arc of the definition when it is open. */
  public boolean mayUse(int arc) {
    return layout.isPassable(arc, NONE_CLOSED, profile);
  }

  /** The weight of a fraction of the lightest edge between two nodes of a graph. */
  public long share(int from, int to, double fraction) {
    long weight = weightOfStep(from, to);
    return weight >= NO_WAY ? NO_WAY : ((GraphLayout) layout).costs().share(weight, fraction);
  }

  @Override
  public long weightOfStep(int from, int to) {
    long lightest = NO_WAY;
    Adjacency.Index leaving = adjacency.leaving();
    for (int slot = leaving.firstSlot(from); slot < leaving.firstSlot(from + 1); slot++) {
      if (leaving.farEnd(slot) == to) {
        lightest = Math.min(lightest, arcWeight(leaving.arc(slot)));
      }
    }
    return lightest;
  }

  /** An arc's weight, or {@link #NO_WAY} if it cannot be taken. */
  public long arcWeight(int arc) {
    return isOpen(adjacency.tail(arc)) ? weightInto(adjacency.head(arc), arc) : NO_WAY;
  }

  /** The same for an arc into this node from one that is known to be open. */
  public long weightInto(int head, int arc) {
    return isOpen(head) && isPassable(arc) ? weights.weight(arc, this) : NO_WAY;
  }

  /** On a graph, a one-way area lies on just the arcs that it bars. */
  private boolean isPassable(int arc) {
    return layout.isPassable(arc, closed, profile)
        && (!arcsShowAllLimits() || elements().barred(nodeCount() + arc) == 0);
  }

  @Override
  double finiteCost(long weight) {
    return layout.cost(weight);
  }

  @Override
  public long lowerBound(int from, int to) {
    // The cap is for nodes that no route joins, which may be any distance apart.
    return (long) Math.min(layout.straightLine(from, to) * leastWeightPerLength(), 0x1p60);
  }

  @Override
  public double leastCostPerLength() {
    long sample = 1L << 50;
    return leastWeightPerLength() * layout.cost(sample) / (double) sample;
  }

  @Override
  public double leastWeightPerLength() {
    double share = weights instanceof TravelTimes times ? times.leastShareOfLength(peakSpeed()) : 1;
    return weights.leastWeightPerLength() * share * cheapestFactor() * SAFELY_UNDER;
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
