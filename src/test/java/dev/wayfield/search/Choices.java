package dev.wayfield.search;

import java.util.function.BiConsumer;

/** Every algorithm, with every heuristic that it takes. */
final class Choices {
  private Choices() {}

  static void forEach(BiConsumer<Algorithm, Heuristic> action) {
    for (Algorithm algorithm : Algorithm.values()) {
      for (Heuristic heuristic : Heuristic.values()) {
        if (heuristic == Heuristic.AUTO || algorithm.takesHeuristic()) {
          action.accept(algorithm, heuristic);
        }
      }
    }
  }
}
