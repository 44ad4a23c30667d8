package dev.wayfield.cli.maps;

import dev.wayfield.cli.options.MapOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.cli.support.OutputFiles;
import dev.wayfield.formats.MapFile;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.tools.picture.Picture;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Offline
@Command(
    name = "inspect",
    header = "Show what a map file is understood to hold.",
    description =
        "Prints the format, kind, size and components of a map, and anything that was ignored or"
            + " assumed. It needs no cluster.")
final class MapInspectCommand extends AbstractCommand {
  @Parameters(paramLabel = "FILE", description = "A map in any known format, gzipped or not.")
  private Path file = Path.of("");

  @Option(names = "--json", description = "Print one JSON object.")
  private boolean json;

  @Option(names = "--png", paramLabel = "FILE", description = "Draw the map.")
  private @Nullable Path png;

  @Mixin private MapOptions mapOptions = new MapOptions();

  @Override
  public Integer call() throws IOException {
    OutputFiles.check("--png", png, file);
    MapFile read = MapFiles.read(file, mapOptions.options());
    LiveMap map = new LiveMap(read.layout());
    MapReport facts = new MapReport(read, map);
    out().println(json ? facts.json() : facts.text());
    if (png != null) {
      Picture.of(map).caption(String.valueOf(file.getFileName())).write(png);
    }
    return ExitStatus.DONE;
  }
}
