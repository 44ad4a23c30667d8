package dev.wayfield.cli.maps;

import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.options.MapOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.EventFormatException;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapDefinition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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
    definition.setProfiles(
        Stream.concat(
                definition.getProfiles().stream(), declared.stream().map(MapLoadCommand::profile))
            .toList());
    if (defaultProfile != null) {
      definition.setDefaultProfile(defaultProfile);
    }
    Cluster cluster = clusterOptions.connect();
    try (var client = WayfieldClient.connect(cluster)) {
      long version = ClusterMaps.load(cluster, client, name, definition);
      out().println("Loaded " + name + " as version " + version + ".");
    }
    return ExitStatus.DONE;
  }

  private static AgentProfile profile(String text) {
    try {
      return text.stripLeading().startsWith("{")
          ? EventJson.parse(text, AgentProfile.class)
          : AgentProfile.newBuilder().setName(text).build();
    } catch (EventFormatException e) {
      throw new CommandException(ExitStatus.BAD_INPUT, "--declare: " + e.getMessage(), e);
    }
  }
}
