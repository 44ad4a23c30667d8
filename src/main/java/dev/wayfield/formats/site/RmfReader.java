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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.locationtech.jts.geom.Coordinate;

/**
 * Reads an Open-RMF navigation graph, or the lanes of a building as the traffic editor saves it.
 * Levels become floors, and the waypoints of a lift are joined.
 */
public final class RmfReader {
  /** A navigation graph gives no heights, so a ride to the next level costs as much as this far. */
  private static final double LIFT_METRES = 10;

  private static final String FORWARD_ONLY = "forward-only";

  /**
   * Robots that become a profile.
   *
   * @param graph empty if the file has only one
   */
  private record Fleet(String graph, boolean canReverse) {
    String name() {
      return canReverse ? graph : graph.isEmpty() ? FORWARD_ONLY : graph + ":" + FORWARD_ONLY;
    }

    boolean mayUse(String graphOfLane, boolean backwards) {
      return (graph.isEmpty() || graph.equals(graphOfLane)) && (canReverse || !backwards);
    }
  }

  private final MapSource source;
  private final GraphBuilder graph = new GraphBuilder();
  private final AreaCollector areas = new AreaCollector();
  private final Map<String, Node> lastStopOfLift = new HashMap<>();
  private final RmfBuilding building;
  private final List<Fleet> fleets = new ArrayList<>();

  private RmfReader(MapSource source, RmfBuilding building) {
    this.source = source;
    this.building = building;
  }

  public static MapDefinition read(MapSource source, DocumentNode document) {
    var reader = new RmfReader(source, new RmfBuilding(document));
    reader.findFleets();
    reader.building.levels().forEach(reader::addLevel);
    MapDefinition definition = reader.graph.build(source, false);
    definition.setProfiles(Definitions.profiles(reader.fleets.stream().map(Fleet::name).toList()));
    return reader.areas.addTo(source, definition);
  }

  private void findFleets() {
    SortedSet<String> graphs = new TreeSet<>();
    boolean reverses = false;
    for (RmfLevel level : building.levels()) {
      for (DocumentNode lane : level.lanes()) {
        graphs.add(graphOf(level, lane));
        reverses |=
            level.needsReversing(lane, true)
                || (level.isTwoWay(lane) && level.needsReversing(lane, false));
      }
    }
    if (graphs.size() > 1) {
      source.note("an agent with no profile may use the lanes of all " + graphs.size() + " graphs");
      graphs.forEach(each -> fleets.add(new Fleet(each, true)));
    }
    if (reverses) {
      source.note(
          "some lanes are driven backwards, so a robot that cannot needs a "
              + FORWARD_ONLY
              + " profile");
      (graphs.size() > 1 ? graphs : Set.of("")).forEach(each -> fleets.add(new Fleet(each, false)));
    }
  }

  private static String graphOf(RmfLevel level, DocumentNode lane) {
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
    Coordinate at = building.position(level, index);
    var node = new Node(id, at.x, at.y, level.name());
    graph.add(source, level.line(index), node);
    addIfNamed(Use.GOAL, name, id);
    addIfNamed(Use.GOAL, level.option(index, "is_charger").flag(false) ? "chargers" : "", id);
    addIfNamed(Use.GOAL, level.option(index, "is_parking_spot").flag(false) ? "parking" : "", id);
    addIfNamed(Use.ZONE, level.option(index, "mutex").text(""), id);
    if (level.option(index, "is_passthrough_point").flag(false)) {
      source.ignore("marks on waypoints where a robot should not wait");
    }
    String lift = building.liftAt(level, index);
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
    boolean backwards = level.needsReversing(lane, true);
    boolean isAlikeBothWays =
        level.isTwoWay(lane) && backwards == level.needsReversing(lane, false);
    addEdge(
        level, lane, Edges.of(from.getId(), to.getId(), null, !isAlikeBothWays, null), backwards);
    if (level.isTwoWay(lane) && !isAlikeBothWays) {
      addEdge(level, lane, Edges.of(to.getId(), from.getId(), null, true, null), !backwards);
    }
    String mutex = level.laneOption(lane, "mutex").text("");
    addIfNamed(Use.ZONE, mutex, from.getId());
    addIfNamed(Use.ZONE, mutex, to.getId());
  }

  private void addEdge(RmfLevel level, DocumentNode lane, Edge edge, boolean backwards) {
    edge.setSpeed(GraphBuilder.speedLimit(source, level.laneOption(lane, "speed_limit").number(0)));
    edge.setExcept(
        fleets.stream()
            .filter(fleet -> !fleet.mayUse(graphOf(level, lane), backwards))
            .map(Fleet::name)
            .toList());
    graph.add(source, lane.line(), edge);
    level.doorsOn(lane).forEach(door -> areas.addEdge(Use.NONE, door, edge));
  }

  private void addIfNamed(Use use, String name, String node) {
    if (!name.isEmpty()) {
      areas.addNode(use, name, node);
    }
  }
}
