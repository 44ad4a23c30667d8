package dev.wayfield.cli.maps;

import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.tools.sim.MapGenerator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Offline
@Command(
    name = "generate",
    header = "Print a generated map.",
    description = "The output is a map file that every command reads. It needs no cluster.",
    footerHeading = "%nExample:%n",
    footer = "  wayfield map generate rooms --size 256 256 > rooms.json")
final class MapGenerateCommand extends AbstractCommand {
  @Parameters(
      paramLabel = "KIND",
      description = "warehouse, rooms, maze, open, town, plaza or building.")
  private MapGenerator generator = MapGenerator.WAREHOUSE;

  @Option(
      names = "--size",
      arity = "2",
      paramLabel = "WIDTH HEIGHT",
      hideParamSyntax = true,
      description = "In cells; for a town, in junctions. Default: about a screenful.")
  private int[] size = {};

  @Option(names = "--seed", paramLabel = "N", description = "Fixes the map. Default: 1.")
  private long seed = 1;

  @Override
  public Integer call() {
    MapDefinition map =
        size.length == 0 ? generator.generate(seed) : generator.generate(size[0], size[1], seed);
    out().println(EventJson.format(map));
    return ExitStatus.DONE;
  }
}
