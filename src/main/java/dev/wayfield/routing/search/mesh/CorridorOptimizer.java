package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.routing.search.mesh.Polyanya.Found;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Shortens a taut path by moving its corridor. The route from centre to centre often passes on the
 * wrong side of an obstacle or a vertex, and the funnel cannot undo that. So a few corners at a
 * time are replaced by the shortest line between their ends. Each such search is bounded by the
 * length that it has to beat, and the work is proportional to the path's length.
 */
final class CorridorOptimizer {
  private static final int SEGMENTS_PER_WINDOW = 4;
  private static final int MAX_PASSES = 8;
  private static final int STEPS_PER_POLYGON = 500;

  private final PolygonFilter filter;

  /** The ends of the windows that have been searched. Later passes meet most of them again. */
  private final Set<List<Snap>> searched = new HashSet<>();

  private CorridorOptimizer(PolygonFilter filter) {
    this.filter = filter;
  }

  static MeshLine shorten(PolygonFilter filter, MeshLine taut) {
    if (taut.corners().size() == 2) {
      return taut;
    }
    MeshLine straight = straightLine(filter, taut.from(), taut.to());
    return straight != null ? straight : new CorridorOptimizer(filter).shortenInPasses(taut);
  }

  private MeshLine shortenInPasses(MeshLine taut) {
    MeshLine path = taut;
    int idlePasses = 0;
    for (int pass = 0; pass < MAX_PASSES && idlePasses < 2; pass++) {
      // Every other pass is shifted, so that the corners where windows met are looked at too.
      MeshLine shorter = shortenWindows(path, pass % 2 * SEGMENTS_PER_WINDOW / 2);
      idlePasses = shorter.length() < path.length() - filter.mesh().epsilon() ? 0 : idlePasses + 1;
      path = shorter;
    }
    return path;
  }

  /** The straight line between two snaps, or null if it is not free. */
  static @Nullable MeshLine straightLine(PolygonFilter filter, Snap from, Snap to) {
    // Only views along the line itself stay under this bound, so the search is short.
    double bound = Point2.of(from).distanceTo(Point2.of(to)) + filter.mesh().epsilon();
    SearchBudget budget = new SearchBudget((long) STEPS_PER_POLYGON * filter.mesh().polygonCount());
    return Polyanya.find(filter, from, to, bound, budget) instanceof Found found
        ? found.path()
        : null;
  }

  private MeshLine shortenWindows(MeshLine path, int shift) {
    IntList corridor = new IntArrayList();
    int first = 0;
    int segments = shift;
    for (int i = 0; i < path.stretches().size(); i++) {
      boolean last = i + 1 == path.stretches().size();
      if (last || (path.stretches().get(i).turns() && ++segments % SEGMENTS_PER_WINDOW == 0)) {
        corridor.addAll(shortest(path.part(first, i + 1)).corridor());
        first = i + 1;
      }
    }
    return Funnel.pull(filter.mesh(), corridor, path.start(), path.end());
  }

  private MeshLine shortest(MeshLine window) {
    if (window.corners().size() == 2 || !searched.add(List.of(window.from(), window.to()))) {
      return window;
    }
    double bound = window.length() - filter.mesh().epsilon();
    SearchBudget budget = new SearchBudget((long) STEPS_PER_POLYGON * window.stretches().size());
    return Polyanya.find(filter, window.from(), window.to(), bound, budget) instanceof Found found
        ? found.path()
        : window;
  }
}
