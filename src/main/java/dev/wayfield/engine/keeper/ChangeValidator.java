package dev.wayfield.engine.keeper;

import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Floor;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Mesh;
import dev.wayfield.events.NamedArea;
import dev.wayfield.events.Op;
import dev.wayfield.events.Walkable;
import dev.wayfield.map.MapException;
import dev.wayfield.map.grid.GridLayout;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Checks the limits that depend on the change alone, before any work is spent on it. */
final class ChangeValidator {
  /** Room for the id of an expiry, which holds a name. */
  static final int MAX_ID_LENGTH = 2 * Limits.MAX_NAME_LENGTH;

  private ChangeValidator() {}

  /** Checks a record's names. A map that exists keeps its name, however low the limit is now. */
  static void checkHeading(MapChange record, boolean mapExists, Limits limits) {
    String id = record.getId();
    if (record.getMap().isEmpty()) {
      throw new MapException("the change names no map");
    }
    if (!mapExists) {
      limits.check(Limit.NAME_LENGTH, record.getMap().length(), "the map's name has %s characters");
    }
    if (id != null && id.length() > MAX_ID_LENGTH) {
      throw new MapException("the change's id is longer than " + MAX_ID_LENGTH + " characters");
    }
  }

  static void check(MapChange change, Limits limits) {
    limits.check(Limit.EDITS, change.getEdits().size(), "the change has %s edits");
    for (Edit edit : change.getEdits()) {
      String name = edit.getName();
      if (name != null) {
        // An overlay that was named under a higher limit must still be able to expire.
        (edit.getOp() == Op.LIFT ? Limits.HIGHEST : limits)
            .check(
                Limit.NAME_LENGTH,
                name.length(),
                "the name of an overlay or goal has %s characters");
      }
    }
    check(change.getProfiles(), limits);
    if (change.getDefine() != null) {
      check(change.getDefine(), limits);
    }
  }

  private static void check(List<AgentProfile> profiles, Limits limits) {
    limits.check(Limit.PROFILES, profiles.size(), "the change declares %s profiles");
    for (AgentProfile profile : profiles) {
      limits.check(
          Limit.NAME_LENGTH, profile.getName().length(), "a profile's name has %s characters");
    }
  }

  private static void check(MapDefinition definition, Limits limits) {
    check(definition.getProfiles(), limits);
    checkAreas(definition.getAreas(), limits);
    Grid grid = definition.getGrid();
    if (grid != null && !grid.getRows().isEmpty()) {
      long cells = (long) grid.getRows().size() * grid.getRows().get(0).length();
      limits.check(Limit.GRID_CELLS, cells, "the grid has %s cells");
    }
    List<Floor> floors = definition.getFloors();
    if (!floors.isEmpty()) {
      long cells = GridLayout.cellCount(floors.stream().map(Floor::getGrid).toList());
      limits.check(Limit.GRID_CELLS, cells, "as wide as the widest, the floors have %s cells");
      floors.forEach(floor -> checkFloorName(floor.getName(), limits));
    }
    Graph graph = definition.getGraph();
    if (graph != null) {
      limits.check(Limit.GRAPH_NODES, graph.getNodes().size(), "the graph has %s nodes");
      limits.check(Limit.GRAPH_EDGES, graph.getEdges().size(), "the graph has %s edges");
      long turnNodes = graph.getTurns().stream().mapToLong(turn -> turn.getNodes().size()).sum();
      limits.check(Limit.GRAPH_EDGES, turnNodes, "the graph's turns list %s nodes");
      int longestId =
          graph.getNodes().stream().mapToInt(node -> node.getId().length()).max().orElse(0);
      limits.check(Limit.NAME_LENGTH, longestId, "a node's id has %s characters");
      int longestEdgeId =
          graph.getEdges().stream()
              .mapToInt(edge -> StringUtils.length(edge.getId()))
              .max()
              .orElse(0);
      limits.check(Limit.NAME_LENGTH, longestEdgeId, "an edge's id has %s characters");
      graph.getNodes().forEach(node -> checkFloorName(node.getFloor(), limits));
    }
    Mesh mesh = definition.getMesh();
    if (mesh != null) {
      limits.check(Limit.MESH_POLYGONS, mesh.getPolygons().size(), "the mesh has %s polygons");
    }
    Walkable walkable = definition.getWalkable();
    if (walkable != null) {
      long corners =
          walkable.getOutline().size() + walkable.getHoles().stream().mapToLong(List::size).sum();
      limits.check(Limit.WALKABLE_CORNERS, corners, "the walkable area has %s corners");
    }
  }

  private static void checkAreas(List<NamedArea> areas, Limits limits) {
    limits.check(Limit.OVERLAYS, areas.size(), "the map names %s areas");
    for (NamedArea area : areas) {
      limits.check(Limit.NAME_LENGTH, area.getName().length(), "an area's name has %s characters");
    }
  }

  private static void checkFloorName(@Nullable String name, Limits limits) {
    limits.check(Limit.NAME_LENGTH, StringUtils.length(name), "a floor's name has %s characters");
  }
}
