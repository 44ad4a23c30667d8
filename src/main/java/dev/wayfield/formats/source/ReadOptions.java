package dev.wayfield.formats.source;

import dev.wayfield.events.Moves;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settings for what a map file does not specify. Each of a user's is null until it is set. */
public final class ReadOptions {
  /** Which ways of an OpenStreetMap extract are kept, and in which directions. */
  public enum Profile {
    CAR,
    BIKE,
    FOOT,
    /** Every highway, both ways. */
    ALL
  }

  /** The vertical axis of a 3D model. */
  public enum UpAxis {
    Y,
    Z
  }

  /** The decimal separator of a CSV file's numbers. */
  public enum DecimalMark {
    POINT,
    COMMA
  }

  private @Nullable MapFormat format;
  private @Nullable Moves moves;
  private @Nullable Double wallValue;
  private @Nullable String wallLayer;
  private @Nullable Boolean unknownOpen;
  private @Nullable Path nodes;
  private @Nullable String columns;
  private @Nullable Boolean oneWay;
  private @Nullable Boolean geographic;
  private @Nullable DecimalMark decimalMark;
  private @Nullable List<Profile> profiles;
  private @Nullable String vehicle;
  private @Nullable Double vehicleHeight;
  private @Nullable UpAxis up;
  private @Nullable Double maxPolygonSize;
  private FileLocator locator = FileLocator.RELATIVE;
  private long maxCells = FileLimits.CELLS;

  /** Reads the file as this format, whatever it looks like. */
  public ReadOptions format(@Nullable MapFormat format) {
    this.format = format;
    return this;
  }

  public @Nullable MapFormat format() {
    return format;
  }

  /** How agents move on a grid. */
  public ReadOptions moves(@Nullable Moves moves) {
    this.moves = moves;
    return this;
  }

  public @Nullable Moves moves() {
    return moves;
  }

  /** The number that marks a wall in a CSV of costs, in place of 0. */
  public ReadOptions wallValue(@Nullable Double wallValue) {
    this.wallValue = wallValue;
    return this;
  }

  public @Nullable Double wallValue() {
    return wallValue;
  }

  /** The Tiled layer whose tiles or objects are walls. */
  public ReadOptions wallLayer(@Nullable String wallLayer) {
    this.wallLayer = wallLayer;
    return this;
  }

  public @Nullable String wallLayer() {
    return wallLayer;
  }

  /** Opens the unknown cells of a ROS map or an image. */
  public ReadOptions unknownOpen(@Nullable Boolean unknownOpen) {
    this.unknownOpen = unknownOpen;
    return this;
  }

  public boolean unknownOpen() {
    return Boolean.TRUE.equals(unknownOpen);
  }

  /** The node list of a CSV edge list, or the coordinates of a DIMACS graph. */
  public ReadOptions nodes(@Nullable Path nodes) {
    this.nodes = nodes;
    return this;
  }

  @Nullable Path nodes() {
    return nodes;
  }

  /** Which headings of an edge list and its node list mean what, as in {@code from=a,to=b}. */
  public ReadOptions columns(@Nullable String columns) {
    this.columns = columns;
    return this;
  }

  public @Nullable String columns() {
    return columns;
  }

  /** Makes the edges of a CSV or GeoJSON file one-way, unless they say otherwise. */
  public ReadOptions oneWay(@Nullable Boolean oneWay) {
    this.oneWay = oneWay;
    return this;
  }

  public boolean oneWay() {
    return Boolean.TRUE.equals(oneWay);
  }

  /** Says whether coordinates are longitude and latitude. */
  public ReadOptions geographic(@Nullable Boolean geographic) {
    this.geographic = geographic;
    return this;
  }

  public @Nullable Boolean geographic() {
    return geographic;
  }

  /** The decimal separator of a CSV file, for numbers such as {@code 1,234}. */
  public ReadOptions decimalMark(@Nullable DecimalMark decimalMark) {
    this.decimalMark = decimalMark;
    return this;
  }

  public @Nullable DecimalMark decimalMark() {
    return decimalMark;
  }

  /**
   * Who travels on an OpenStreetMap extract. The first is the map's default profile.
   *
   * @throws IllegalArgumentException unless they are some different travellers, or just {@code ALL}
   */
  public ReadOptions profiles(@Nullable List<Profile> profiles) {
    if (profiles != null
        && (profiles.isEmpty()
            || Set.copyOf(profiles).size() < profiles.size()
            || (profiles.contains(Profile.ALL) && profiles.size() > 1))) {
      throw new IllegalArgumentException("takes car, bike and foot once each, or else just all");
    }
    this.profiles = profiles;
    return this;
  }

