package dev.wayfield.map.edit;

import dev.wayfield.events.Op;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.ElementStates;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Refuses a change after which a sum of weights could overflow. Apart from links, only a graph can
 * get there, since grids and meshes fit at any factors. Overlays that lower a cost are ignored,
 * because they can expire and an expiry cannot be refused.
 */
final class OverflowGuard {

  /** What a route's links may add to the rest of its weight. */
  private static final double MAX_WEIGHT_OF_LINKS = 0x1p59;

  private OverflowGuard() {}

  static void check(Layout layout, ElementStates live, List<ResolvedEdit> edits) {
    checkLinks(live, edits);
    if (!(layout instanceof GraphLayout graph)
        || !graph.canOverflow()
        || edits.stream().noneMatch(edit -> edit.op() == Op.COST)) {
      return;
    }
    int firstArc = graph.nodeCount();
    double[] permanent = new double[graph.arcs().arcCount()];
    double[] overlaid = new double[permanent.length];
    for (int arc = 0; arc < permanent.length; arc++) {
      permanent[arc] = live.permanentFactor(firstArc + arc);
      overlaid[arc] = 1;
      for (int factor : live.overlays(firstArc + arc)) {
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
    double total = 0;
    for (int arc = 0; arc < permanent.length; arc++) {
      total +=
          (double) graph.leastWeight(arc) * Math.min(Factors.MAX, permanent[arc] * overlaid[arc]);
    }
    GraphLayout.checkTotalWeight(total);
  }

  private static void checkLinks(ElementStates live, List<ResolvedEdit> edits) {
    Map<String, Long> weights = new TreeMap<>();
    edits.forEach(edit -> edit.links().forEach(link -> weights.put(link.name(), link.weight())));

    if (weights.isEmpty()) {
      return;
    }
    live.links().all().forEach(link -> weights.putIfAbsent(link.name(), link.weight()));
    if (weights.values().stream().mapToDouble(Long::doubleValue).sum() > MAX_WEIGHT_OF_LINKS) {
      throw new MapException(
          "the costs of all links together are too large to add up; use a larger unit");
    }
  }

  private static double atLeastOne(int factor) {
    return Math.max(1, (double) factor / Factors.ONE);
  }
}
