package dev.wayfield.search.mesh;

import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.Point;
import dev.wayfield.search.mesh.Polyanya.Found;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Shortens a taut track by moving its corridor. The way from centre to centre often passes the
 * wrong side of an obstacle, or of a vertex in open floor, and the funnel cannot undo that. So a
 * few corners at a time are replaced by the shortest way between their ends. Each such search is
 * bounded by the length that it has to beat, and the work stays in step with the track's length.
 */
final class Shortcuts {
  private static final int SEGMENTS_PER_WINDOW = 4;
  private static final int MAX_PASSES = 8;
  private static final int STEPS_PER_POLYGON = 500;

  private final Floor floor;

  /** The ends of the windows that have been searched. Later passes meet most of them again. */
  private final Set<List<Spot>> searched = new HashSet<>();

  private Shortcuts(Floor floor) {
    this.floor = floor;
  }

  static Track shorten(Floor floor, Track taut) {
    if (taut.corners().size() == 2) {
      return taut;
    }
    Track straight = straightLine(floor, taut.from(), taut.to());
    return straight != null ? straight : new Shortcuts(floor).shortenInPasses(taut);
  }

  private Track shortenInPasses(Track taut) {
    Track track = taut;
    int idlePasses = 0;
    for (int pass = 0; pass < MAX_PASSES && idlePasses < 2; pass++) {
      // Every other pass is shifted, so that the corners where windows met are looked at too.
      Track shorter = shortenWindows(track, pass % 2 * SEGMENTS_PER_WINDOW / 2);
      idlePasses = shorter.length() < track.length() - floor.mesh().grain() ? 0 : idlePasses + 1;
      track = shorter;
    }
    return track;
  }

  /** The straight line between two spots, or null if it is not free. */
  static @Nullable Track straightLine(Floor floor, Spot from, Spot to) {
    // Only views along the line itself stay under this bound, so the search is short.
    double bound = Point.of(from).distanceTo(Point.of(to)) + floor.mesh().grain();
    Effort effort = new Effort((long) STEPS_PER_POLYGON * floor.mesh().polygonCount());
    return Polyanya.find(floor, from, to, bound, effort) instanceof Found found
        ? found.track()
        : null;
  }

  private Track shortenWindows(Track track, int shift) {
    IntList corridor = new IntArrayList();
    int first = 0;
    int segments = shift;
    for (int i = 0; i < track.stretches().size(); i++) {
      boolean last = i + 1 == track.stretches().size();
      if (last || (track.stretches().get(i).turns() && ++segments % SEGMENTS_PER_WINDOW == 0)) {
        corridor.addAll(shortest(track.part(first, i + 1)).corridor());
        first = i + 1;
      }
    }
    return Funnel.pull(floor.mesh(), corridor, track.start(), track.end());
  }

  private Track shortest(Track window) {
    if (window.corners().size() == 2 || !searched.add(List.of(window.from(), window.to()))) {
      return window;
    }
    double bound = window.length() - floor.mesh().grain();
    Effort effort = new Effort((long) STEPS_PER_POLYGON * window.stretches().size());
    return Polyanya.find(floor, window.from(), window.to(), bound, effort) instanceof Found found
        ? found.track()
        : window;
  }
}
