package dev.wayfield.map;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A map as it was defined: its nodes, and where they lie. It is immutable, so threads may share it.
 *
 * <p>Edits address <em>elements</em>. The nodes are the first elements, and on a graph its arcs
 * follow. Stored routes and edits hold these numbers, so a definition must always give the same
 * numbers.
 */
public abstract class Layout {
  public static final int OFF_MAP = -1;

  /** Distances that differ by less than this share are equal. */
  public static final double TIE = 1e-9;

  private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>();
  private NamedAreas namedAreas = NamedAreas.NONE;

  /**
   * This layout's one instance of an immutable structure derived from it, made on first use. The
   * factory may not ask this layout for another.
   */
  public final <T> T derived(Class<T> type, Function<Layout, T> factory) {
    return type.cast(derived.computeIfAbsent(type, unused -> factory.apply(this)));
  }

  /** The areas that its definition names. */
  public final NamedAreas namedAreas() {
    return namedAreas;
  }

  /** Takes in the areas of its definition, before the layout is shared. */
  public final void nameAreas(MapDefinition definition) {
    namedAreas = NamedAreas.of(definition, this);
  }

  /** "grid", "graph" or "mesh". */
  public abstract String kind();

  /** One more than the highest node. On a grid this includes a border of walls. */
  public abstract int nodeCount();

  public int elementCount() {
    return nodeCount();
  }

  /** The names of its floors, in the order of the definition. Most maps have none. */
  public List<String> floors() {
    return List.of();
  }

  public final boolean hasSeveralFloors() {
    return floors().size() > 1;
  }

  public @Nullable String floorOf(int node) {
    return null;
  }

  /** Whether no floor lies between two nodes. A distance on the plane means nothing otherwise. */
  public final boolean isSameFloor(int one, int other) {
    return !hasSeveralFloors() || Objects.equals(floorOf(one), floorOf(other));
  }

  /** The layout of the definition. That is this one, unless its nodes are pieces of a cut mesh. */
  public Layout uncut() {
    return this;
  }

  /** The node at the centre of one of another cut of the same map, or {@link #OFF_MAP}. */
  public final int sameNode(Layout other, int node) {
    return equals(other) ? node : locate(other.place(node));
  }

  public abstract LocationIndex locations();

  public abstract AreaSelector areas();

  /** The node at a place, or {@link #OFF_MAP}. It is the inverse of {@link #place(int)}. */
  public final int locate(Place place) {
    return locations().locate(place);
  }

  public final Snap centre(int node) {
    return new Snap(node, x(node), y(node));
  }

  /** How far a point of a node is from its centre. Only a mesh's nodes have several points. */
  public double distanceFromCentre(Snap point) {
    return 0;
  }

  /** Whether two points that lie on no edge are the same. */
  public boolean isSamePoint(Snap one, Snap other) {
    return one.node() == other.node();
  }

  /** The node as answers give it. */
  public abstract Place place(int node);

  public Place place(Snap snap) {
    return place(snap.node());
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

  /** The distance between two nodes on the plane of {@link #planeX}. */
  public final double straightLine(int from, int to) {
    double dx = planeX(from) - planeX(to);
    double dy = planeY(from) - planeY(to);
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** Whether its coordinates are longitudes and latitudes, and its lengths metres. */
  public boolean isGeographic() {
    return false;
  }

  public final LocalPlane planeAround(double x, double y) {
    return isGeographic() ? LocalPlane.geographic(x, y) : LocalPlane.flat(x, y);
  }

  /** False if {@link #stepLength} is only the least of several, since parallel edges differ. */
  public boolean hasOneLengthPerStep() {
    return true;
  }

  /** The length of a step between neighbours, which may differ from its cost. */
  public double stepLength(int from, int to) {
    return straightLine(from, to);
  }

  /** The weight of a cost that no factor applies to. It need not be whole. */
  public abstract double weightOf(double cost);

  /** The {@linkplain Headings heading} of the straight line from one node to another. */
  public double heading(int from, int to) {
    return Headings.of(x(to) - x(from), y(to) - y(from));
  }

  /** No two points of one node are farther apart than this. */
  public abstract double nodeSpan();

  /** Whether every step that is allowed is allowed backwards too. */
  public abstract boolean isTwoWay();

  /** The region that a node is in, numbered from 0. Nearby nodes share one, for coarse indexes. */
  public abstract int regionOf(int node);

  /**
   * The profile of an agent of this radius.
   *
   * @throws MapException if this map cannot route such an agent
   */
  public abstract Profile profile(double radius);

  /** The same for an agent that may have a declared profile. */
  public final Profile profile(AgentSpec agent) {
    int size = agent.radius() == 0 ? 0 : profile(agent.radius()).size();
    boolean isTimed = agent.fastest() && !takesTimeInProportionToCost(agent);
    int access = audiences().classOf(agent.profile());
    return isTimed
        ? new Profile(size, access, topSpeed(agent), agent.speed())
        : new Profile(size, access);
  }

  /**
   * How much of an agent's cost on its network makes one unit of the cost in its answers: its top
   * speed if that is in seconds, or else 1.
   */
  public final double costUnit(AgentSpec agent) {
    return agent.fastest() ? topSpeed(agent) : 1;
  }

  /**
   * The highest speed that an agent reaches on this map as it was defined, or {@link
   * Speeds#UNKNOWN}.
   */
  public double topSpeed(AgentSpec agent) {
    return agent.speed();
  }

  /**
   * Whether every step takes its cost over the agent's top speed. Then its cheapest routes are its
   * fastest.
   *
   * @throws MapException if any step has no known speed
   */
  protected boolean takesTimeInProportionToCost(AgentSpec agent) {
    checkHasSpeed(agent);
    return true;
  }

  protected static void checkHasSpeed(AgentSpec agent) {
    if (agent.speed() == Speeds.UNKNOWN) {
      throw new MapException("fastest needs a speed: name a profile that has one");
    }
  }

  /** The {@code only} and {@code except} lists of the definition. */
  public AudienceClasses audiences() {
    return AudienceClasses.NONE;
  }

  /** The nodes whose openness or arcs may depend on these elements, for one profile. Sorted. */
  public abstract int[] nodesAround(int[] elements, Profile profile);

  /** Whether any element has a {@link #scale} above 1. */
  public boolean isScaled() {
    return false;
  }

  /** A network multiplies an element's factor by this, since a larger cell takes a longer step. */
  public int scale(int element) {
    return 1;
  }

  /** A new set of the elements that are defined as walls. */
  public BitSet definedWalls() {
    return new BitSet();
  }

  /** Each element's defined factor, or null if all are one. Not to be changed. */
  public int @Nullable [] definedFactors() {
    return null;
  }
}
