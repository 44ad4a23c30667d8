package dev.wayfield.map;

import dev.wayfield.events.Area;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Polygon;

/**
 * A map as it was defined: its nodes, and where they lie. It is immutable, so threads may share it.
 *
 * <p>Edits address <em>elements</em>. The nodes are the first elements, and on a graph its arcs
 * follow. Stored routes and edits hold these numbers, so a definition must always give the same.
 */
public abstract class Layout {
  public static final int OFF_MAP = -1;

  /** Distances that differ by less than this share are equal. */
  static final double TIE = 1e-9;

  private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>();

  /**
   * Checks a definition and lays it out.
   *
   * @throws MapException if it is malformed or too large
   */
  public static Layout of(MapDefinition definition) {
    var kinds =
        Stream.of(
            definition.getGrid(),
            definition.getGraph(),
            definition.getMesh(),
            definition.getWalkable());
    if (kinds.filter(Objects::nonNull).count() != 1) {
      throw new MapException("a definition needs exactly one of grid, graph, mesh and walkable");
    }
    if (definition.getGrid() != null) {
      return new GridLayout(definition.getGrid());
    }
    if (definition.getGraph() != null) {
      return GraphLayout.of(definition.getGraph());
    }
    return new MeshLayout(
        definition.getMesh() != null
            ? NavMesh.of(definition.getMesh())
            : NavMesh.of(Objects.requireNonNull(definition.getWalkable())));
  }

  /**
   * This layout's one instance of an immutable structure derived from it, made on first use. The
   * maker may not ask this layout for another.
   */
  public final <T> T derived(Class<T> type, Function<Layout, T> maker) {
    return type.cast(derived.computeIfAbsent(type, unused -> maker.apply(this)));
  }

  /** "grid", "graph" or "mesh". */
  public abstract String kind();

  /** One more than the highest node. On a grid this includes a border of walls. */
  public abstract int nodeCount();

  public int elementCount() {
    return nodeCount();
  }

  /** The node at a place, or {@link #OFF_MAP}. */
  public abstract int locate(Place place);

  /** Where a place lies, or null off the map. Of several nodes that hold it, an open one wins. */
  public @Nullable Spot spot(Place place, IntPredicate isOpen) {
    int node = locate(place);
    return node == OFF_MAP ? null : centre(node);
  }

  /** A place's spot in each node that holds it. Only on a mesh's borders are there several. */
  public List<Spot> spots(Place place) {
    int node = locate(place);
    return node == OFF_MAP ? List.of() : List.of(centre(node));
  }

  /** The spot of {@code node} that is nearest to {@code place}. */
  public Spot spotNear(int node, Place place) {
    return centre(node);
  }

  public final Spot centre(int node) {
    return new Spot(node, x(node), y(node));
  }

  /** The node as answers give it. */
  public abstract Place place(int node);

  public Place place(Spot spot) {
    return place(spot.node());
  }

  /** The x of {@link #place(int)}, or NaN. */
  public abstract double x(int node);

  public abstract double y(int node);

  /**
   * The node's x on a plane in the map's unit of length. No two nodes are farther apart there than
   * they really are. Nodes with no coordinates lie at the origin.
   */
  public double planeX(int node) {
    return x(node);
  }

  public double planeY(int node) {
    return y(node);
  }

  /** The distance between two nodes on that plane. */
  public final double straightLine(int from, int to) {
    double dx = planeX(from) - planeX(to);
    double dy = planeY(from) - planeY(to);
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** The length of a step between neighbours, whatever it costs. */
  public double stepLength(int from, int to) {
    return straightLine(from, to);
  }

  /** No two points of one node are farther apart than this. */
  public abstract double nodeSpan();

  /** Whether every step that is allowed is allowed backwards too. */
  public abstract boolean isTwoWay();

  /** A number from 0 that nearby nodes share, for coarse indexes. */
  public abstract int regionOf(int node);

  /**
   * Names the class of agents that fit the same places as one of this radius; 0 fits everywhere.
   *
   * @throws MapException if this map cannot route such an agent
   */
  public abstract int profile(double radius);

  /** The nodes whose openness or arcs may depend on these elements, for one profile. Sorted. */
  public abstract int[] nodesAround(int[] elements, int profile);

  /** The accepted nodes nearest to a place, if they are {@code within} that distance of it. */
  public Nearest nearest(Place place, double within, IntPredicate accept) {
    var nearest = new Nearest(within);
    double reach = firstReach();
    for (boolean sawAll = false; !sawAll; reach *= 2) {
      double radius = Math.min(reach, within) * (1 + TIE);
      sawAll =
          forEachNear(
              place,
              radius,
              node -> {
                if (accept.test(node)) {
                  nearest.offer(node, distance(place, node));
                }
              });
      sawAll |= reach >= Math.min(within, nearest.distance());
    }
    return nearest;
  }

  /** The distance from a place with coordinates to the nearest spot of a node. */
  protected abstract double distance(Place place, int node);

  /** A positive radius that usually holds a few nodes. */
  protected abstract double firstReach();

  /** Visits at least the nodes within {@code radius}, and says whether that was all there are. */
  protected abstract boolean forEachNear(Place place, double radius, IntConsumer visitor);

  /**
   * The elements that an edit of this area acts on, sorted.
   *
   * @param strict whether a place or edge that is not on the map is refused, or passed over
   */
  public final int[] select(Area area, Op op, boolean strict) {
    var taken = new IntArrayList();
    for (Place place : area.getPlaces()) {
      Shapes.check(place);
      int node = locate(place);
      if (node != OFF_MAP) {
        taken.add(node);
        if (op == Op.GOAL) {
          spots(place).forEach(spot -> taken.add(spot.node()));
        }
      } else if (strict) {
        throw new MapException(Shapes.describe(place) + " is not on the map");
      }
    }
    for (EdgeRef edge : area.getEdges()) {
      if (!takeEdges(edge, taken::add) && strict) {
        throw new MapException(
            "the map has no edge from '" + edge.getFrom() + "' to '" + edge.getTo() + "'");
      }
    }
    if (area.getBox() != null) {
      takeBox(Shapes.envelope(area.getBox()), taken::add);
    }
    if (!area.getPolygon().isEmpty()) {
      takePolygon(Shapes.polygon(area.getPolygon()), taken::add);
    }
    return IntSets.sortedDistinct(actedOn(taken, op));
  }

  protected abstract void takeBox(Envelope box, IntConsumer elements);

  protected abstract void takePolygon(Polygon polygon, IntConsumer elements);

  /** Gives the arcs of these edges, and says whether there were any. */
  protected boolean takeEdges(EdgeRef edge, IntConsumer elements) {
    return false;
  }

  /** The elements that {@code op} changes when an area takes these. */
  protected IntArrayList actedOn(IntArrayList taken, Op op) {
    return taken;
  }

  /** A new set of the elements that are defined as walls. */
  BitSet definedWalls() {
    return new BitSet();
  }

  /** Each element's defined factor, or null if all are one. Not to be changed. */
  int @Nullable [] definedFactors() {
    return null;
  }

  /** The network over these closed elements, kept up to date by {@link Network#update}. */
  abstract Network network(Surface surface, int profile);

  /** A network that costs nothing to make, for a search or two. */
  abstract Network view(Surface surface, BitSet closed, int profile);
}
