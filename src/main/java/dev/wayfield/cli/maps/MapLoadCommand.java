package dev.wayfield.cli.maps;

import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.options.MapOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.MapDefinition;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "load",
    header = "Create or replace a map on a cluster, from a file.",
    description = {
      "Waits for the service to accept it. A map that is replaced keeps its overlays and goals.",
      ""
    })
final class MapLoadCommand extends AbstractCommand {
  @Parameters(
      index = "0",
      paramLabel = "NAME",
      description = "The name that positions and requests use.")
  private String name = "";

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "A map in any format that Wayfield reads.")
  private Path file = Path.of("");

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private MapOptions mapOptions = new MapOptions();

  @Override
  public Integer call() {
    MapDefinition definition = mapOptions.read(file).definition();
    Cluster cluster = clusterOptions.connect();
    try (var client = WayfieldClient.connect(cluster)) {
      long version = ClusterMaps.load(cluster, client, name, definition);
      out().println("Loaded " + name + " as version " + version + ".");
    }
    return ExitStatus.DONE;
  }
}
