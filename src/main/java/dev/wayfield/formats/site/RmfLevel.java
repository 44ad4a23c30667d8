package dev.wayfield.formats.site;

import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
  private final String name;
  private final DocumentNode level;
  private final List<DocumentNode> vertices;
  private final boolean building;

  RmfLevel(String name, DocumentNode level) {
    this.name = name;
    this.level = level;
    vertices = list("vertices");
    building =
        !vertices.isEmpty()
            && vertices.get(0).node().path(2).isValueNode()
            && vertices.get(0).node().size() > 3;
  }

  boolean isOfBuilding() {
    return building;
  }

  /** 0 in a navigation graph. */
  double elevation() {
    return level.get("elevation").number(0);
  }

  MapFormatException error(String cause, String remedy) {
    return level.error(cause, remedy);
  }

  /** The marks that line its drawing up with others, by name. */
  Map<String, Coordinate> fiducials() {
    Map<String, Coordinate> byName = new LinkedHashMap<>();
    list("fiducials").forEach(mark -> byName.put(mark.items().get(2).text(""), point(mark)));
    return byName;
  }

  String name() {
    return name;
  }

  List<DocumentNode> lanes() {
    return list("lanes");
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

  /** As the file has it, which may be in pixels. */
  Coordinate written(int vertex) {
    return point(vertices.get(vertex));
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

  /** Whether a robot must drive backwards on a lane, along it or against it. */
  boolean needsReversing(DocumentNode lane, boolean along) {
    DocumentNode facing = laneOption(lane, building ? "orientation" : "orientation_constraint");
    if (!facing.text("").matches("(?i)(forward|backward)?")) {
      throw facing.error("is " + MapSource.quote(facing.text()), "it must be forward or backward");
    }
    return facing.is(along ? "backward" : "forward");
  }

  /** The names of the doors that a lane passes. */
  List<String> doorsOn(DocumentNode lane) {
    Stream<DocumentNode> names =
        building
            ? list("doors").stream()
                .filter(door -> segment(door).intersection(segment(lane)) != null)
                .map(door -> laneOption(door, "name"))
            : Stream.of(laneOption(lane, "door_name"));
    return names.map(door -> door.text("")).filter(door -> !door.isEmpty()).toList();
  }

  private DocumentNode value(DocumentNode option) {
    return building ? option.items().get(1) : option;
  }

  private static Coordinate point(DocumentNode values) {
    return new Coordinate(values.items().get(0).number(), values.items().get(1).number());
  }

  /** The traffic editor writes some empty lists as {@code {}}. */
  private List<DocumentNode> list(String field) {
    DocumentNode list = level.get(field);
    return list.node().isObject() && list.node().isEmpty() ? List.of() : list.items();
  }

  private LineSegment segment(DocumentNode line) {
    return new LineSegment(written(end(line, 0)), written(end(line, 1)));
  }

  /** Metres to a pixel: the mean of what the level's measurements say. */
  double scale() {
    double scale =
        list("measurements").stream()
            .mapToDouble(each -> laneOption(each, "distance").number() / segment(each).getLength())
            .average()
            .orElse(0);
    if (!(scale > 0 && Double.isFinite(scale))) {
      throw level
          .get("measurements")
          .error("gives no scale", "measure a distance in the traffic editor");
    }
    return scale;
  }
}
