package dev.wayfield.simulation;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** The textbook algorithm, over states of any type. */
final class Dijkstra {
  private record Reached<S>(S state, Way way) {}

  private Dijkstra() {}

  /** The best way to every state that can be reached, given the ways to the sources. */
  static <S> Map<S, Way> spread(Map<S, Way> sources, Function<S, Map<S, Way>> steps) {
    return spread(sources, steps, (state, way) -> true);
  }

  /** The same, as long as a test holds. It sees the states in the order of their costs. */
  static <S> Map<S, Way> spread(
      Map<S, Way> sources, Function<S, Map<S, Way>> steps, BiPredicate<S, Way> goesOn) {
    Map<S, Way> best = new HashMap<>(sources);
    var queue = new PriorityQueue<Reached<S>>(Comparator.comparingDouble(at -> at.way().cost()));
    sources.forEach((state, way) -> queue.add(new Reached<>(state, way)));
    while (!queue.isEmpty()) {
      Reached<S> at = queue.remove();
      if (at.way().equals(best.get(at.state()))) {
        if (!goesOn.test(at.state(), at.way())) {
          break;
        }
        steps
            .apply(at.state())
            .forEach(
                (next, step) -> {
                  Way way = at.way().then(step);
                  if (!best.containsKey(next) || way.beats(best.get(next))) {
                    best.put(next, way);
                    queue.add(new Reached<>(next, way));
                  }
                });
      }
    }
    return best;
  }
}
