package dev.wayfield.cli.load;

import dev.wayfield.cli.maps.ClusterMaps;
import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.ResourceScope;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.tools.mirror.MapMirror;
import dev.wayfield.tools.sim.Simulation;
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
public final class SimulateCommand extends AbstractCommand {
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

  @Mixin private SimulationOptions fleet = new SimulationOptions();
  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  public Integer call() throws Exception {
    Simulation.Settings settings = fleet.settings(namePrefix, false);
    if (existingMap != null && fleet.namesAMap()) {
      throw CommandException.badInput(
          "--on uses a map that is there, so it takes no --map or --generate");
    }
    MapDefinition definition = existingMap == null ? fleet.map() : null;
    String name = existingMap == null ? namePrefix + fleet.mapName() : existingMap;
    Cluster cluster = clusterOptions.connect();
    try (var shutdown = new ResourceScope()) {
      WayfieldClient client = shutdown.open(() -> WayfieldClient.connect(cluster));
      if (definition != null) {
        ClusterMaps.load(cluster, client, name, definition);
      }
      var map =
          definition == null
              ? ClusterMaps.find(MapMirror.read(cluster), name).seenBy(null)
              : MapViews.of(definition).seenBy(null);
      shutdown
          .open(() -> new SimulationRunner(client, out()))
          .run(name, map, settings, fleet.duration(SimulationRunner.UNTIL_STOPPED));
    }
    return ExitStatus.DONE;
  }
}
