package dev.wayfield.tools.compare;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;

/** Statistics over one algorithm's measurements. A figure is NaN if there are no values for it. */
record MeasurementStats(List<Measurement> measurements) {
  int solved() {
    return (int) measurements.stream().filter(MeasurementStats::isSolved).count();
  }

  int optimal() {
    return (int) measurements.stream().filter(MeasurementStats::isOptimal).count();
  }

  double meanRatio() {
    return ratios().average().orElse(Double.NaN);
  }

  double worstRatio() {
    return ratios().max().orElse(Double.NaN);
  }

  double mean(ToLongFunction<Measurement> figure) {
    return measurements.stream().mapToLong(figure).average().orElse(Double.NaN);
  }

  /** Leaves out unsolved queries, and those whose optimum is 0. */
  private DoubleStream ratios() {
    return measurements.stream()
        .mapToDouble(one -> isOptimal(one) ? 1 : one.cost() / one.query().optimum())
        .filter(Double::isFinite);
  }

  private static boolean isSolved(Measurement measurement) {
    return Double.isFinite(measurement.cost());
  }

  private static boolean isOptimal(Measurement measurement) {
    return measurement.query().isOptimal(measurement.cost());
  }
}
