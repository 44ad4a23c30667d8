package dev.wayfield.simulation;

import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the nearest of some things, with all that tie. */
final class Nearest {
  private Nearest() {}

  static <T> Set<T> among(Stream<T> things, ToDoubleFunction<T> distance, double limit) {
    List<T> near =
        things
            .filter(thing -> distance.applyAsDouble(thing) <= limit + ReferenceGrid.HAIR)
            .toList();
    double least = near.stream().mapToDouble(distance).min().orElse(0);
    return near.stream()
        .filter(thing -> distance.applyAsDouble(thing) <= least + ReferenceGrid.HAIR)
        .collect(Collectors.toSet());
  }
}
