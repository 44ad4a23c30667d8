package dev.wayfield.map;

import dev.wayfield.events.Op;
import java.util.List;

/**
 * Refuses a change after which weights could wrap. Only a graph can get there, since grids and
 * meshes fit at any factors. Overlays that make a place cheaper are left out of the sum: they can
 * expire, and an expiry cannot be refused.
 */
final class CostCeiling {

  private CostCeiling() {}

  static void check(Layout layout, Surface surface, List<CheckedEdit> edits) {
    if (!(layout instanceof GraphLayout graph)
        || !graph.canOverflow()
        || edits.stream().noneMatch(edit -> edit.op() == Op.COST)) {
      return;
    }
    int firstArc = graph.nodeCount();
    double[] ground = new double[graph.arcs().arcCount()];
    double[] overlaid = new double[ground.length];
    for (int arc = 0; arc < ground.length; arc++) {
      ground[arc] = surface.permanentFactor(firstArc + arc);
      overlaid[arc] = 1;
      for (int factor : surface.stack(firstArc + arc)) {
        overlaid[arc] *= raising(factor);
      }
    }
    for (CheckedEdit edit : edits) {
      for (int element : edit.op() == Op.COST ? edit.elements() : new int[0]) {
        if (edit.name() == null) {
          ground[element - firstArc] = edit.factor();
        } else {
          overlaid[element - firstArc] *= raising(edit.factor());
        }
      }
    }
    double total = 0;
    for (int arc = 0; arc < ground.length; arc++) {
      total += (double) graph.leastWeight(arc) * Math.min(Factors.MAX, ground[arc] * overlaid[arc]);
    }
    GraphLayout.checkTotalWeight(total);
  }

  private static double raising(int factor) {
    return Math.max(1, (double) factor / Factors.ONE);
  }
}
