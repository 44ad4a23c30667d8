package dev.wayfield.map.edit;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import java.util.Objects;
import java.util.stream.Stream;

/** Turns a definition into the layout of its kind of map. */
public final class Layouts {
  private Layouts() {}

  /**
   * Checks a definition and lays it out.
   *
   * @throws MapException if it is malformed or too large
   */
  public static Layout of(MapDefinition definition) {
    Layout layout = ground(definition);
    layout.nameAreas(definition);
    return layout;
  }

  private static Layout ground(MapDefinition definition) {
    var kinds =
        Stream.of(
            definition.getGrid(),
            definition.getGraph(),
            definition.getMesh(),
            definition.getWalkable(),
            definition.getFloors().isEmpty() ? null : definition.getFloors());
    if (kinds.filter(Objects::nonNull).count() != 1) {
      throw new MapException(
          "a definition needs exactly one of grid, floors, graph, mesh and walkable");
    }
    if (definition.getGrid() != null) {
      return new GridLayout(definition.getGrid());
    }
    if (!definition.getFloors().isEmpty()) {
      return new GridLayout(definition.getFloors());
    }
    if (definition.getGraph() != null) {
      return GraphLayout.of(definition.getGraph());
    }
    return new MeshLayout(
        definition.getMesh() != null
            ? NavMesh.of(definition.getMesh())
            : NavMesh.of(Objects.requireNonNull(definition.getWalkable())));
  }
}
