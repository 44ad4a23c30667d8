package dev.wayfield.routing.search.mesh;

import dev.wayfield.routing.search.mesh.MeshLine.Stretch;
import java.util.IntSummaryStatistics;

/**
 * Makes a taut path cheaper where polygons have different factors. No exact method is practical
 * there, so it tries a few candidates, and keeps one only if its true cost is lower.
 */
final class WeightedPathOptimizer {
  private static final int MAX_ROUNDS = 4;

  /** The share of its cost that a path must save to be worth more corners. */
  private static final double WORTH_A_BEND = 0.02;

  private final WeightedMesh weighted;

  WeightedPathOptimizer(WeightedMesh weighted) {
    this.weighted = weighted;
  }

  MeshLine cheapen(MeshLine taut) {
    // Shortening it over all polygons no slower than its slowest finds any straight line.
    IntSummaryStatistics factors =
        taut.stretches().stream()
            .mapToInt(Stretch::polygon)
            .map(weighted::factor)
            .summaryStatistics();
    MeshLine shortened = CorridorOptimizer.shorten(weighted.between(0, factors.getMax()), taut);
    MeshLine best = cheaper(shortened, refine(shortened));
    if (!isAllAt(shortened, weighted.network().cheapestFactor())) {
      best = cheaper(best, refine(taut));
      for (int round = 0; round < MAX_ROUNDS; round++) {
        MeshLine before = best;
        best =
            PortalRouter.acrossFactors(weighted, best)
                .map(found -> cheaper(before, refine(found)))
                .orElse(before);
        if (weighted.cost(best) > weighted.cost(before) * (1 - WORTH_A_BEND)) {
          break;
        }
      }
    }
    return reportedCost(best) <= reportedCost(taut) + weighted.mesh().epsilon() ? best : taut;
  }

  /** The cost that an answer would give. Along a shared side, that is the cheaper polygon's. */
  private double reportedCost(MeshLine path) {
    return new MeshLeg(weighted.layout(), path).cost(weighted.network(), 0);
  }

  /** Bends a path where the factor changes if that is cheaper, and else pulls it taut. */
  private MeshLine refine(MeshLine path) {
    MeshLine bent = FactorRefraction.refract(weighted, path);
    MeshLine taut = Funnel.pull(weighted.mesh(), bent.corridor(), bent.start(), bent.end());
    return cheaper(taut, bent);
  }

  private MeshLine cheaper(MeshLine kept, MeshLine candidate) {
    int extraCorners = candidate.corners().size() - kept.corners().size();
    double share = extraCorners > 0 ? 1 - WORTH_A_BEND : 1 - 1e-9;
    return weighted.cost(candidate) < weighted.cost(kept) * share ? candidate : kept;
  }

  private boolean isAllAt(MeshLine path, int factor) {
    return path.stretches().stream()
        .allMatch(segment -> weighted.factor(segment.polygon()) == factor);
  }
}
