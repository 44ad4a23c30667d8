package dev.wayfield.routing.matrix;

import dev.wayfield.map.network.Seeds;
import dev.wayfield.routing.search.DijkstraSweep;
import java.util.List;

/** One search between a place and many, which can stop after any state and go on later. */
public final class LineSweep {
  private static final int MIN_STATES_BETWEEN_CHECKS = 16;

  private final DijkstraSweep sweep;
  private long expanded;

  LineSweep(DijkstraSweep sweep) {
    this.sweep = sweep;
  }

  /**
   * Goes on until the weights of all places are final, or it has expanded so many states in all.
   */
  public boolean findAll(List<Seeds> places, long maxExpanded) {
    for (Seeds place : places) {
      while (place.count() > 0 && place.lightestBy(sweep::weight) > sweep.horizon()) {
        if (expanded >= maxExpanded) {
          return false;
        }
        // A check reads every seed, so a large goal is checked less often.
        advanceTo(expanded + Math.max(MIN_STATES_BETWEEN_CHECKS, place.count()));
      }
    }
    return true;
  }

  /** Brings a new sweep to where an old one was. */
  public void advanceTo(long states) {
    while (expanded < states && sweep.next() != DijkstraSweep.DONE) {
      expanded++;
    }
  }

  public long expanded() {
    return expanded;
  }

  /** The weights that {@link #findAll} has found. */
  public long[] weights(List<Seeds> places) {
    return places.stream().mapToLong(place -> place.lightestBy(sweep::weight)).toArray();
  }
}
