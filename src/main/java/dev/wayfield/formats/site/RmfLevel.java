package dev.wayfield.formats.site;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;

/**
 * One level of an Open-RMF file. A navigation graph has waypoints in metres and one-way lanes. A
 * building has all its drawing's vertices, in pixels, and writes each option as {@code [type,
 * value]}.
 */
final class RmfLevel {
  private static final String EXPORT =
      "generate its navigation graph with building_map_generator, and read that";

  private final String name;
  private final DocumentNode level;
  private final List<DocumentNode> vertices;
  private final boolean building;
  private final boolean inPixels;
  private final double metresPerUnit;

  private RmfLevel(String name, DocumentNode level, DocumentNode coordinates) {
    this.name = name;
    this.level = level;
    vertices = level.get("vertices").items();
    building =
        !vertices.isEmpty()
            && vertices.get(0).node().path(2).isValueNode()
            && vertices.get(0).node().size() > 3;
    if (building
        && coordinates.exists()
        && !coordinates.is("reference_image")
        && !coordinates.is("cartesian_meters")) {
      throw coordinates.error("is " + MapSource.quote(coordinates.text()), EXPORT);
    }
    inPixels = building && !coordinates.is("cartesian_meters");
    metresPerUnit = inPixels ? scale() : 1;
  }

  static List<RmfLevel> allIn(DocumentNode document) {
    List<RmfLevel> levels =
        document.get("levels").fields().entrySet().stream()
            .map(
                level ->
                    new RmfLevel(
                        level.getKey(), level.getValue(), document.get("coordinate_system")))
            .toList();
    // The generator aligns the drawings of the levels, and adds the waypoints in the lifts.
    if (levels.size() > 1 && levels.stream().anyMatch(level -> level.building)) {
      throw document.error("is an Open-RMF building with several levels", EXPORT);
    }
    return levels;
  }

  String name() {
    return name;
  }

  List<DocumentNode> lanes() {
    return level.get("lanes").items();
  }

  /** The indexes of the vertices that robots use. */
  IntStream waypoints() {
    return building
        ? lanes().stream()
            .flatMapToInt(lane -> IntStream.of(end(lane, 0), end(lane, 1)))
            .sorted()
            .distinct()
        : IntStream.range(0, vertices.size());
  }

  /** The vertex at end 0 or 1 of a lane, a door or a measurement. */
  int end(DocumentNode line, int which) {
    DocumentNode index = line.items().get(which);
    if (index.whole() < 0 || index.whole() >= vertices.size()) {
      throw index.error(
          "is " + index.whole() + ", but the level has " + vertices.size() + " vertices",
          "number them from 0");
    }
    return (int) index.whole();
  }

  long line(int vertex) {
    return vertices.get(vertex).line();
  }

  String nameOf(int vertex) {
    return (building ? vertices.get(vertex).items().get(3) : option(vertex, "name")).text("");
  }

  /** In metres. */
  Coordinate position(int vertex) {
    Coordinate at = written(vertex);
    return inPixels ? new Coordinate(at.x * metresPerUnit, -at.y * metresPerUnit) : at;
  }

  DocumentNode option(int vertex, String option) {
    return value(vertices.get(vertex).items().get(building ? 4 : 2).get(option));
  }

  DocumentNode laneOption(DocumentNode lane, String option) {
    return value(lane.items().get(2).get(option));
  }

  boolean isTwoWay(DocumentNode lane) {
    return building && laneOption(lane, "bidirectional").flag(false);
  }

  /** The names of the doors that a lane passes. */
  List<String> doorsOn(DocumentNode lane) {
    Stream<DocumentNode> names =
        building
            ? level.get("doors").items().stream()
                .filter(door -> segment(door).intersection(segment(lane)) != null)
                .map(door -> laneOption(door, "name"))
            : Stream.of(laneOption(lane, "door_name"));
    return names.map(door -> door.text("")).filter(door -> !door.isEmpty()).toList();
  }

  private DocumentNode value(DocumentNode option) {
    return building ? option.items().get(1) : option;
  }

  private Coordinate written(int vertex) {
    List<DocumentNode> values = vertices.get(vertex).items();
    return new Coordinate(values.get(0).number(), values.get(1).number());
  }

  private LineSegment segment(DocumentNode line) {
    return new LineSegment(written(end(line, 0)), written(end(line, 1)));
  }

  /** The mean of what the level's measurements say. */
  private double scale() {
    DocumentNode measurements = level.get("measurements");
    double scale =
        measurements.items().stream()
            .mapToDouble(each -> laneOption(each, "distance").number() / segment(each).getLength())
            .average()
            .orElse(0);
    if (!(scale > 0 && Double.isFinite(scale))) {
      throw measurements.error("gives no scale", "measure a distance in the traffic editor");
    }
    return scale;
  }
}
