package dev.wayfield.formats.source;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edge;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.NamedArea;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Collects the named parts of a map file. Parts of one name and use make one area. */
public final class AreaCollector {
  /** What the map lays on an area. A zone has room for one member of a fleet. */
  public enum Use {
    GOAL,
    ZONE,
    CLOSURE,
    NONE
  }

  private record Key(Use use, String name) {}

  private final Map<Key, Area> areas = new LinkedHashMap<>();

  /** The area so far, to be added to. */
  public Area area(Use use, String name) {
    return areas.computeIfAbsent(
        new Key(use, name),
        unused ->
            Area.newBuilder().setPlaces(new ArrayList<>()).setEdges(new ArrayList<>()).build());
  }

  public void addNode(Use use, String name, String node) {
    area(use, name).getPlaces().add(Places.node(node));
  }

  /** Adds the directions of an edge, and of those parallel to it unless it has an id. */
  public void addEdge(Use use, String name, Edge edge) {
    List<EdgeRef> edges = area(use, name).getEdges();
    edges.add(new EdgeRef(edge.getFrom(), edge.getTo(), edge.getId()));
    if (!edge.getOneWay()) {
      edges.add(new EdgeRef(edge.getTo(), edge.getFrom(), edge.getId()));
    }
  }

  /** Adds a polygon. An area holds only one, so a further one gets a name of its own. */
  public void addPolygon(MapSource source, Use use, String name, List<Place> corners) {
    area(use, unique(source, name, each -> !areas.containsKey(new Key(use, each))))
        .setPolygon(corners);
  }

  /** Gives the definition its areas, and returns it. */
  public MapDefinition addTo(MapSource source, MapDefinition definition) {
    Set<String> taken = new HashSet<>();
    List<NamedArea> named = new ArrayList<>();
    for (Key key : areas.keySet().stream().sorted(Comparator.comparing(Key::use)).toList()) {
      source.checkDecoded(MapFormatException.NO_LINE, key.name);
      Area area = area(key.use, key.name);
      area.setPlaces(area.getPlaces().stream().distinct().toList());
      area.setEdges(area.getEdges().stream().distinct().toList());
      named.add(
          new NamedArea(
              unique(source, key.name, taken::add),
              area,
              key.use == Use.GOAL,
              key.use == Use.CLOSURE,
              key.use == Use.ZONE ? 1 : 0));
    }
    definition.setAreas(named);
    return definition;
  }

  private static String unique(MapSource source, String name, Predicate<String> isFree) {
    String free = name;
    for (int number = 2; !isFree.test(free); number++) {
      free = name + " (" + number + ")";
      source.note(
          "several areas have the name " + MapSource.quote(name) + ", so they are numbered");
    }
    return free;
  }
}
