package dev.wayfield.cli.load;

import static dev.wayfield.cli.support.CommandException.requireBetween;

import dev.wayfield.cli.options.MapOptions;
import dev.wayfield.tools.bench.Workload;
import dev.wayfield.tools.sim.MapGenerator;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say what {@code bench} sends. */
final class WorkloadOptions {
  private static final int MAX_RATE = 10_000_000;
  private static final int MAX_AGENTS = 250_000;
  private static final int MAX_GOALS = 10_000;
  private static final int MAX_SECONDS = 86_400;

  /** On two cores, the JVM takes about this long to compile the broker and the service. */
  private static final int DEFAULT_WARM_UP_SECONDS = 40;

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Positions a second, from all agents together. Default: 2000.")
  private int rate = 2_000;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How long to measure latency, and then throughput. Default: 10.")
  private double seconds = 10;

  @Option(
      names = "--warm-up",
      paramLabel = "SECONDS",
      description = "How long to send before measuring. Default: four times --seconds, up to 40.")
  private @Nullable Double warmUpSeconds;

  @Option(
      names = "--flat-out",
      negatable = true,
      description =
          "Measure throughput, by sending as fast as answers come. Default: on, but off with --deployed.")
  private @Nullable Boolean flatOut;

  @Option(names = "--agents", paramLabel = "N", description = "Each is on a trip. Default: 1000.")
  private int agents = 1_000;

  @Option(
      names = "--goals",
      paramLabel = "N",
      description = "Named goals, which the agents share evenly. Default: 100.")
  private int goals = 100;

  @Option(
      names = "--map",
      paramLabel = "FILE",
      description = "Use this map, and not a generated warehouse of 128 by 80 cells.")
  private @Nullable Path file;

  @Mixin private MapOptions mapOptions = new MapOptions();

  Workload workload(boolean flatOutByDefault) {
    double warmUp =
        warmUpSeconds == null ? Math.min(4 * seconds, DEFAULT_WARM_UP_SECONDS) : warmUpSeconds;
    requireBetween("--rate", rate, 1, MAX_RATE);
    requireBetween("--seconds", seconds, 1, MAX_SECONDS);
    requireBetween("--warm-up", warmUp, 0, MAX_SECONDS);
    requireBetween("--agents", agents, 1, MAX_AGENTS);
    requireBetween("--goals", goals, 1, MAX_GOALS);
    return new Workload(
        file == null ? MapGenerator.WAREHOUSE.generate(1) : mapOptions.read(file).definition(),
        agents,
        Math.min(goals, agents),
        rate,
        Duration.ofMillis((long) (warmUp * 1000)),
        Duration.ofMillis((long) (seconds * 1000)),
        flatOut == null ? flatOutByDefault : flatOut);
  }
}
