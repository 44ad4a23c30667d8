package dev.wayfield.cli.options;

import dev.wayfield.formats.MapFile;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.NamedPlace;
import dev.wayfield.formats.PlaceCsvReader;
import dev.wayfield.formats.source.MapFormat;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.source.ReadOptionsParser;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How to read a map file: a mixin for every command that takes one. */
@SuppressWarnings("UnusedVariable") // The flags are read by name.
public final class MapOptions {

  @Spec private CommandSpec flags = CommandSpec.create();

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
      description =
          "CSV edge lists and GeoJSON lines: which heading means what, as in from=a,to=b,cost=minutes.")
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
          "OpenStreetMap: car (default), bike or foot; several, as in car,foot; or all highways both ways. With route, matrix and reach, also a profile that the map declares.")
  private @Nullable String profile;

  @Option(
      names = "--vehicle",
      paramLabel = "TYPE",
      description = "LIF: keep what this vehicle type may use. Default: everything.")
  private @Nullable String vehicle;

  @Option(
      names = "--vehicle-height",
      paramLabel = "METRES",
      description = "LIF: leave out the edges that are lower than this.")
  private @Nullable Double vehicleHeight;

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

  /** Reads a map, and tells the user on stderr what was ignored or assumed. */
  public MapFile read(Path file) {
    MapFile map = MapFiles.read(file, options());
    tell(file, map.notes());
    return map;
  }

  /** Reads a table of places likewise. Of the options, only the decimal mark applies to it. */
  public List<NamedPlace> readPlaces(Path file) {
    var source = new MapSource(file, optionsButProfile());
    List<NamedPlace> places = PlaceCsvReader.read(source);
    tell(file, source.notes());
    return places;
  }

  private void tell(Path file, List<String> notes) {
    PrintWriter err = command.commandLine().getErr();
    notes.forEach(note -> err.println(file + ": " + note));
    err.flush();
  }

  public ReadOptions options() {
    return parse(given());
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
    Map<String, String> given = given();
    given.remove("profile");
    return parse(given);
  }

  private ReadOptions parse(Map<String, String> given) {
    try {
      return ReadOptionsParser.parse(given, Path.of(""));
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), e.getMessage(), e);
    }
  }

  private Map<String, String> given() {
    Map<String, String> given = new LinkedHashMap<>();
    for (OptionSpec flag : flags.options()) {
      Object value = flag.getValue();
      if (value != null) {
        given.put(flag.longestName().substring("--".length()), value.toString());
      }
    }
    return given;
  }
}
