package dev.wayfield.bench;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A figure for each map, from each of several rounds. Means are geometric. An error is how far the
 * 95% confidence interval reaches above a mean, as a share of it.
 */
record Samples(List<double[]> rounds) {
  private static final double CONFIDENCE = 0.95;

  double mean(int map) {
    return StatUtils.geometricMean(ofMap(map));
  }

  double mean() {
    return StatUtils.geometricMean(meansOfRounds());
  }

  /** The maps' variances are pooled, since a few rounds say little about any one of them. */
  double errorOfOneMap() {
    int maps = rounds.get(0).length;
    double[] variances =
        IntStream.range(0, maps).mapToDouble(map -> varianceOfLogs(ofMap(map))).toArray();
    return error(StatUtils.mean(variances), maps * (rounds.size() - 1));
  }

  /** Whole rounds are the samples, since the machine can be slow for all maps of one. */
  double errorOfMean() {
    return error(varianceOfLogs(meansOfRounds()), rounds.size() - 1);
  }

  private double error(double variance, int degreesOfFreedom) {
    double t =
        new TDistribution(degreesOfFreedom).inverseCumulativeProbability((1 + CONFIDENCE) / 2);
    return Math.expm1(t * Math.sqrt(variance / rounds.size()));
  }

  private double[] ofMap(int map) {
    return rounds.stream().mapToDouble(round -> round[map]).toArray();
  }

  private double[] meansOfRounds() {
    return rounds.stream().mapToDouble(StatUtils::geometricMean).toArray();
  }

  private static double varianceOfLogs(double[] values) {
    return StatUtils.variance(Arrays.stream(values).map(Math::log).toArray());
  }
}
