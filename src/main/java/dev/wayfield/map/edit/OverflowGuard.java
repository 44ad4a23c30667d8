package dev.wayfield.map.edit;

import dev.wayfield.events.Op;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.ElementStates;
import java.util.List;

/**
 * Refuses a change after which a sum of weights could overflow. Only a graph can get there, since
 * grids and meshes fit at any factors. Overlays that lower a cost are ignored, because they can
 * expire and an expiry cannot be refused.
 */
final class OverflowGuard {

  private OverflowGuard() {}

  static void check(Layout layout, ElementStates live, List<ResolvedEdit> edits) {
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

  private static double atLeastOne(int factor) {
    return Math.max(1, (double) factor / Factors.ONE);
  }
}
