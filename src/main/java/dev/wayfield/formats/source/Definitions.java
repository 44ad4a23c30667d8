package dev.wayfield.formats.source;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edge;
import dev.wayfield.events.Frame;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Mesh;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Node;
import dev.wayfield.events.Walkable;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Wraps each kind of map as a definition. */
public final class Definitions {
  private Definitions() {}

  public static MapDefinition grid(List<String> rows, List<Double> factors, @Nullable Frame frame) {
    return MapDefinition.newBuilder().setGrid(new Grid(rows, Moves.OCTILE, factors, frame)).build();
  }

  public static MapDefinition graph(List<Node> nodes, List<Edge> edges, boolean geographic) {
    return of(new Graph(nodes, edges, geographic, List.of(), null));
  }

  public static MapDefinition of(Graph graph) {
    return MapDefinition.newBuilder().setGraph(graph).build();
  }

  public static MapDefinition of(Mesh mesh) {
    return MapDefinition.newBuilder().setMesh(mesh).build();
  }

  public static MapDefinition of(Walkable walkable) {
    return MapDefinition.newBuilder().setWalkable(walkable).build();
  }

  /** Profiles that have only a name. */
  public static List<AgentProfile> profiles(Collection<String> names) {
    return names.stream().map(name -> AgentProfile.newBuilder().setName(name).build()).toList();
  }
}
