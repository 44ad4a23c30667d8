package dev.wayfield.map;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edge;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.NamedArea;
import dev.wayfield.events.Op;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The areas that a map's definition names, and its edges that have an id. It is immutable. */
public final class NamedAreas {
  public static final NamedAreas NONE = new NamedAreas(Map.of(), Map.of(), List.of());

  private final Map<String, Area> areas;
  private final Map<String, List<EdgeRef>> edges;
  private final List<Edit> edits;

  private NamedAreas(Map<String, Area> areas, Map<String, List<EdgeRef>> edges, List<Edit> edits) {
    this.areas = areas;
    this.edges = edges;
    this.edits = edits;
  }

  /**
   * Checks the areas of a definition against its layout.
   *
   * @throws MapException if one is malformed or off the map
   */
  public static NamedAreas of(MapDefinition definition, Layout layout) {
    Map<String, Area> areas = new HashMap<>();
    List<Edit> edits = new ArrayList<>();
    for (NamedArea named : definition.getAreas()) {
      try {
        check(named, layout);
      } catch (MapException e) {
        throw new MapException("the area '" + named.getName() + "': " + e.getMessage());
      }
      Area area = Area.newBuilder(named.getArea()).setName(named.getName()).build();
      if (areas.put(named.getName(), area) != null) {
        throw new MapException("two areas have the name '" + named.getName() + "'");
      }
      if (named.getGoal() || named.getClosed() || named.getCapacity() > 0) {
        edits.add(
            Edit.newBuilder()
                .setOp(named.getGoal() ? Op.GOAL : named.getClosed() ? Op.BLOCK : Op.ZONE)
                .setName(named.getName())
                .setArea(reference(named.getName()))
                .setCapacity(named.getCapacity())
                .build());
      }
    }
    return new NamedAreas(areas, edgesById(definition.getGraph()), List.copyOf(edits));
  }

  /** An area that is only a name. */
  public static Area reference(String name) {
    return new Area(List.of(), null, List.of(), List.of(), null, name);
  }

  public Collection<Area> areas() {
    return Collections.unmodifiableCollection(areas.values());
  }

  public Set<String> edgeIds() {
    return Collections.unmodifiableSet(edges.keySet());
  }

  public boolean isEmpty() {
    return areas.isEmpty() && edges.isEmpty();
  }

  /** The edits that lay the definition's own goals, closures and zones. */
  public List<Edit> edits() {
    return edits;
  }

  /**
   * Fills in the ground of an area that has a name. The result keeps the name, so that an overlay
   * follows its area when the map is replaced.
   *
   * @param strict whether an unknown name is refused, or else dropped
   */
  public Area resolve(Area area, boolean strict) {
    String name = area.getName();
    if (name == null) {
      return area;
    }
    if (strict && !area.equals(reference(name))) {
      throw new MapException("an area with a name takes no other field");
    }
    Area known = areas.get(name);
    if (known != null) {
      return known;
    }
    List<EdgeRef> directions = edges.get(name);
    if (directions != null) {
      return new Area(List.of(), null, List.of(), directions, null, name);
    }
    if (strict) {
      throw new MapException("the map has no area or edge '" + name + "'");
    }
    return Area.newBuilder(area).setName(null).build();
  }

  private static void check(NamedArea named, Layout layout) {
    Area area = named.getArea();
    boolean zone = named.getCapacity() != 0;
    if (named.getName().isEmpty()) {
      throw new MapException("a name cannot be empty");
    }
    if (area.getName() != null) {
      throw new MapException("it cannot name another area");
    }
    if (named.getCapacity() < 0) {
      throw new MapException("the capacity cannot be negative");
    }
    if (Stream.of(named.getGoal(), named.getClosed(), zone).filter(given -> given).count() > 1) {
      throw new MapException("give at most one of goal, closed and capacity");
    }
    if ((named.getGoal() || zone) && !area.getEdges().isEmpty()) {
      throw new MapException("a goal or a zone is made of nodes, not edges");
    }
    layout.areas().select(area, Op.BLOCK, true);
    layout.areas().checkNear(area);
  }

  private static Map<String, List<EdgeRef>> edgesById(@Nullable Graph graph) {
    Map<String, List<EdgeRef>> byId = new HashMap<>();
    for (Edge edge : graph == null ? List.<Edge>of() : graph.getEdges()) {
      if (edge.getId() != null) {
        List<EdgeRef> directions = byId.computeIfAbsent(edge.getId(), id -> new ArrayList<>(2));
        directions.add(new EdgeRef(edge.getFrom(), edge.getTo(), edge.getId()));
        if (!edge.getOneWay()) {
          directions.add(new EdgeRef(edge.getTo(), edge.getFrom(), edge.getId()));
        }
      }
    }
    return byId;
  }
}
