package dev.wayfield.formats.source;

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
public final class Definitions {
  private Definitions() {}

  public static MapDefinition grid(List<String> rows, List<Double> factors, @Nullable Frame frame) {
    return new MapDefinition(new Grid(rows, Moves.OCTILE, factors, frame), null, null, null);
  }

  public static MapDefinition of(Graph graph) {
    return new MapDefinition(null, graph, null, null);
  }

  public static MapDefinition of(Mesh mesh) {
    return new MapDefinition(null, null, mesh, null);
  }

  public static MapDefinition of(Walkable walkable) {
    return new MapDefinition(null, null, null, walkable);
  }
}
