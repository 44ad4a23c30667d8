package dev.wayfield.routing.fleet.guidance;

import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.ElementStates;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Networks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Tolls on the arcs of a map, which make a crowd keep to lanes. They are advice, and depend only on
 * the map's definition, so no edit makes a fleet change its whole pattern.
 *
 * <p>A regular grid, such as a warehouse, gets {@linkplain Aisles aisles} that run each way in
 * turn. They leave many equally short routes, which spreads a crowd. Where they would cause detours
 * or queues, and on a graph, a {@link TrafficAssignment} finds the lanes.
 */
final class Lanes {
  // The tolls of a regular grid, where there is room to pass and where there is none.
  private static final int AGAINST_LANE = 3 * GuidanceGraph.STEP;
  private static final int AGAINST_AISLE = 10 * GuidanceGraph.STEP;

  /** What a traffic assignment starts from, where there is no room to pass. */
  private static final int AGAINST_DOOR = 4 * GuidanceGraph.STEP;

  /** Aisles are kept if routes by them weigh at most this many times the shortest. */
  private static final double MOST_DETOUR = 1.2;

  /** And if the typical route is at most this many times as busy as the typical place. */
  private static final double MOST_CONCENTRATION = 3;

  private record OpenNodes(int count) {}

  private final long typicalStep;

  /** By arc id. Empty if there are none. */
  private final char[] tolls;

  private Lanes(long typicalStep, char[] tolls) {
    this.typicalStep = typicalStep;
    this.tolls = tolls;
  }

  static Lanes of(Layout layout) {
    return layout.derived(Holder.class, unused -> new Holder()).get(layout);
  }

  static Lanes none(Network bare) {
    return new Lanes(medianWeight(bare), new char[0]);
  }

  static int openNodes(Layout layout) {
    return layout.derived(
            OpenNodes.class,
            unused ->
                new OpenNodes(
                    layout.nodeCount()
                        - layout.definedWalls().get(0, layout.nodeCount()).cardinality()))
        .count;
  }

  /** The network's weight that {@link GuidanceGraph#STEP} stands for. */
  long typicalStep() {
    return typicalStep;
  }

  int toll(int arcId) {
    return tolls.length == 0 ? 0 : tolls[arcId];
  }

  private static Lanes workOut(Layout layout) {
    Network defined = Networks.live(layout, new ElementStates(layout), Profile.UNRESTRICTED);
    Lanes none = none(defined);
    var traffic = new TrafficAssignment(new GuidanceGraph(defined, none));
    char[] seed = new char[defined.arcIdCount()];
    if (defined instanceof GridNetwork grid) {
      var aisles = new Aisles(grid);
      char[] tolls = aisles.tolls(AGAINST_LANE, AGAINST_AISLE);
      TrafficAssignment.Sample free = traffic.sample(seed);
      TrafficAssignment.Sample inAisles = traffic.sample(tolls);
      if (inAisles.meanWeight() <= MOST_DETOUR * free.meanWeight()
          && inAisles.concentration() <= MOST_CONCENTRATION) {
        return new Lanes(none.typicalStep, tolls);
      }
      seed = aisles.tolls(0, AGAINST_DOOR);
    }
    return new Lanes(none.typicalStep, traffic.balance(seed));
  }

  private static long medianWeight(Network network) {
    if (network instanceof GridNetwork) {
      return network.lightestArc();
    }
    var weights = new LongArrayList();
    var arcs = new ArcBuffer();
    for (int node = 0; node < network.nodeCount(); node++) {
      network.arcsFrom(node, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        weights.add(arcs.weight(i));
      }
    }
    weights.unstableSort(null);
    return weights.isEmpty() ? 1 : weights.getLong(weights.size() / 2);
  }

  /**
   * Works the lanes out on first use. A layout's own factory could not, since networks derive more
   * from it.
   */
  private static final class Holder {
    private @Nullable Lanes lanes;

    synchronized Lanes get(Layout layout) {
      if (lanes == null) {
        lanes = workOut(layout);
      }
      return lanes;
    }
  }
}
