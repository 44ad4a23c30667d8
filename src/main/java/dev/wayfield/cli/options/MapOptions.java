package dev.wayfield.cli.options;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Moves;
import dev.wayfield.formats.MapFile;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.source.MapFormat;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.source.ReadOptions.DecimalMark;
import dev.wayfield.formats.source.ReadOptions.Profile;
import dev.wayfield.formats.source.ReadOptions.UpAxis;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How to read a map file: a mixin for every command that takes one. */
public final class MapOptions {
  private enum Coordinates {
    GEOGRAPHIC,
    PLANAR
  }

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  @Option(
      names = "--map-format",
      paramLabel = "NAME",
      description = "Read the map as this format, such as edge-csv. Default: by its content.")
  private @Nullable String format;

  @Option(
      names = "--moves",
      paramLabel = "RULE",
      description = "Grids: octile (default), cut-corners or four.")
  private @Nullable String moves;

  @Option(
      names = "--wall-value",
      paramLabel = "N",
      description = "CSV of costs: the number that marks a wall. Default: 0.")
  private @Nullable Double wallValue;

  @Option(
      names = "--wall-layer",
      paramLabel = "NAME",
      description = "Tiled: the layer that holds the walls. Default: collision or walls.")
  private @Nullable String wallLayer;

  @Option(
      names = "--unknown-open",
      description = "ROS maps and images: unknown cells are open, not walls.")
  private boolean unknownOpen;

  @Option(
      names = "--nodes",
      paramLabel = "FILE",
      description = "The node list of a CSV edge list, or the .co file of a DIMACS graph.")
  private @Nullable Path nodes;

  @Option(
      names = "--columns",
      paramLabel = "LIST",
      description = "CSV edge lists: which heading means what, as in from=a,to=b,cost=minutes.")
  private @Nullable String columns;

  @Option(
      names = "--one-way",
      description = "CSV edge lists and GeoJSON lines: edges are one-way unless they say not.")
  private boolean oneWay;

  @Option(
      names = "--coordinates",
      paramLabel = "KIND",
      description = "CSV, DIMACS, GeoJSON, GraphML: geographic or planar. Default: by the file.")
  private @Nullable String coordinates;

  @Option(
      names = "--decimal-mark",
      paramLabel = "MARK",
      description = "CSV: point or comma, for a file whose numbers could mean either.")
  private @Nullable String decimalMark;

  @Option(
      names = "--profile",
      paramLabel = "WHO",
      description =
          "OpenStreetMap: car (default), bike or foot; several, as in car,foot; or all highways both ways. With route, also a profile that the map declares.")
  private @Nullable String profile;

  @Option(
      names = "--vehicle",
      paramLabel = "TYPE",
      description = "LIF: keep what this vehicle type may use. Default: everything.")
  private @Nullable String vehicle;

  @Option(
      names = "--up",
      paramLabel = "AXIS",
      description = "OBJ: the axis that points up, y or z. Default: the way the faces look.")
  private @Nullable String up;

  @Option(
      names = "--max-polygon-size",
      paramLabel = "SIZE",
      description = "Outlines: cut them into polygons no larger than this, for finer closures.")
  private @Nullable Double maxPolygonSize;

  /**
   * Parses the {@code options} of a map change, which are named as the flags are.
   *
   * @param folder what the paths among them are relative to
   * @throws IllegalArgumentException if one is unknown or has a wrong value
   */
  public static ReadOptions parse(Map<String, String> named, Path folder) {
    var flags = new MapOptions();
    var parser = new CommandLine(flags).setExpandAtFiles(false);
    flags.command = parser.getCommandSpec();
    List<String> known =
        flags.command.options().stream().map(flag -> flag.longestName().substring(2)).toList();
    List<String> arguments = new ArrayList<>();
    named.forEach(
        (name, value) -> {
          if (!known.contains(name)) {
            throw new IllegalArgumentException(
                "options has no '" + name + "'; choose from " + String.join(", ", known));
          }
          arguments.add("--" + name + "=" + value);
        });
    try {
      parser.parseArgs(arguments.toArray(String[]::new));
      flags.nodes = flags.nodes == null ? null : folder.resolve(flags.nodes);
      return flags.options();
    } catch (ParameterException e) {
      throw new IllegalArgumentException("options: " + e.getMessage(), e);
    }
  }

  /** Reads a map, and tells the user on stderr what was ignored or assumed. */
  public MapFile read(Path file) {
    MapFile map = MapFiles.read(file, options());
    PrintWriter err = command.commandLine().getErr();
    map.notes().forEach(note -> err.println(file + ": " + note));
    err.flush();
    return map;
  }

  public ReadOptions options() {
    ReadOptions options = optionsButProfile();
    if (profile == null) {
      return options;
    }
    List<Profile> profiles =
        Arrays.stream(profile.split(",", -1))
            .map(name -> requireNonNull(parseChoice("--profile", name.strip(), Profile.values())))
            .toList();
    try {
      return options.profiles(profiles);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), "--profile " + e.getMessage());
    }
  }

  /**
   * For a command that has an agent, takes {@code --profile} as that agent's. It is null on
   * OpenStreetMap, where the flag says how to read the file. Call it before reading.
   */
  public @Nullable String takeAgentProfile(Path file) {
    if (profile == null
        || Set.of(MapFormat.OSM_XML, MapFormat.OSM_PBF)
            .contains(MapFiles.formatOf(file, optionsButProfile()))) {
      return null;
    }
    String taken = profile;
    profile = null;
    return taken;
  }

  private ReadOptions optionsButProfile() {
    if (maxPolygonSize != null && (!Double.isFinite(maxPolygonSize) || maxPolygonSize < 0)) {
      throw new ParameterException(command.commandLine(), "--max-polygon-size must be 0 or more");
    }
    Coordinates kind = parseChoice("--coordinates", coordinates, Coordinates.values());
    return new ReadOptions()
        .format(parseChoice("--map-format", format, MapFormat.values()))
        .moves(parseChoice("--moves", moves, Moves.OCTILE, Moves.CUT_CORNERS, Moves.FOUR))
        .wallValue(wallValue)
        .wallLayer(wallLayer)
        .unknownOpen(unknownOpen ? true : null)
        .nodes(nodes)
        .columns(columns)
        .oneWay(oneWay ? true : null)
        .geographic(kind == null ? null : kind == Coordinates.GEOGRAPHIC)
        .decimalMark(parseChoice("--decimal-mark", decimalMark, DecimalMark.values()))
        .vehicle(vehicle)
        .up(parseChoice("--up", up, UpAxis.values()))
        .maxPolygonSize(maxPolygonSize);
  }

  @SafeVarargs
  private <E extends Enum<E>> @Nullable E parseChoice(
      String option, @Nullable String given, E... choices) {
    if (given == null) {
      return null;
    }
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
