package dev.wayfield.cli.maps;

import picocli.CommandLine.Command;

@Command(
    name = "map",
    header = "Load, list and show the maps of a cluster, or inspect or generate a map file.",
    description = "",
    subcommands = {
      MapLoadCommand.class,
      MapListCommand.class,
      MapShowCommand.class,
      MapInspectCommand.class,
      MapGenerateCommand.class
    })
public final class MapCommand {}
