package dev.wayfield.routing.fleet.pibt;

import dev.wayfield.routing.fleet.guidance.Choices;
import dev.wayfield.routing.fleet.guidance.SplitMix;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Plans one step for all movers, by priority inheritance with backtracking (Okumura and others,
 * 2019). Each in turn takes its best node that nobody has taken. Whoever stands there must then
 * move on, and if that one cannot, the first tries its next choice.
 */
final class Pibt {
  private static final int UNDECIDED = -1;

  /** A push may run through a whole crowd, so the attempts are kept on a stack of their own. */
  private static final class Attempt {
    final Choices choices = new Choices();

    /** The sort key of each choice in the high bits and its index in the low, best first. */
    long[] order = new long[9];

    int mover;
    int tried;
  }

  private final Timetable timetable;
  private final Traffic traffic;
  private final Mover[] movers;
  private final SplitMix random;
  private final List<Attempt> stack = new ArrayList<>();

  /** What each mover's choice adds to its regret. */
  private final int[] regrets;

  private int time;

  Pibt(Timetable timetable, Traffic traffic, Mover[] movers, SplitMix random) {
    this.timetable = timetable;
    this.traffic = traffic;
    this.movers = movers;
    this.random = random;
    regrets = new int[movers.length];
  }

  /** Lengthens every path from a time to the next. */
  void step(int from) {
    time = from;
    for (Mover mover : movers) {
      mover.path[time + 1] = UNDECIDED;
    }
    // One that enters a dead end would otherwise block one that leaves it for ever.
    for (Mover mover : movers) {
      if (leavesDeadEnd(mover)) {
        mover.insists |= time == 0;
        if (mover.path[time + 1] == UNDECIDED) {
          decide(mover);
        }
      }
    }
    decideAll(mover -> !mover.hasArrived(time));
    decideAll(mover -> true);
    if (traffic == Traffic.SPACED) {
      holdBackFollowers();
    }
    for (Mover mover : movers) {
      mover.regret += mover.hasArrived(time) ? 0 : regrets[mover.rank];
    }
  }

  private void decideAll(Predicate<Mover> test) {
    for (Mover mover : movers) {
      if (mover.path[time + 1] == UNDECIDED && test.test(mover)) {
        decide(mover);
      }
    }
  }

  private boolean leavesDeadEnd(Mover mover) {
    int node = mover.path[time];
    int exit = mover.deadEnds.exitOf(node);
    return exit != DeadEnds.NONE && !mover.hasArrived(time) && mover.guide.isNearer(exit, node);
  }

  private void decide(Mover first) {
    int depth = 0;
    begin(depth, first);
    while (depth >= 0) {
      Attempt attempt = stack.get(depth);
      Mover mover = movers[attempt.mover];
      int index = nextChoice(attempt, first);
      // With no choice left it stays, and takes its node back from the one that pushed it.
      take(mover, attempt.choices, Math.max(0, index));
      if (time == 0) {
        mover.wanted = mover.path[1];
        mover.leader = first.rank;
      }
      int occupant = timetable.at(mover.path[time + 1], time);
      if (index < 0) {
        depth--;
      } else if (occupant != Timetable.NOBODY && movers[occupant].path[time + 1] == UNDECIDED) {
        begin(++depth, movers[occupant]);
      } else {
        return;
      }
    }
  }

  private void take(Mover mover, Choices choices, int index) {
    mover.path[time + 1] = choices.node(index);
    timetable.set(choices.node(index), time + 1, mover.rank);
    regrets[mover.rank] = traffic.weigh(choices.regret(index), time);
  }

  /** The index of the best choice that is left, or -1. */
  private int nextChoice(Attempt attempt, Mover first) {
    int here = attempt.choices.node(0);
    while (attempt.tried < attempt.choices.count()) {
      int index = (int) attempt.order[attempt.tried++] & 0xFFFFFF;
      int node = attempt.choices.node(index);
      int occupant = node == here ? Timetable.NOBODY : timetable.at(node, time);
      boolean swaps = occupant != Timetable.NOBODY && movers[occupant].path[time + 1] == here;
      // Those that leave a gap cannot all move round a ring at once.
      boolean rotates = traffic == Traffic.SPACED && occupant == first.rank;
      if (timetable.at(node, time + 1) == Timetable.NOBODY && !swaps && !rotates) {
        return index;
      }
    }
    return -1;
  }

  /**
   * Sorts a mover's choices: by regret, then free nodes first, then by hindrance, then at random.
   */
  private void begin(int depth, Mover mover) {
    if (depth == stack.size()) {
      stack.add(new Attempt());
    }
    Attempt attempt = stack.get(depth);
    attempt.mover = mover.rank;
    attempt.tried = 0;
    Choices choices = attempt.choices;
    mover.choices(mover.path[time], time, choices);
    if (attempt.order.length < choices.count()) {
      attempt.order = new long[2 * choices.count()];
    }
    boolean arrived = mover.hasArrived(time);
    for (int i = 0; i < choices.count(); i++) {
      long key = arrived ? Math.min(i, 1) : choices.regret(i);
      boolean occupied = i > 0 && timetable.at(choices.node(i), time) != Timetable.NOBODY;
      key = key << 1 | (occupied && traffic == Traffic.SPACED ? 1 : 0);
      key =
          key << 3
              | (i > 0 && (depth > 0 || isTied(choices, i))
                  ? Math.min(7, hindrance(choices, i))
                  : 0);
      key = (key << 8 | random.next(256)) << 24 | i;
      int at = i;
      for (; at > 0 && attempt.order[at - 1] > key; at--) {
        attempt.order[at] = attempt.order[at - 1];
      }
      attempt.order[at] = key;
    }
  }

  private static boolean isTied(Choices choices, int index) {
    for (int i = 1; i < choices.count(); i++) {
      if (i != index && choices.regret(i) == choices.regret(index)) {
        return true;
      }
    }
    return false;
  }

  /**
   * How many neighbours would find the mover in their way again, if they took its node and it made
   * this choice.
   */
  private int hindrance(Choices choices, int index) {
    int hindered = 0;
    for (int i = 1; i < choices.count(); i++) {
      int rank = i == index ? Timetable.NOBODY : timetable.at(choices.node(i), time);
      if (rank != Timetable.NOBODY
          && !movers[rank].hasArrived(time)
          && movers[rank].guide.isNearer(choices.node(index), choices.node(0))) {
        hindered++;
      }
    }
    return hindered;
  }

  /** Only the front of a push can move. The others wait for the nodes that they chose. */
  private void holdBackFollowers() {
    var choices = new Choices();
    List<Mover> followers = new ArrayList<>();
    for (Mover mover : movers) {
      int next = mover.path[time + 1];
      if (next != mover.path[time] && timetable.at(next, time) != Timetable.NOBODY) {
        followers.add(mover);
        timetable.set(next, time + 1, Timetable.NOBODY);
      }
    }
    for (Mover mover : followers) {
      mover.choices(mover.path[time], time, choices);
      take(mover, choices, 0);
    }
  }
}
