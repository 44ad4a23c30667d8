package dev.wayfield.routing.fleet.pibt;

import dev.wayfield.routing.fleet.guidance.Guide;
import dev.wayfield.routing.fleet.guidance.SplitMix;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/**
 * Improves the paths of a window by large-neighbourhood search. A mover that is delayed takes a
 * better path, those that it runs into are replanned in turn, and the change stays unless the group
 * as a whole is worse off.
 */
final class NeighbourhoodSearch {
  /** Once a group is this large, the rest of it must find paths that disturb nobody. */
  private static final int GROUP = 6;

  private static final int HIGHEST_PRICE = 2 * Guide.STEP * Traffic.FIRST_WEIGHT;

  private final Timetable timetable;
  private final Mover[] movers;
  private final SplitMix random;
  private final boolean[] locked;
  private final PathSearch search;
  private final List<Mover> group = new ArrayList<>();

  /** The old path and then the old regret of each of the group. */
  private final IntArrayList undo = new IntArrayList();

  /** The regret that the rest of the group may have, if it is to be no worse off. */
  private int allowance;

  NeighbourhoodSearch(Timetable timetable, Traffic traffic, Mover[] movers, SplitMix random) {
    this.timetable = timetable;
    this.movers = movers;
    this.random = random;
    locked = new boolean[movers.length];
    search = new PathSearch(timetable, traffic, random, locked);
    for (Mover mover : movers) {
      locked[mover.rank] = mover.isFixed();
    }
  }

  /** Keeps a mover's path as it is. */
  void lock(Mover mover) {
    locked[mover.rank] = true;
  }

  /** Tries each delayed mover so many times, or until the work is spent. Gives the work done. */
  long improve(int sweeps, long mostWork) {
    for (int sweep = 0; sweep < sweeps; sweep++) {
      for (int rank = 0; rank < movers.length && search.work() < mostWork; rank++) {
        if (movers[rank].regret > 0 && !locked[rank]) {
          improve(movers[rank]);
        }
      }
    }
    return search.work();
  }

  private void improve(Mover first) {
    group.clear();
    undo.clear();
    allowance = 0;
    takeOut(first.rank);
    int placed = 0;
    while (placed < group.size()
        && place(group.get(placed), placed == 0 ? allowance - 1 : allowance)) {
      placed++;
    }
    if (placed < group.size()) {
      rollBack(placed);
    }
    for (Mover mover : group) {
      locked[mover.rank] = false;
    }
  }

  private boolean place(Mover mover, int mostRegret) {
    int price = group.size() >= GROUP ? PathSearch.FORBIDDEN : 1 + random.next(HIGHEST_PRICE);
    if (!search.replan(mover, mostRegret, price)) {
      return false;
    }
    allowance -= mover.regret;
    for (int time = 0; time < MovePlanner.WINDOW; time++) {
      int from = mover.path[time];
      int to = mover.path[time + 1];
      takeOut(search.met(to, time));
      takeOut(search.ahead(from, to, time));
      takeOut(search.behind(from, to, time));
    }
    timetable.add(mover);
    return true;
  }

  private void takeOut(int rank) {
    if (rank != Timetable.NOBODY) {
      Mover mover = movers[rank];
      locked[rank] = true;
      group.add(mover);
      undo.addElements(undo.size(), mover.path);
      undo.add(mover.regret);
      allowance += mover.regret;
      timetable.remove(mover);
    }
  }

  private void rollBack(int placed) {
    for (int i = 0; i < placed; i++) {
      timetable.remove(group.get(i));
    }
    int at = 0;
    for (Mover mover : group) {
      undo.getElements(at, mover.path, 0, mover.path.length);
      at += mover.path.length;
      mover.regret = undo.getInt(at++);
      timetable.add(mover);
    }
  }
}