  public @Nullable List<Profile> profiles() {
    return profiles;
  }

  /** Keeps only what this LIF vehicle type may use. */
  public ReadOptions vehicle(@Nullable String vehicle) {
    this.vehicle = vehicle;
    return this;
  }

  public @Nullable String vehicle() {
    return vehicle;
  }

  /**
   * Leaves out the LIF edges that are lower than this many metres.
   *
   * @throws IllegalArgumentException unless it is above 0
   */
  public ReadOptions vehicleHeight(@Nullable Double vehicleHeight) {
    if (vehicleHeight != null && !(vehicleHeight > 0 && Double.isFinite(vehicleHeight))) {
      throw new IllegalArgumentException("--vehicle-height must be above 0");
    }
    this.vehicleHeight = vehicleHeight;
    return this;
  }

  public @Nullable Double vehicleHeight() {
    return vehicleHeight;
  }

  /** The axis that points up in an OBJ file. */
  public ReadOptions up(@Nullable UpAxis up) {
    this.up = up;
    return this;
  }

  public @Nullable UpAxis up() {
    return up;
  }

  /** Bounds the polygons that an outline is cut into. */
  public ReadOptions maxPolygonSize(@Nullable Double maxPolygonSize) {
    this.maxPolygonSize = maxPolygonSize;
    return this;
  }

  public @Nullable Double maxPolygonSize() {
    return maxPolygonSize;
  }

  /** Decides which files a map can name. By default it can name any. */
  public ReadOptions locator(FileLocator locator) {
    this.locator = locator;
    return this;
  }

  FileLocator locator() {
    return locator;
  }

  /** Lowers the limit on a grid's size, for a server. A small image can hold a large grid. */
  public ReadOptions maxCells(long maxCells) {
    this.maxCells = maxCells;
    return this;
  }

  long maxCells() {
    return maxCells;
  }

  /** The command-line names of the options that are set but do not apply to this format. */
  public List<String> inapplicableTo(MapFormat read) {
    return Stream.of(
            new Setting(
                "--moves",
                moves,
                List.of(
                    MapFormat.MOVING_AI,
                    MapFormat.ROWS,
                    MapFormat.COST_CSV,
                    MapFormat.IMAGE,
                    MapFormat.ROS,
                    MapFormat.TILED,
                    MapFormat.WAYFIELD)),
            new Setting("--wall-value", wallValue, List.of(MapFormat.COST_CSV)),
            new Setting("--wall-layer", wallLayer, List.of(MapFormat.TILED)),
            new Setting("--unknown-open", unknownOpen, List.of(MapFormat.IMAGE, MapFormat.ROS)),
            new Setting("--nodes", nodes, List.of(MapFormat.EDGE_CSV, MapFormat.DIMACS)),
            new Setting("--columns", columns, List.of(MapFormat.EDGE_CSV, MapFormat.GEOJSON_LINES)),
            new Setting("--one-way", oneWay, List.of(MapFormat.EDGE_CSV, MapFormat.GEOJSON_LINES)),
            new Setting(
                "--coordinates",
                geographic,
                List.of(
                    MapFormat.EDGE_CSV,
                    MapFormat.DIMACS,
                    MapFormat.GEOJSON_LINES,
                    MapFormat.GRAPHML)),
            new Setting(
                "--decimal-mark", decimalMark, List.of(MapFormat.COST_CSV, MapFormat.EDGE_CSV)),
            new Setting("--profile", profiles, List.of(MapFormat.OSM_XML, MapFormat.OSM_PBF)),
            new Setting("--vehicle", vehicle, List.of(MapFormat.LIF)),
            new Setting("--vehicle-height", vehicleHeight, List.of(MapFormat.LIF)),
            new Setting("--up", up, List.of(MapFormat.OBJ)),
            new Setting(
                "--max-polygon-size",
                maxPolygonSize,
                List.of(MapFormat.GEOJSON_POLYGONS, MapFormat.WAYFIELD)))
        .filter(setting -> setting.value != null && !setting.formats.contains(read))
        .map(Setting::option)
        .toList();
  }

  private record Setting(String option, @Nullable Object value, List<MapFormat> formats) {}
}
