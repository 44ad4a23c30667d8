package dev.wayfield.table;

import dev.wayfield.map.Arcs;
import dev.wayfield.map.Seeds;
import dev.wayfield.map.StateNetwork;
import dev.wayfield.queue.CalendarQueue;

/** Dijkstra's algorithm, backwards along the arcs, for any state network, seeds and scope. */
final class PlainFlood implements TableAlgorithm {
  private final CalendarQueue queue;
  private final Arcs arcs = new Arcs();

  PlainFlood(CalendarQueue queue) {
    this.queue = queue;
  }

  @Override
  public int fill(StateNetwork states, Seeds goals, Distances distances, Extent scope) {
    begin(states);
    for (int i = 0; i < goals.count(); i++) {
      if (states.isOpen(goals.state(i))) {
        lower(goals.state(i), goals.weight(i), distances, scope);
      }
    }
    return settle(states, distances, scope);
  }

  void begin(StateNetwork states) {
    queue.reset(0, states.nodes().longStride());
  }

  /** Gives a state a lower weight, and queues it. */
  void lower(int state, long weight, Distances distances, Extent scope) {
    distances.set(state, weight);
    queue.add(state, weight);
    scope.onWrite(state);
  }

  /** Runs from the states that were lowered. Returns how many states it settled. */
  int settle(StateNetwork states, Distances distances, Extent scope) {
    int settled = 0;
    while (!queue.isEmpty()) {
      int state = queue.pop();
      long weight = queue.poppedKey();
      if (weight != distances.get(state)) {
        continue;
      }
      // Arc weights are positive, so every state of the same weight is final too.
      if (scope.shouldStop(weight + 1, ++settled)) {
        break;
      }
      states.arcsInto(state, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        long viaState = weight + arcs.weight(i);
        if (viaState < distances.get(arcs.node(i))) {
          lower(arcs.node(i), viaState, distances, scope);
        }
      }
    }
    return settled;
  }
}
