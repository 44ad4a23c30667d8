package dev.wayfield.routing.table;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.queue.CalendarQueue;

/** Dijkstra's algorithm, backwards along the arcs, for any state network, seeds and scope. */
final class BackwardDijkstra implements TableAlgorithm {
  private final CalendarQueue queue;
  private final ArcBuffer arcs = new ArcBuffer();

  BackwardDijkstra(CalendarQueue queue) {
    this.queue = queue;
  }

  @Override
  public int fill(StateNetwork states, Seeds goals, WeightArray distances, TableScope scope) {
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
  void lower(int state, long weight, WeightArray distances, TableScope scope) {
    distances.set(state, weight);
    queue.add(state, weight);
    scope.onWrite(state);
  }

  /** Runs from the states that were lowered. Returns how many states it settled. */
  int settle(StateNetwork states, WeightArray distances, TableScope scope) {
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
