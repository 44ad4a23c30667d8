package dev.wayfield.routing.fleet.pibt;

/** Who is on each node after each step of the window. Movers are named by their ranks. */
final class Timetable {
  static final int NOBODY = -1;

  private final NodeSlots ranks;

  Timetable(int nodeCount) {
    ranks = new NodeSlots(nodeCount, MovePlanner.WINDOW + 1);
  }

  int at(int node, int time) {
    return ranks.get(node, time) - 1;
  }

  void set(int node, int time, int rank) {
    ranks.set(node, time, rank + 1);
  }

  void add(Mover mover) {
    setPath(mover, mover.rank);
  }

  void remove(Mover mover) {
    setPath(mover, NOBODY);
  }

  private void setPath(Mover mover, int rank) {
    for (int time = 0; time <= MovePlanner.WINDOW; time++) {
      set(mover.path[time], time, rank);
    }
  }
}
