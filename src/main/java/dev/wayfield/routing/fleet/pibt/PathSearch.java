package dev.wayfield.routing.fleet.pibt;

import dev.wayfield.routing.fleet.guidance.Choices;
import dev.wayfield.routing.fleet.guidance.SplitMix;
import java.util.Arrays;

/**
 * Finds one mover's best path through the window, by depth-first branch and bound. A path may run
 * into others at a price, and they must then make way.
 */
final class PathSearch {
  static final int FORBIDDEN = 1 << 28;

  private final Timetable timetable;
  private final Traffic traffic;
  private final SplitMix random;

  /** Whether a mover keeps its path, by rank. */
  private final boolean[] locked;

  private final Choices[] choices = new Choices[MovePlanner.WINDOW];
  private final int[] path = new int[MovePlanner.WINDOW + 1];

  private int mostRegret;
  private int price;
  private int bestScore;
  private long work;

  PathSearch(Timetable timetable, Traffic traffic, SplitMix random, boolean[] locked) {
    this.timetable = timetable;
    this.traffic = traffic;
    this.random = random;
    this.locked = locked;
    Arrays.setAll(choices, time -> new Choices());
  }

  /** How many nodes it has expanded in all. */
  long work() {
    return work;
  }

  /**
   * Gives a mover that is not in the timetable a new path and regret. False, with no change, if
   * there is none.
   *
   * @param price for each other mover that it runs into, or {@link #FORBIDDEN}
   */
  boolean replan(Mover mover, int mostRegret, int price) {
    this.mostRegret = mostRegret;
    this.price = price;
    bestScore = FORBIDDEN;
    path[0] = mover.path[0];
    extend(mover, 0, 0, 0, false, Timetable.NOBODY);
    return bestScore < FORBIDDEN;
  }

  /** Who is on a node that a step from a time ends on. */
  int met(int to, int time) {
    return timetable.at(to, time + 1);
  }

  /** Whom that step would swap with, or follow too closely. */
  int ahead(int from, int to, int time) {
    int rank = from == to ? Timetable.NOBODY : timetable.at(to, time);
    return traffic == Traffic.SPACED || rank == timetable.at(from, time + 1)
        ? rank
        : Timetable.NOBODY;
  }

  /** Who would follow that step too closely. */
  int behind(int from, int to, int time) {
    return traffic == Traffic.SPACED && from != to
        ? timetable.at(from, time + 1)
        : Timetable.NOBODY;
  }

  /**
   * @param paidFor the last mover that it ran into, which is not paid for twice
   */
  private void extend(Mover mover, int time, int regret, int score, boolean arrived, int paidFor) {
    if (time == MovePlanner.WINDOW) {
      bestScore = score;
      mover.regret = regret;
      System.arraycopy(path, 0, mover.path, 0, path.length);
      return;
    }
    work++;
    int here = path[time];
    Choices moves = choices[time];
    mover.choices(here, time, moves);
    int count = moves.count();
    int start = random.next(count);
    // Moves with no regret come first, so that a good bound is found early.
    for (int turn = 0; turn < 2 * count; turn++) {
      int index = (start + turn) % count;
      int added = arrived ? 0 : traffic.weigh(moves.regret(index), time);
      if ((added == 0) != (turn < count)
          || regret + added > mostRegret
          || score + added >= bestScore) {
        continue;
      }
      int next = moves.node(index);
      int met = met(next, time);
      int ahead = ahead(here, next, time);
      int behind = behind(here, next, time);
      long total =
          (long) score
              + added
              + priceOf(met, paidFor)
              + (ahead == met ? 0 : priceOf(ahead, paidFor))
              + (behind == met || behind == ahead ? 0 : priceOf(behind, paidFor));
      // Nobody can make way before the first step.
      if (total < bestScore
          && !(time == 0 && traffic == Traffic.SPACED && ahead != Timetable.NOBODY)) {
        path[time + 1] = next;
        int last = Math.max(met, Math.max(ahead, behind));
        extend(
            mover,
            time + 1,
            regret + added,
            (int) total,
            arrived || next == mover.goal,
            last == Timetable.NOBODY ? paidFor : last);
      }
    }
  }

  private int priceOf(int rank, int paidFor) {
    return rank == Timetable.NOBODY || rank == paidFor ? 0 : locked[rank] ? FORBIDDEN : price;
  }
}
