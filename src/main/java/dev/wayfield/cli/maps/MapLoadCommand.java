package dev.wayfield.cli.maps;

import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.options.MapOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.DeclaredProfiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "load",
    header = "Create or replace a map on a cluster, from a file.",
    description = {
      "Waits for the service to accept it. A map that is replaced keeps its profiles, overlays and goals.",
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

  @Option(
      names = "--declare",
      paramLabel = "PROFILE",
      description = "Declare a profile: its name, or its fields in JSON. Repeat it for more.")
  private List<String> declared = new ArrayList<>();

  @Option(
      names = "--default-profile",
      paramLabel = "NAME",
      description = "The profile of requests that name none.")
  private @Nullable String defaultProfile;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();
  @Mixin private MapOptions mapOptions = new MapOptions();

  @Override
  public Integer call() {
    MapDefinition definition = mapOptions.read(file).definition();
    DeclaredProfiles.addTo(
        definition, declared.stream().map(DeclaredProfiles::parse).toList(), defaultProfile);
    Cluster cluster = clusterOptions.connect();
    try (var client = WayfieldClient.connect(cluster)) {
      long version = ClusterMaps.load(cluster, client, name, definition);
      out().println("Loaded " + name + " as version " + version + ".");
    }
    return ExitStatus.DONE;
  }
}
