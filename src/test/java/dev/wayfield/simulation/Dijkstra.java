package dev.wayfield.simulation;

import dev.wayfield.simulation.ReferenceNetwork.Way;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.IntFunction;

/** The textbook algorithm. */
final class Dijkstra {
  private record Reached(int place, Way way) {}

  private Dijkstra() {}

  /** The best way to every place that can be reached, given the ways to the sources. */
  static Map<Integer, Way> spread(Map<Integer, Way> sources, IntFunction<Map<Integer, Way>> steps) {
    Map<Integer, Way> best = new HashMap<>(sources);
    var queue = new PriorityQueue<Reached>(Comparator.comparingDouble(at -> at.way().cost()));
    sources.forEach((place, way) -> queue.add(new Reached(place, way)));
    while (!queue.isEmpty()) {
      Reached at = queue.remove();
      if (at.way().equals(best.get(at.place()))) {
        steps
            .apply(at.place())
            .forEach(
                (next, step) -> {
                  Way way = at.way().then(step);
                  if (!best.containsKey(next) || way.beats(best.get(next))) {
                    best.put(next, way);
                    queue.add(new Reached(next, way));
                  }
                });
      }
    }
    return best;
  }
}
