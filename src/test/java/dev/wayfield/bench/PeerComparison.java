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

/**
 * Runs a JMH benchmark's two sides on each map, each in a JVM of its own, and prints the ratios.
 */
final class PeerComparison {
  private final Class<?> benchmark;
  private final Map<String, String> parameters;

  PeerComparison(Class<?> benchmark, Map<String, String> parameters) {
    this.benchmark = benchmark;
    this.parameters = parameters;
  }

  void print(String title, String peerMethod, List<String> maps) {
    BenchFigures.table(title, "map", "Wayfield, µs", "peer, µs", "ratio");
    double[] ratios = new double[maps.size()];
    for (int i = 0; i < maps.size(); i++) {
      double ours = micros("wayfield", maps.get(i));
      double theirs = micros(peerMethod, maps.get(i));
      ratios[i] = theirs / ours;
      BenchFigures.row(maps.get(i), ours, theirs, ratios[i]);
    }
    BenchFigures.row("geometric mean", "", "", BenchFigures.geometricMean(ratios));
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
