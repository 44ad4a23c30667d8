package dev.wayfield.cli;

import dev.wayfield.events.Edit;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.internal.Words;
import dev.wayfield.map.CheckedEdit;
import dev.wayfield.map.LiveMap;
import dev.wayfield.mirror.MapMirror;
import dev.wayfield.picture.Picture;
import dev.wayfield.planner.maps.MapShelf;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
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
    OutputFiles.check("--png", png);
    MapShelf maps = MapMirror.read(clusterOptions.connect());
    LiveMap map = ClusterMaps.find(maps, name);
    if (png != null) {
      Picture.of(map).caption(name).write(png);
    }
    if (json) {
      out().println(EventJson.format(Objects.requireNonNull(maps.describe(name))));
      return ExitStatus.DONE;
    }
    out()
        .printf(
            "%s: a %s of %s, at version %s%n",
            Words.text(name), map.layout().kind(), MapText.size(map.layout()), maps.version(name));
    print("Overlays", MapText.overlays(map));
    print("Goals", MapText.goals(map));
    return ExitStatus.DONE;
  }

  private void print(String heading, List<CheckedEdit> edits) {
    out().println(heading + (edits.isEmpty() ? ": none" : ":"));
    edits.forEach(named -> out().println("  " + line(named)));
  }

  private static String line(CheckedEdit named) {
    Edit edit = named.edit();
    String effect =
        switch (edit.getOp()) {
          case BLOCK -> "closes ";
          case COST -> "factor " + Words.number(edit.getFactor()) + " on ";
          default -> "";
        };
    String timer =
        edit.getTtlMs() > 0 ? ", for " + Words.number(edit.getTtlMs() / 1000.0) + " s" : "";
    return "%s: %s%s, since version %s%s"
        .formatted(
            Words.text(String.valueOf(edit.getName())),
            effect,
            Words.area(edit.getArea()),
            named.version(),
            timer);
  }
}
