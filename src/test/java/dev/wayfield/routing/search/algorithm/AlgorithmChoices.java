package dev.wayfield.routing.search.algorithm;

import dev.wayfield.routing.search.heuristic.Heuristic;
import java.util.function.BiConsumer;

/** Every algorithm, with every heuristic that it takes. */
public final class AlgorithmChoices {
  private AlgorithmChoices() {}

  public static void forEach(BiConsumer<Algorithm, Heuristic> action) {
    for (Algorithm algorithm : Algorithm.values()) {
      for (Heuristic heuristic : Heuristic.values()) {
        if (heuristic == Heuristic.AUTO || algorithm.takesHeuristic()) {
          action.accept(algorithm, heuristic);
        }
      }
    }
  }
}
