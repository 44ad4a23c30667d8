package dev.wayfield.bench;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/**
 * Runs a JMH benchmark's two sides on each map, and prints the ratios. The sides take turns, each
 * time in a new JVM, until the ratio is known well enough. One JVM's iterations agree far better
 * than two JVMs do, so only whole forks count as samples.
 */
final class PeerComparison {
  private static final int MIN_FORKS = 3;
  private static final int MAX_FORKS = 12;
  private static final double CONFIDENCE = 0.95;
  private static final double MAX_ERROR = 0.1;
  private final Class<?> benchmark;
  private final Map<String, String> parameters;

  PeerComparison(Class<?> benchmark, Map<String, String> parameters) {
    this.benchmark = benchmark;
    this.parameters = parameters;
  }

  void print(String title, String peerMethod, List<String> maps) {
    BenchFigures.table(title, "map", "Wayfield, µs", "peer, µs", "ratio", "error, %", "forks");
    double[] ratios = new double[maps.size()];
    double squaredErrors = 0;
    for (int i = 0; i < maps.size(); i++) {
      var ours = new ListStatistics();
      var ratio = new ListStatistics();
      do {
        double micros = micros("wayfield", maps.get(i));
        ours.addValue(Math.log(micros));
        ratio.addValue(Math.log(micros(peerMethod, maps.get(i)) / micros));
      } while (ratio.getN() < MIN_FORKS
          || (errorOf(ratio) > MAX_ERROR && ratio.getN() < MAX_FORKS));
      ratios[i] = Math.exp(ratio.getMean());
      squaredErrors += errorOf(ratio) * errorOf(ratio);
      double micros = Math.exp(ours.getMean());
      BenchFigures.row(
          maps.get(i), micros, micros * ratios[i], ratios[i], 100 * errorOf(ratio), ratio.getN());
    }
    double error = Math.sqrt(squaredErrors) / maps.size();
    BenchFigures.row("geometric mean", "", "", BenchFigures.geometricMean(ratios), 100 * error, "");
  }

  /** How far the confidence interval of a geometric mean reaches above it, as a share of it. */
  private static double errorOf(Statistics logarithms) {
    return Math.expm1(logarithms.getMeanErrorAt(CONFIDENCE));
  }

  private double micros(String method, String map) {
    ChainedOptionsBuilder options =
        jmh(benchmark, method)
            .param("map", map)
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.MICROSECONDS)
            .warmupIterations(3)
            .warmupTime(TimeValue.milliseconds(700))
            .measurementIterations(2)
            .measurementTime(TimeValue.milliseconds(500));
    parameters.forEach(options::param);
    return score(options) / Integer.parseInt(parameters.getOrDefault("count", "1"));
  }

  static ChainedOptionsBuilder jmh(Class<?> benchmark, String method) {
    return new OptionsBuilder()
        .include(benchmark.getName() + "." + method + "$")
        .forks(1)
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }

  static double score(ChainedOptionsBuilder options) {
    try {
      return new Runner(options.build()).runSingle().getPrimaryResult().getScore();
    } catch (RunnerException e) {
      throw new IllegalStateException(e);
    }
  }
}
