package dev.wayfield.formats.site;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.graph.GraphBuilder;
import dev.wayfield.formats.source.AreaCollector;
import dev.wayfield.formats.source.AreaCollector.Use;
import dev.wayfield.formats.source.Definitions;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;

/**
 * Reads an Open-RMF navigation graph, or the lanes of a building as the traffic editor saves it.
 * Levels become floors, and the waypoints of a lift are joined.
 */
public final class RmfReader {
  /** A navigation graph gives no heights, so a ride to the next level costs as much as this far. */
  private static final double LIFT_METRES = 10;

  private final MapSource source;
  private final GraphBuilder graph = new GraphBuilder();
  private final AreaCollector areas = new AreaCollector();
  private final Map<String, Node> lastStopOfLift = new HashMap<>();
  private final SortedSet<String> fleets = new TreeSet<>();

  private RmfReader(MapSource source) {
    this.source = source;
  }

  public static MapDefinition read(MapSource source, DocumentNode document) {
    List<RmfLevel> levels = RmfLevel.allIn(document);
    var reader = new RmfReader(source);
    levels.forEach(level -> level.lanes().forEach(lane -> reader.fleets.add(fleetOf(level, lane))));
    levels.forEach(reader::addLevel);
    MapDefinition definition = reader.graph.build(source, false);
    if (reader.fleets.size() > 1) {
      source.note(
          "an agent with no profile may use the lanes of all " + reader.fleets.size() + " graphs");
      definition.setProfiles(Definitions.profiles(reader.fleets));
    }
    return reader.areas.addTo(source, definition);
  }

  private static String fleetOf(RmfLevel level, DocumentNode lane) {
    return "graph-" + level.laneOption(lane, "graph_idx").text("0");
  }

  private void addLevel(RmfLevel level) {
    Map<Integer, Node> nodes = new HashMap<>();
    level.waypoints().forEach(index -> nodes.put(index, addWaypoint(level, index)));
    for (DocumentNode lane : level.lanes()) {
      addLane(
          level,
          lane,
          requireNonNull(nodes.get(level.end(lane, 0))),
          requireNonNull(nodes.get(level.end(lane, 1))));
    }
  }

  private Node addWaypoint(RmfLevel level, int index) {
    String name = level.nameOf(index);
    String id = name.isEmpty() ? level.name() + ":" + index : name;
    Coordinate at = level.position(index);
    var node = new Node(id, at.x, at.y, level.name());
    graph.add(source, level.line(index), node);
    addIfNamed(Use.GOAL, name, id);
    addIfNamed(Use.GOAL, level.option(index, "is_charger").flag(false) ? "chargers" : "", id);
    addIfNamed(Use.GOAL, level.option(index, "is_parking_spot").flag(false) ? "parking" : "", id);
    addIfNamed(Use.ZONE, level.option(index, "mutex").text(""), id);
    if (level.option(index, "is_passthrough_point").flag(false)) {
      source.ignore("marks on waypoints where a robot should not wait");
    }
    String lift = level.option(index, "lift").text("");
    addIfNamed(Use.ZONE, lift, id);
    Node previous = lift.isEmpty() ? null : lastStopOfLift.put(lift, node);
    if (previous != null) {
      boolean rides = !level.name().equals(previous.getFloor());
      if (rides) {
        source.note(
            "a lift costs " + Descriptions.plain(LIFT_METRES) + " from each level to the next");
      }
      graph.add(
          source,
          level.line(index),
          Edges.of(previous.getId(), id, rides ? LIFT_METRES : null, false, null));
    }
    return node;
  }

  private void addLane(RmfLevel level, DocumentNode lane, Node from, Node to) {
    Edge edge = Edges.of(from.getId(), to.getId(), null, !level.isTwoWay(lane), null);
    edge.setSpeed(GraphBuilder.speedLimit(source, level.laneOption(lane, "speed_limit").number(0)));
    edge.setExcept(fleets.stream().filter(fleet -> !fleet.equals(fleetOf(level, lane))).toList());
    graph.add(source, lane.line(), edge);
    String mutex = level.laneOption(lane, "mutex").text("");
    addIfNamed(Use.ZONE, mutex, from.getId());
    addIfNamed(Use.ZONE, mutex, to.getId());
    level.doorsOn(lane).forEach(door -> areas.addEdge(Use.NONE, door, edge));
    if (Stream.of("orientation", "orientation_constraint")
        .anyMatch(name -> !level.laneOption(lane, name).text("").isEmpty())) {
      source.ignore("rules on which way a robot faces in a lane");
    }
  }

  private void addIfNamed(Use use, String name, String node) {
    if (!name.isEmpty()) {
      areas.addNode(use, name, node);
    }
  }
}
