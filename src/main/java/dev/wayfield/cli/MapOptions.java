package dev.wayfield.cli;

import dev.wayfield.events.Moves;
import dev.wayfield.formats.Format;
import dev.wayfield.formats.MapFile;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.ReadOptions;
import dev.wayfield.formats.ReadOptions.DecimalMark;
import dev.wayfield.formats.ReadOptions.Profile;
import dev.wayfield.formats.ReadOptions.UpAxis;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How to read a map file: a mixin for every command that takes one. */
final class MapOptions {
  private final ReadOptions options = new ReadOptions();

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  /** Reads a map, and tells the user on stderr what was ignored or assumed. */
  MapFile read(Path file) {
    MapFile map = MapFiles.read(file, options);
    PrintWriter err = command.commandLine().getErr();
    map.notes().forEach(note -> err.println(file + ": " + note));
    err.flush();
    return map;
  }

  ReadOptions options() {
    return options;
  }

  @Option(
      names = "--map-format",
      paramLabel = "NAME",
      description = "Read the map as this format, such as edge-csv. Default: by its content.")
  void format(String name) {
    options.format(choose("--map-format", name, Format.values()));
  }

  @Option(
      names = "--moves",
      paramLabel = "RULE",
      description = "Grids: octile (default), cut-corners or four.")
  void moves(String rule) {
    options.moves(choose("--moves", rule, Moves.OCTILE, Moves.CUT_CORNERS, Moves.FOUR));
  }

  @Option(
      names = "--wall-value",
      paramLabel = "N",
      description = "CSV of costs: the number that marks a wall. Default: 0.")
  void wallValue(double value) {
    options.wallValue(value);
  }

  @Option(
      names = "--wall-layer",
      paramLabel = "NAME",
      description = "Tiled: the layer that holds the walls. Default: collision or walls.")
  void wallLayer(String name) {
    options.wallLayer(name);
  }

  @Option(
      names = "--unknown-open",
      description = "ROS maps and images: unknown cells are open, not walls.")
  void unknownOpen(boolean open) {
    options.unknownOpen(open);
  }

  @Option(
      names = "--nodes",
      paramLabel = "FILE",
      description = "The node list of a CSV edge list, or the .co file of a DIMACS graph.")
  void nodes(Path file) {
    options.nodes(file);
  }

  @Option(
      names = "--one-way",
      description = "CSV edge lists and GeoJSON lines: edges are one-way unless they say not.")
  void oneWay(boolean oneWay) {
    options.oneWay(oneWay);
  }

  private enum Coordinates {
    GEOGRAPHIC,
    PLANAR
  }

  @Option(
      names = "--coordinates",
      paramLabel = "KIND",
      description = "CSV, DIMACS and GeoJSON graphs: geographic or planar. Default: by the file.")
  void coordinates(String kind) {
    options.geographic(
        choose("--coordinates", kind, Coordinates.values()) == Coordinates.GEOGRAPHIC);
  }

  @Option(
      names = "--decimal-mark",
      paramLabel = "MARK",
      description = "CSV: point or comma, for a file whose numbers could mean either.")
  void decimalMark(String mark) {
    options.decimalMark(choose("--decimal-mark", mark, DecimalMark.values()));
  }

  @Option(
      names = "--profile",
      paramLabel = "WHO",
      description = "OpenStreetMap: car (default), foot, or all highways both ways.")
  void profile(String who) {
    options.profile(choose("--profile", who, Profile.values()));
  }

  @Option(
      names = "--vehicle",
      paramLabel = "TYPE",
      description = "LIF: keep what this vehicle type may use. Default: everything.")
  void vehicle(String type) {
    options.vehicle(type);
  }

  @Option(
      names = "--up",
      paramLabel = "AXIS",
      description = "OBJ: the axis that points up, y or z. Default: the way the faces look.")
  void up(String axis) {
    options.up(choose("--up", axis, UpAxis.values()));
  }

  @Option(
      names = "--max-polygon-size",
      paramLabel = "SIZE",
      description = "Outlines: cut them into polygons no larger than this, for finer closures.")
  void maxPolygonSize(double size) {
    if (!Double.isFinite(size) || size < 0) {
      throw new ParameterException(command.commandLine(), "--max-polygon-size must be 0 or more");
    }
    options.maxPolygonSize(size);
  }

  @SafeVarargs
  private <E extends Enum<E>> E choose(String option, String given, E... choices) {
    List<String> names = Arrays.stream(choices).map(choice -> spelling(choice.name())).toList();
    int index = names.indexOf(spelling(given));
    if (index < 0) {
      throw new ParameterException(
          command.commandLine(),
          option + " is '" + given + "', but must be one of " + String.join(", ", names));
    }
    return choices[index];
  }

  private static String spelling(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
