package dev.wayfield.simulation;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class SeededRandom {
  private final SplittableRandom random;

  SeededRandom(long seed) {
    random = new SplittableRandom(seed);
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  /** A number with a few decimals, so that events stay readable. */
  double real(double least, double most) {
    return Math.round(random.nextDouble(least, most) * 10_000) / 10_000.0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  @SafeVarargs
  final <T> T oneOf(T... choices) {
    return choices[below(choices.length)];
  }

  <T> List<T> several(int least, int most, Supplier<T> draw) {
    return Stream.generate(draw).limit(between(least, most)).toList();
  }
}
