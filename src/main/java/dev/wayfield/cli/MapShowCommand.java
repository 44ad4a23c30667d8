package dev.wayfield.cli;

import dev.wayfield.events.Edit;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.Op;
import dev.wayfield.map.CheckedEdit;
import dev.wayfield.map.LiveMap;
import dev.wayfield.mirror.MapMirror;
import dev.wayfield.picture.Picture;
import dev.wayfield.planner.maps.MapShelf;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    header = "Show a map of a cluster as it stands, with its overlays and goals.",
    description = "")
final class MapShowCommand extends Subcommand {
  private static final int AREA_COLUMNS = 70;

  @Parameters(paramLabel = "NAME", description = "The map.")
  private String name = "";

  @Option(
      names = "--json",
      description =
          "Print the whole map as one map-change, which send and plan accept. Timers are left out.")
  private boolean json;

  @Option(names = "--png", paramLabel = "FILE", description = "Draw the map.")
  private @Nullable Path png;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  public Integer call() throws IOException {
    MapShelf shelf = MapMirror.read(clusterOptions.connect());
    LiveMap map = find(shelf, name);
    if (png != null) {
      Picture.of(map).caption(name).write(png);
    }
    if (json) {
      out().println(EventJson.format(Objects.requireNonNull(shelf.describe(name))));
      return ExitStatus.DONE;
    }
    out()
        .println(
            MapText.printable(name)
                + ": a "
                + MapText.kind(map.layout())
                + " of "
                + MapText.size(map.layout())
                + ", at version "
                + shelf.version(name));
    print("Overlays", MapText.overlays(map));
    print("Goals", MapText.goals(map));
    return ExitStatus.DONE;
  }

  static LiveMap find(MapShelf shelf, String name) {
    LiveMap map = shelf.get(name);
    if (map == null) {
      throw Failure.badInput(
          "the cluster has no map '" + name + "'; 'wayfield map list' shows those that it has");
    }
    return map;
  }

  private void print(String heading, List<CheckedEdit> edits) {
    out().println(heading + (edits.isEmpty() ? ": none" : ":"));
    for (CheckedEdit named : edits) {
      Edit edit = named.edit();
      out()
          .println(
              "  "
                  + MapText.printable("" + edit.getName())
                  + ": "
                  + (edit.getOp() == Op.COST ? "factor " + edit.getFactor() + " on " : "")
                  + (edit.getOp() == Op.BLOCK ? "closes " : "")
                  + StringUtils.abbreviate(
                      EventJson.format(Objects.requireNonNull(edit.getArea())), AREA_COLUMNS)
                  + ", since version "
                  + named.version()
                  + (edit.getTtlMs() > 0 ? ", for " + edit.getTtlMs() + " ms" : ""));
    }
  }
}
