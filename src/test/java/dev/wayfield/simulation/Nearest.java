package dev.wayfield.simulation;

import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the nearest of some things, with all that tie. */
final class Nearest {
  private Nearest() {}

  static <T> Set<T> among(Stream<T> things, ToDoubleFunction<T> distance, double limit) {
    return among(things, distance, limit, least -> ReferenceGrid.HAIR);
  }

  /** {@code tie} gives how much further than the least distance still ties with it. */
  static <T> Set<T> among(
      Stream<T> things, ToDoubleFunction<T> distance, double limit, DoubleUnaryOperator tie) {
    List<T> near =
        things
            .filter(thing -> distance.applyAsDouble(thing) <= limit + ReferenceGrid.HAIR)
            .toList();
    double least = near.stream().mapToDouble(distance).min().orElse(0);
    double furthest = least + tie.applyAsDouble(least);
    return near.stream()
        .filter(thing -> distance.applyAsDouble(thing) <= furthest)
        .collect(Collectors.toSet());
  }
}
