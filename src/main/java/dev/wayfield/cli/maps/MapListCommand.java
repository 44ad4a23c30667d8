package dev.wayfield.cli.maps;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.TextTable;
import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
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
      maps.names().forEach(name -> out().println(object(name, maps)));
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

  /** The size has the same keys as in {@code map inspect}. */
  private static ObjectNode object(String name, MapRepository maps) {
    MapViews map = Objects.requireNonNull(maps.views(name));
    Layout layout = map.layout();
    ObjectNode object =
        JsonNodeFactory.instance.objectNode().put("map", name).put("kind", layout.kind());
    if (layout instanceof GridLayout && layout.hasSeveralFloors()) {
      object.put("floors", layout.floors().size());
    } else if (layout instanceof GridLayout grid) {
      object.put("width", grid.width()).put("height", grid.height());
    } else {
      object.put(layout instanceof GraphLayout ? "nodes" : "polygons", layout.nodeCount());
    }
    return object
        .put("version", maps.version(name))
        .put("overlays", MapText.overlays(map).size())
        .put("goals", MapText.goals(map).size());
  }
}
