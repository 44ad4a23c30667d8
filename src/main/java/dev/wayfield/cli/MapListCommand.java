package dev.wayfield.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.map.LiveMap;
import dev.wayfield.mirror.MapMirror;
import dev.wayfield.planner.maps.MapShelf;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "list", header = "List the maps of a cluster.", description = "")
final class MapListCommand extends Subcommand {
  @Option(names = "--json", description = "Print one JSON object for each map.")
  private boolean json;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  public Integer call() {
    MapShelf shelf = MapMirror.read(clusterOptions.connect());
    List<ObjectNode> rows = shelf.names().stream().map(name -> row(name, shelf)).toList();
    if (rows.isEmpty()) {
      err().println("There are no maps yet; add one with 'wayfield map load NAME FILE'.");
    } else if (json) {
      rows.forEach(out()::println);
    } else {
      printTable(rows);
    }
    return ExitStatus.DONE;
  }

  private static ObjectNode row(String name, MapShelf shelf) {
    LiveMap map = Objects.requireNonNull(shelf.get(name));
    return JsonNodeFactory.instance
        .objectNode()
        .put("map", name)
        .put("kind", MapText.kind(map.layout()))
        .put("size", MapText.size(map.layout()))
        .put("version", shelf.version(name))
        .put("overlays", MapText.overlays(map).size())
        .put("goals", MapText.goals(map).size());
  }

  private void printTable(List<ObjectNode> rows) {
    int nameWidth = rows.stream().mapToInt(row -> row.get("map").asText().length()).max().orElse(0);
    String line = "%-" + Math.max(3, nameWidth) + "s  %-5s  %-17s  %7s  %8s  %5s%n";
    out().printf(line, "map", "kind", "size", "version", "overlays", "goals");
    for (ObjectNode row : rows) {
      out().printf(line, row.valueStream().map(cell -> MapText.printable(cell.asText())).toArray());
    }
  }
}
