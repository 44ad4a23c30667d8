package dev.wayfield.formats;

import dev.wayfield.events.Moves;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The choices that a file leaves open. Each is null until it is made. */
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

  /** What stands between a number's whole part and its fraction. */
  public enum DecimalMark {
    POINT,
    COMMA
  }

  @Nullable Format format;
  @Nullable Moves moves;
  @Nullable Double wallValue;
  @Nullable String wallLayer;
  @Nullable Boolean unknownOpen;
  @Nullable Path nodes;
  @Nullable Boolean oneWay;
  @Nullable Boolean geographic;
  @Nullable DecimalMark decimalMark;
  @Nullable Profile profile;
  @Nullable String vehicle;
  @Nullable UpAxis up;
  @Nullable Double maxPolygonSize;

  /** Reads the file as this format, whatever it looks like. */
  public ReadOptions format(@Nullable Format format) {
    this.format = format;
    return this;
  }

  /** How agents move on a grid. */
  public ReadOptions moves(@Nullable Moves moves) {
    this.moves = moves;
    return this;
  }

  /** The number that marks a wall in a CSV of costs, in place of 0. */
  public ReadOptions wallValue(@Nullable Double wallValue) {
    this.wallValue = wallValue;
    return this;
  }

  /** The Tiled layer whose tiles or objects are walls. */
  public ReadOptions wallLayer(@Nullable String wallLayer) {
    this.wallLayer = wallLayer;
    return this;
  }

  /** Opens the unknown cells of a ROS map or an image. */
  public ReadOptions unknownOpen(@Nullable Boolean unknownOpen) {
    this.unknownOpen = unknownOpen;
    return this;
  }

  /** The node list of a CSV edge list, or the coordinates of a DIMACS graph. */
  public ReadOptions nodes(@Nullable Path nodes) {
    this.nodes = nodes;
    return this;
  }

  /** Makes the edges of a CSV or GeoJSON file one-way, unless they say otherwise. */
  public ReadOptions oneWay(@Nullable Boolean oneWay) {
    this.oneWay = oneWay;
    return this;
  }

  /** Says whether coordinates are longitude and latitude. */
  public ReadOptions geographic(@Nullable Boolean geographic) {
    this.geographic = geographic;
    return this;
  }

  /** Settles what a CSV file means by {@code 1,234}. */
  public ReadOptions decimalMark(@Nullable DecimalMark decimalMark) {
    this.decimalMark = decimalMark;
    return this;
  }

  /** Who travels on an OpenStreetMap extract. */
  public ReadOptions profile(@Nullable Profile profile) {
    this.profile = profile;
    return this;
  }

  /** Keeps only what this LIF vehicle type may use. */
  public ReadOptions vehicle(@Nullable String vehicle) {
    this.vehicle = vehicle;
    return this;
  }

  /** The axis that points up in an OBJ file. */
  public ReadOptions up(@Nullable UpAxis up) {
    this.up = up;
    return this;
  }

  /** Bounds the polygons that an outline is cut into. */
  public ReadOptions maxPolygonSize(@Nullable Double maxPolygonSize) {
    this.maxPolygonSize = maxPolygonSize;
    return this;
  }

  /** The options that were set but mean nothing to a format, as the command line names them. */
  List<String> uselessFor(Format read) {
    return Stream.of(
            new Use(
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
            new Use("--wall-value", wallValue, List.of(Format.COST_CSV)),
            new Use("--wall-layer", wallLayer, List.of(Format.TILED)),
            new Use("--unknown-open", unknownOpen, List.of(Format.IMAGE, Format.ROS)),
            new Use("--nodes", nodes, List.of(Format.EDGE_CSV, Format.DIMACS)),
            new Use("--one-way", oneWay, List.of(Format.EDGE_CSV, Format.GEOJSON_LINES)),
            new Use(
                "--coordinates",
                geographic,
                List.of(Format.EDGE_CSV, Format.DIMACS, Format.GEOJSON_LINES)),
            new Use("--decimal-mark", decimalMark, List.of(Format.COST_CSV, Format.EDGE_CSV)),
            new Use("--profile", profile, List.of(Format.OSM_XML, Format.OSM_PBF)),
            new Use("--vehicle", vehicle, List.of(Format.LIF)),
            new Use("--up", up, List.of(Format.OBJ)),
            new Use(
                "--max-polygon-size",
                maxPolygonSize,
                List.of(Format.GEOJSON_POLYGONS, Format.WAYFIELD)))
        .filter(use -> use.value != null && !use.formats.contains(read))
        .map(Use::option)
        .toList();
  }

  private record Use(String option, @Nullable Object value, List<Format> formats) {}
}
