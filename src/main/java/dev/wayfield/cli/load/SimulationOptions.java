package dev.wayfield.cli.load;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.cli.options.MapOptions;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.tools.sim.MapGenerator;
import dev.wayfield.tools.sim.Simulation;
import dev.wayfield.tools.sim.SimulationScenario;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that {@code demo} and {@code simulate} share. */
final class SimulationOptions {
  @Option(
      names = "--scenario",
      paramLabel = "NAME",
      description =
          "warehouse (default): trips, with passing closures. chase: a crowd after one player. traffic: vehicles, with jams and closed roads. building: two floors, an elevator that fails, and two kinds of robot.")
  private SimulationScenario scenario = SimulationScenario.WAREHOUSE;

  @Option(
      names = "--agents",
      paramLabel = "N",
      description = "The size of the fleet. Default: 300.")
  private int agents = 300;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "Stop when the fleet has been under way for this long.")
  private @Nullable Double seconds;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description =
          "Fixes the generated map, the starts, the trips, the noise and the closures. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--steps-per-second",
      paramLabel = "N",
      description = "The most positions that an agent sends in a second. Default: 5.")
  private double stepsPerSecond = 5;

  @Option(
      names = "--noise",
      paramLabel = "DISTANCE",
      description =
          "Add Gaussian noise to each reported coordinate, with this standard deviation in the map's unit. Default: 0.")
  private double noise;

  @Option(
      names = "--coordinated",
      negatable = true,
      description =
          "Make the agents members of the map's fleet, which keeps them apart. Default: only in the warehouse of demo.")
  private @Nullable Boolean coordinated;

  @Option(names = "--no-closures", description = "Leave the map open.")
  private boolean noClosures;

  @Option(
      names = "--generate",
      paramLabel = "KIND",
      description =
          "The map to make: warehouse, rooms, maze, open, town, plaza or building. Default: the scenario's own.")
  private @Nullable MapGenerator generator;

  @Option(
      names = "--map",
      paramLabel = "FILE",
      description = "Use this map, and not a generated one.")
  private @Nullable Path file;

  @Mixin private MapOptions mapOptions = new MapOptions();

  Simulation.Settings settings(String namePrefix, boolean coordinatedByDefault) {
    if (seconds != null && !(seconds > 0)) {
      throw CommandException.badInput("--seconds must be above 0");
    }
    return new Simulation.Settings(
        scenario,
        agents,
        seed,
        stepsPerSecond,
        noise,
        namePrefix,
        !noClosures,
        requireNonNullElse(coordinated, coordinatedByDefault));
  }

  boolean isInItsWarehouse() {
    return scenario == SimulationScenario.WAREHOUSE
        && file == null
        && generator() == MapGenerator.WAREHOUSE;
  }

  Duration duration(Duration otherwise) {
    return seconds == null ? otherwise : Duration.ofMillis((long) (seconds * 1000));
  }

  boolean namesAMap() {
    return file != null || generator != null;
  }

  String mapName() {
    return file == null
        ? generator().name().toLowerCase(Locale.ROOT)
        : String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\..*", "");
  }

  MapDefinition map() {
    if (file != null && generator != null) {
      throw CommandException.badInput("give --map or --generate, not both");
    }
    MapDefinition map =
        file == null ? generator().generate(seed) : mapOptions.read(file).definition();
    if (scenario == SimulationScenario.BUILDING && !Layouts.of(map).hasSeveralFloors()) {
      throw CommandException.badInput("--scenario building needs a map with several floors");
    }
    return map;
  }

  private MapGenerator generator() {
    return generator == null ? scenario.usualMap() : generator;
  }
}
