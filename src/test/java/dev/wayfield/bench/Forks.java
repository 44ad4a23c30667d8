package dev.wayfield.bench;

import dev.wayfield.Program;
import dev.wayfield.bench.PeerComparison.Times;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleBiFunction;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Measures in new JVMs, which get the flags of this one. */
public final class Forks {
  private Forks() {}

  /** A JMH benchmark's two sides, {@code wayfield} and {@code peer}, in turn on each map. */
  static List<Times> bothSides(
      Class<?> benchmark, Map<String, String> parameters, int warmUpSeconds, List<String> maps) {
    int batchSize = Integer.parseInt(parameters.getOrDefault("count", "1"));
    ToDoubleBiFunction<String, String> micros =
        (side, map) -> {
          ChainedOptionsBuilder options = jmh(benchmark, side).param("map", map);
          parameters.forEach(options::param);
          return score(timed(options, warmUpSeconds)) / batchSize;
        };
    return maps.stream()
        .map(
            map ->
                new Times(micros.applyAsDouble("wayfield", map), micros.applyAsDouble("peer", map)))
        .toList();
  }

  /** One iteration of each kind, since each lasts at least as long as a slow peer's batch. */
  private static ChainedOptionsBuilder timed(ChainedOptionsBuilder options, int warmUpSeconds) {
    return options
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.MICROSECONDS)
        .warmupIterations(1)
        .warmupTime(TimeValue.seconds(warmUpSeconds))
        .measurementIterations(1)
        .measurementTime(TimeValue.seconds(1));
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

  /** The lines that a program prints. */
  public static List<String> outputOf(Class<?> program, List<String> arguments) {
    try {
      return Program.run(Program.fork(program, arguments));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
