package dev.wayfield.formats;

import dev.wayfield.events.Moves;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settings for what a map file does not specify. Each is null until it is set. */
public final class ReadOptions {
  /** Which ways of an OpenStreetMap extract are kept, and in which directions. */
  public enum Profile {
    CAR,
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

  private @Nullable Format format;
  private @Nullable Moves moves;
  private @Nullable Double wallValue;
  private @Nullable String wallLayer;
  private @Nullable Boolean unknownOpen;
  private @Nullable Path nodes;
  private @Nullable Boolean oneWay;
  private @Nullable Boolean geographic;
  private @Nullable DecimalMark decimalMark;
  private @Nullable Profile profile;
  private @Nullable String vehicle;
  private @Nullable UpAxis up;
  private @Nullable Double maxPolygonSize;

  /** Reads the file as this format, whatever it looks like. */
  public ReadOptions format(@Nullable Format format) {
    this.format = format;
    return this;
  }

  @Nullable Format format() {
    return format;
  }

  /** How agents move on a grid. */
  public ReadOptions moves(@Nullable Moves moves) {
    this.moves = moves;
    return this;
  }

  @Nullable Moves moves() {
    return moves;
  }

  /** The number that marks a wall in a CSV of costs, in place of 0. */
  public ReadOptions wallValue(@Nullable Double wallValue) {
    this.wallValue = wallValue;
    return this;
  }

  @Nullable Double wallValue() {
    return wallValue;
  }

  /** The Tiled layer whose tiles or objects are walls. */
  public ReadOptions wallLayer(@Nullable String wallLayer) {
    this.wallLayer = wallLayer;
    return this;
  }

  @Nullable String wallLayer() {
    return wallLayer;
  }

  /** Opens the unknown cells of a ROS map or an image. */
  public ReadOptions unknownOpen(@Nullable Boolean unknownOpen) {
    this.unknownOpen = unknownOpen;
    return this;
  }

  boolean unknownOpen() {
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

  /** Makes the edges of a CSV or GeoJSON file one-way, unless they say otherwise. */
  public ReadOptions oneWay(@Nullable Boolean oneWay) {
    this.oneWay = oneWay;
    return this;
  }

  boolean oneWay() {
    return Boolean.TRUE.equals(oneWay);
  }

  /** Says whether coordinates are longitude and latitude. */
  public ReadOptions geographic(@Nullable Boolean geographic) {
    this.geographic = geographic;
    return this;
  }

  @Nullable Boolean geographic() {
    return geographic;
  }

  /** Settles what a CSV file means by {@code 1,234}. */
  public ReadOptions decimalMark(@Nullable DecimalMark decimalMark) {
    this.decimalMark = decimalMark;
    return this;
  }

  @Nullable DecimalMark decimalMark() {
    return decimalMark;
  }

  /** Who travels on an OpenStreetMap extract. */
  public ReadOptions profile(@Nullable Profile profile) {
    this.profile = profile;
    return this;
  }

  @Nullable Profile profile() {
    return profile;
  }

  /** Keeps only what this LIF vehicle type may use. */
  public ReadOptions vehicle(@Nullable String vehicle) {
    this.vehicle = vehicle;
    return this;
  }

  @Nullable String vehicle() {
    return vehicle;
  }

  /** The axis that points up in an OBJ file. */
  public ReadOptions up(@Nullable UpAxis up) {
    this.up = up;
    return this;
  }

  @Nullable UpAxis up() {
    return up;
  }

  /** Bounds the polygons that an outline is cut into. */
  public ReadOptions maxPolygonSize(@Nullable Double maxPolygonSize) {
    this.maxPolygonSize = maxPolygonSize;
    return this;
  }

  @Nullable Double maxPolygonSize() {
    return maxPolygonSize;
  }

  /** The command-line names of the options that are set but do not apply to this format. */
  List<String> inapplicableTo(Format read) {
    return Stream.of(
            new Setting(
                "--moves",
                moves,
                List.of(
                    Format.MOVING_AI,
                    Format.ROWS,
                    Format.COST_CSV,
                    Format.IMAGE,
                    Format.ROS,
                    Format.TILED,
                    Format.WAYFIELD)),
            new Setting("--wall-value", wallValue, List.of(Format.COST_CSV)),
            new Setting("--wall-layer", wallLayer, List.of(Format.TILED)),
            new Setting("--unknown-open", unknownOpen, List.of(Format.IMAGE, Format.ROS)),
            new Setting("--nodes", nodes, List.of(Format.EDGE_CSV, Format.DIMACS)),
            new Setting("--one-way", oneWay, List.of(Format.EDGE_CSV, Format.GEOJSON_LINES)),
            new Setting(
                "--coordinates",
                geographic,
                List.of(Format.EDGE_CSV, Format.DIMACS, Format.GEOJSON_LINES)),
            new Setting("--decimal-mark", decimalMark, List.of(Format.COST_CSV, Format.EDGE_CSV)),
            new Setting("--profile", profile, List.of(Format.OSM_XML, Format.OSM_PBF)),
            new Setting("--vehicle", vehicle, List.of(Format.LIF)),
            new Setting("--up", up, List.of(Format.OBJ)),
            new Setting(
                "--max-polygon-size",
                maxPolygonSize,
                List.of(Format.GEOJSON_POLYGONS, Format.WAYFIELD)))
        .filter(setting -> setting.value != null && !setting.formats.contains(read))
        .map(Setting::option)
        .toList();
  }

  private record Setting(String option, @Nullable Object value, List<Format> formats) {}
}
