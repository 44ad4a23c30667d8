package dev.wayfield.compare;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;

/** Sums up one contender's readings. A figure is NaN if there is nothing to take it from. */
record Tally(List<Reading> readings) {
  int solved() {
    return (int) readings.stream().filter(Tally::isSolved).count();
  }

  int optimal() {
    return (int) readings.stream().filter(Tally::isOptimal).count();
  }

  double meanRatio() {
    return ratios().average().orElse(Double.NaN);
  }

  double worstRatio() {
    return ratios().max().orElse(Double.NaN);
  }

  double mean(ToLongFunction<Reading> figure) {
    return readings.stream().mapToLong(figure).average().orElse(Double.NaN);
  }

  /** A cost has no ratio to a route that is free. */
  private DoubleStream ratios() {
    return readings.stream()
        .mapToDouble(one -> isOptimal(one) ? 1 : one.cost() / one.trial().optimum())
        .filter(Double::isFinite);
  }

  private static boolean isSolved(Reading reading) {
    return Double.isFinite(reading.cost());
  }

  private static boolean isOptimal(Reading reading) {
    return reading.trial().isOptimal(reading.cost());
  }
}
