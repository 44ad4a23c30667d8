package dev.wayfield.formats;

import dev.wayfield.events.Frame;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Mesh;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Walkable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Wraps each kind of map as a definition. */
final class Definitions {
  private Definitions() {}

  static MapDefinition grid(List<String> rows, List<Double> factors, @Nullable Frame frame) {
    return new MapDefinition(new Grid(rows, Moves.OCTILE, factors, frame), null, null, null);
  }

  static MapDefinition of(Graph graph) {
    return new MapDefinition(null, graph, null, null);
  }

  static MapDefinition of(Mesh mesh) {
    return new MapDefinition(null, null, mesh, null);
  }

  static MapDefinition of(Walkable walkable) {
    return new MapDefinition(null, null, null, walkable);
  }
}
