package dev.wayfield.cli;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.map.Layouts;
import dev.wayfield.map.LiveMap;
import dev.wayfield.mirror.MapMirror;
import dev.wayfield.sim.Simulation;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "simulate",
    header = "Drive a simulated fleet against a cluster.",
    description = {
      "Loads a generated map or a file, or uses a map that is there, and runs until Ctrl-C or --seconds. Its closures are real: on a map that others use, give --no-closures.",
      ""
    })
final class SimulateCommand extends Subcommand {
  @Option(
      names = "--on",
      paramLabel = "NAME",
      description = "Use this map of the cluster as it stands.")
  private @Nullable String existingMap;

  @Option(
      names = "--name-prefix",
      paramLabel = "TEXT",
      description =
          "Begins the name of each map, agent, goal and overlay that it makes. Default: sim-.")
  private String namePrefix = "sim-";

  @Mixin private FleetOptions fleet = new FleetOptions();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  public Integer call() throws Exception {
    Simulation.Settings settings = fleet.settings(namePrefix);
    if (existingMap != null && fleet.namesAMap()) {
      throw Failure.badInput("--on uses a map that is there, so it takes no --map or --generate");
    }
    MapDefinition definition = existingMap == null ? fleet.map() : null;
    String name = existingMap == null ? namePrefix + fleet.mapName() : existingMap;
    Cluster cluster = clusterOptions.connect();
    try (var shutdown = new Lifetime()) {
      WayfieldClient client = shutdown.open(() -> WayfieldClient.connect(cluster));
      if (definition != null) {
        ClusterMaps.load(cluster, client, name, definition);
      }
      var map =
          definition == null
              ? ClusterMaps.find(MapMirror.read(cluster), name)
              : new LiveMap(Layouts.of(definition));
      shutdown
          .open(() -> new FleetRun(client, out()))
          .run(name, map, settings, fleet.duration(FleetRun.UNTIL_STOPPED));
    }
    return ExitStatus.DONE;
  }
}
