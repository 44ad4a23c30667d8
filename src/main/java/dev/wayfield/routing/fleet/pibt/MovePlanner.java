package dev.wayfield.routing.fleet.pibt;

import dev.wayfield.map.Layout;
import dev.wayfield.routing.fleet.guidance.SplitMix;
import java.util.List;

/**
 * Plans a few steps ahead for movers that each take one node. {@link Pibt} finds paths with no
 * conflict, and a {@link NeighbourhoodSearch} improves them. Only the first step is meant to be
 * taken. It remembers nothing between calls.
 */
public final class MovePlanner {
  /** How many steps it looks ahead. */
  public static final int WINDOW = 3;

  private static final int SWEEPS = 4;

  /** The nodes that one call may expand to improve its paths. */
  private static final long MOST_WORK = 40_000;

  private final Timetable timetable;
  private final Traffic traffic;

  public MovePlanner(Layout layout, Traffic traffic) {
    timetable = new Timetable(layout.nodeCount());
    this.traffic = traffic;
  }

  /**
   * Gives each mover its path.
   *
   * @param byPriority new movers, on different nodes. The first gets its way wherever the others
   *     can make room.
   * @param seed breaks ties. It should differ from call to call, so that no pattern repeats for
   *     ever.
   * @return the work done, in nodes expanded
   */
  public long plan(List<Mover> byPriority, long seed) {
    Mover[] movers = byPriority.toArray(Mover[]::new);
    var random = new SplitMix(seed);
    for (int rank = 0; rank < movers.length; rank++) {
      movers[rank].rank = rank;
      timetable.set(movers[rank].node(), 0, rank);
    }
    var pibt = new Pibt(timetable, traffic, movers, random);
    for (int time = 0; time < WINDOW; time++) {
      pibt.step(time);
    }
    var search = new NeighbourhoodSearch(timetable, traffic, movers, random);
    // The search serves the sum of all, which alone could hold one mover back for ever.
    for (Mover mover : movers) {
      if (mover.rank == 0
          || mover.insists
          || (traffic == Traffic.SPACED && (mover.leader == 0 || movers[mover.leader].insists))) {
        search.lock(mover);
      }
    }
    long work = search.improve(SWEEPS, MOST_WORK);
    for (Mover mover : movers) {
      timetable.remove(mover);
    }
    return work + (long) WINDOW * movers.length;
  }
}
