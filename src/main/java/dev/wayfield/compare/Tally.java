package dev.wayfield.compare;

import java.util.DoubleSummaryStatistics;
import java.util.LongSummaryStatistics;

/** Sums up one contender's attempts. */
final class Tally {
  private final DoubleSummaryStatistics ratios = new DoubleSummaryStatistics();
  private final LongSummaryStatistics expanded = new LongSummaryStatistics();
  private final LongSummaryStatistics nanos = new LongSummaryStatistics();
  private final LongSummaryStatistics tableNanos = new LongSummaryStatistics();
  private int solved;
  private int optimal;

  void add(Trial trial, Attempt attempt, double cost) {
    expanded.accept(attempt.expanded());
    nanos.accept(attempt.nanos());
    tableNanos.accept(attempt.tableNanos());
    if (Double.isInfinite(cost)) {
      return;
    }
    solved++;
    if (trial.isOptimal(cost)) {
      optimal++;
      ratios.accept(1);
    } else if (trial.optimum() > 0) {
      // A cost has no ratio to a route that is free.
      ratios.accept(cost / trial.optimum());
    }
  }

  int solved() {
    return solved;
  }

  int optimal() {
    return optimal;
  }

  /** NaN if there are no ratios; likewise the worst. */
  double meanRatio() {
    return ratios.getCount() == 0 ? Double.NaN : ratios.getAverage();
  }

  double worstRatio() {
    return ratios.getCount() == 0 ? Double.NaN : ratios.getMax();
  }

  double meanExpanded() {
    return expanded.getAverage();
  }

  double meanMicros() {
    return nanos.getAverage() / 1e3;
  }

  double meanTableMillis() {
    return tableNanos.getAverage() / 1e6;
  }
}
