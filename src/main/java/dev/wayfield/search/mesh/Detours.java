package dev.wayfield.search.mesh;

import dev.wayfield.search.mesh.Track.Stretch;
import java.util.IntSummaryStatistics;

/**
 * Makes a taut track cheaper where polygons have different factors. No exact method is practical
 * there, so it tries a few ways, and keeps one only if its true cost is lower.
 */
final class Detours {
  private static final int MAX_ROUNDS = 4;

  /** The share of its cost that a track must save to be worth more corners. */
  private static final double WORTH_A_BEND = 0.02;

  private final Terrain terrain;

  Detours(Terrain terrain) {
    this.terrain = terrain;
  }

  Track cheapen(Track taut) {
    // First as if nothing but still slower ground mattered, which finds any straight line.
    IntSummaryStatistics factors =
        taut.stretches().stream()
            .mapToInt(Stretch::polygon)
            .map(terrain::factor)
            .summaryStatistics();
    Track shortened = Shortcuts.shorten(terrain.between(0, factors.getMax()), taut);
    Track best = cheaper(shortened, refine(shortened));
    if (!isAllAt(shortened, terrain.network().cheapestFactor())) {
      best = cheaper(best, refine(taut));
      for (int round = 0; round < MAX_ROUNDS; round++) {
        Track before = best;
        best =
            PortalSearch.near(terrain, best)
                .map(found -> cheaper(before, refine(found)))
                .orElse(before);
        if (terrain.cost(best) > terrain.cost(before) * (1 - WORTH_A_BEND)) {
          break;
        }
      }
    }
    return asAnswered(best) <= asAnswered(taut) + terrain.mesh().grain() ? best : taut;
  }

  /** A course is priced more finely than a track: along a side it takes the cheaper polygon. */
  private double asAnswered(Track track) {
    return new MeshCourse(terrain.layout(), track).cost(terrain.network(), 0);
  }

  /** The best of one way: bent where the factor changes if that pays, and otherwise taut. */
  private Track refine(Track track) {
    Track bent = Legs.refract(terrain, track);
    Track taut = Funnel.pull(terrain.mesh(), bent.corridor(), bent.start(), bent.end());
    return cheaper(taut, bent);
  }

  private Track cheaper(Track kept, Track rival) {
    int extraCorners = rival.corners().size() - kept.corners().size();
    double share = extraCorners > 0 ? 1 - WORTH_A_BEND : 1 - 1e-9;
    return terrain.cost(rival) < terrain.cost(kept) * share ? rival : kept;
  }

  private boolean isAllAt(Track track, int factor) {
    return track.stretches().stream()
        .allMatch(stretch -> terrain.factor(stretch.polygon()) == factor);
  }
}
