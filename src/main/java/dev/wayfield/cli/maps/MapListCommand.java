package dev.wayfield.cli.maps;

import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.TextTable;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.tools.mirror.MapListing;
import dev.wayfield.tools.mirror.MapMirror;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "list", header = "List the maps of a cluster.", description = "")
final class MapListCommand extends AbstractCommand {
  private static final List<String> HEADINGS =
      List.of("map", "kind", "size", "version", "overlays", "goals");

  @Option(names = "--json", description = "Print one JSON object for each map.")
  private boolean json;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  public Integer call() {
    MapRepository maps = MapMirror.read(clusterOptions.connect());
    if (maps.names().isEmpty()) {
      err().println("There are no maps yet; add one with 'wayfield map load NAME FILE'.");
    } else if (json) {
      maps.names().forEach(name -> out().println(MapListing.of(name, maps)));
    } else {
      TextTable.print(HEADINGS, maps.names().stream().map(name -> row(name, maps)).toList(), out());
    }
    return ExitStatus.DONE;
  }

  private static List<String> row(String name, MapRepository maps) {
    MapViews map = Objects.requireNonNull(maps.views(name));
    return Stream.of(
            name,
            map.layout().kind(),
            MapText.size(map.layout()),
            maps.version(name),
            MapText.overlays(map).size(),
            MapText.goals(map).size())
        .map(String::valueOf)
        .toList();
  }
}
