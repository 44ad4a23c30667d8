package dev.wayfield.map.edit;

import dev.wayfield.events.Op;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profiles;
import dev.wayfield.map.Speeds;
import dev.wayfield.map.graph.CostWeights;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.SpeedOverlay;
import dev.wayfield.map.graph.TravelTimes;
import dev.wayfield.map.network.ElementStates;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;

/**
 * Refuses a change after which a sum of weights could overflow. Apart from links, only a graph can
 * get there, since grids and meshes fit at any factors. Overlays that lower a cost are ignored,
 * because they can expire and an expiry cannot be refused.
 */
final class OverflowGuard {

  /** What a route's links may add to the rest of its weight. */
  private static final double MAX_WEIGHT_OF_LINKS = 0x1p59;

  private OverflowGuard() {}

  static void check(
      Layout layout,
      ElementStates states,
      List<ResolvedEdit> edits,
      Profiles profiles,
      boolean declaresProfiles) {
    checkLinks(states, edits);
    if (!(layout instanceof GraphLayout graph)) {
      return;
    }
    boolean setsFactors = edits.stream().anyMatch(edit -> edit.op() == Op.COST);
    if (setsFactors && graph.costs().canOverflow()) {
      checkTotal(factorsAfter(graph, states, edits), graph::leastWeight);
    }
    if (setsFactors || declaresProfiles || !speedsOf(edits).isEmpty()) {
      checkTimes(graph, states, edits, profiles);
    }
  }

  /** The faster an agent is, the more a slow edge weighs for it. */
  private static void checkTimes(
      GraphLayout graph, ElementStates states, List<ResolvedEdit> edits, Profiles profiles) {
    double topSpeed = Math.max(graph.highestSpeedLimit(), profiles.highestSpeed());
    if (topSpeed == Speeds.UNKNOWN) {
      return;
    }
    TravelTimes times = graph.travelTimes(topSpeed);
    List<SpeedOverlay> added = speedsOf(edits);
    double lowest =
        added.stream()
            .mapToDouble(SpeedOverlay::lowest)
            .reduce(states.speeds().lowest(), Math::min);
    if (CostWeights.canOverflow(times.maxTotalWeight(lowest))) {
      double[] speeds = new double[graph.elementCount()];
      Arrays.setAll(speeds, states.speeds()::of);
      added.forEach(overlay -> overlay.lower(speeds));
      double[] factors = factorsAfter(graph, states, edits);
      // Landmarks are measured at a factor of one.
      Arrays.setAll(factors, arc -> Math.max(Factors.ONE, factors[arc]));
      checkTotal(factors, arc -> times.roughWeight(arc, speeds[graph.nodeCount() + arc]));
    }
  }

  private static List<SpeedOverlay> speedsOf(List<ResolvedEdit> edits) {
    return edits.stream().map(ResolvedEdit::speeds).filter(Objects::nonNull).toList();
  }

  private static void checkTotal(double[] factors, IntToDoubleFunction weightOfArc) {
    double total = 0;
    for (int arc = 0; arc < factors.length; arc++) {
      total += weightOfArc.applyAsDouble(arc) * factors[arc];
    }
    CostWeights.checkTotalWeight(total);
  }

  /** The highest factor that each arc can have after the edits, in hundredths. */
  private static double[] factorsAfter(
      GraphLayout graph, ElementStates states, List<ResolvedEdit> edits) {
    int firstArc = graph.nodeCount();
    double[] permanent = new double[graph.arcs().arcCount()];
    double[] overlaid = new double[permanent.length];
    for (int arc = 0; arc < permanent.length; arc++) {
      permanent[arc] = states.permanentFactor(firstArc + arc);
      overlaid[arc] = 1;
      for (int factor : states.overlays(firstArc + arc)) {
        overlaid[arc] *= atLeastOne(factor);
      }
    }
    for (ResolvedEdit edit : edits) {
      for (int element : edit.op() == Op.COST ? edit.elements() : new int[0]) {
        if (edit.name() == null) {
          permanent[element - firstArc] = edit.factor();
        } else {
          overlaid[element - firstArc] *= atLeastOne(edit.factor());
        }
      }
    }
    Arrays.setAll(overlaid, arc -> Math.min(Factors.MAX, permanent[arc] * overlaid[arc]));
    return overlaid;
  }

  private static void checkLinks(ElementStates states, List<ResolvedEdit> edits) {
    Map<String, Long> weights = new TreeMap<>();
    edits.forEach(edit -> edit.links().forEach(link -> weights.put(link.name(), link.weight())));

    if (weights.isEmpty()) {
      return;
    }
    states.links().all().forEach(link -> weights.putIfAbsent(link.name(), link.weight()));
    if (weights.values().stream().mapToDouble(Long::doubleValue).sum() > MAX_WEIGHT_OF_LINKS) {
      throw new MapException(
          "the costs of all links together are too large to add up; use a larger unit");
    }
  }

  private static double atLeastOne(int factor) {
    return Math.max(1, (double) factor / Factors.ONE);
  }
}
