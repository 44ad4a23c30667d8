package dev.wayfield.map.graph;

import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Node;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.ArcLayout;
import dev.wayfield.map.ArcWeights;
import dev.wayfield.map.AreaSelector;
import dev.wayfield.map.Audience;
import dev.wayfield.map.AudienceClasses;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.ElementFactors;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.LocationIndex;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import dev.wayfield.map.Speeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/** Named nodes joined by edges. Arc {@code a} is element {@code nodeCount() + a}. */
public final class GraphLayout extends ArcLayout {
  private static final int MAX_SIZE = 10_000_000;
  private static final double GEOGRAPHIC_SNAP_METRES = 1000;

  private final NodeIds ids;
  private final GraphPoints points;
  private final GraphFloors floors;
  private final GraphEdges edges;
  private final TurnSequences turns;
  private final double[] distinctWidths;
  private final CostWeights costs;
  private final LocationIndex locations;
  private final AreaSelector areas;
  private final EdgeMatcher matcher;
  private final Map<Integer, UsableEdges> usableByAccess = new ConcurrentHashMap<>();

  public static GraphLayout of(Graph graph) {
    int nodeCount = graph.getNodes().size();
    if (nodeCount == 0) {
      throw new MapException("the graph has no nodes");
    }
    if (Math.max(nodeCount, graph.getEdges().size()) > MAX_SIZE) {
      throw new MapException("the graph is over the limit of " + MAX_SIZE + " nodes or edges");
    }
    var ids = new NodeIds(graph.getNodes());
    var points = new GraphPoints(graph.getNodes(), graph.getGeographic());
    var floors = new GraphFloors(graph.getNodes());
    var edges = new GraphEdges(graph, ids, points, floors);
    return new GraphLayout(graph, ids, points, floors, edges);
  }

  private GraphLayout(
      Graph graph, NodeIds ids, GraphPoints points, GraphFloors floors, GraphEdges edges) {
    super(edges.adjacency);
    this.ids = ids;
    this.points = points;
    this.floors = floors;
    this.edges = edges;
    turns = new TurnSequences(graph.getTurns(), ids, edges);
    distinctWidths = edges.widths.values().filter(Double::isFinite).sorted().distinct().toArray();
    costs = new CostWeights(this, edges, turns.totalCost());
    locations = new GraphLocationIndex(this, points);
    areas = new GraphAreaSelector(this);
    matcher = new EdgeMatcher(this, points, edges.meanLength);
  }

  /** The length of a line through some nodes of a geographic graph. */
  public static double metresAlong(List<Node> nodes) {
    var line = new GraphPoints(nodes, true);
    return IntStream.range(1, nodes.size()).mapToDouble(i -> line.distance(i - 1, i)).sum();
  }

  /** The node with this id, or {@link #OFF_MAP}. */
  int node(String id) {
    return ids.node(id);
  }

  /** An arc's tail, or the node itself. */
  int startOf(int element) {
    return element < nodeCount() ? element : arcs().tail(element - nodeCount());
  }

  /** An arc's head, or the node itself. */
  int endOf(int element) {
    return element < nodeCount() ? element : arcs().head(element - nodeCount());
  }

  public IntStream arcsBetween(int from, int to) {
    Adjacency.Index leaving = arcs().leaving();
    return IntStream.range(leaving.firstSlot(from), leaving.firstSlot(from + 1))
        .filter(slot -> leaving.farEnd(slot) == to)
        .map(leaving::arc);
  }

  /** None if the graph lacks that edge. */
  public int[] arcsOf(EdgeRef edge) {
    int from = node(edge.getFrom());
    if (from == OFF_MAP) {
      return IntArrays.EMPTY_ARRAY;
    }
    // A feed lists very many edges, so this takes no stream.
    int to = node(edge.getTo());
    var found = new IntArrayList(1);
    Adjacency.Index leaving = arcs().leaving();
    for (int slot = leaving.firstSlot(from); slot < leaving.firstSlot(from + 1); slot++) {
      if (leaving.farEnd(slot) == to
          && (edge.getId() == null || edge.getId().equals(edges.id(leaving.arc(slot))))) {
        found.add(leaving.arc(slot));
      }
    }
    return found.toIntArray();
  }

  /** Names an arc, and as few of those parallel to it as their ids allow. */
  public EdgeRef edgeOf(int arc) {
    int from = arcs().tail(arc);
    int to = arcs().head(arc);
    boolean needsId = arcs().anyArc(from, to, other -> !edges.id(other).equals(edges.id(arc)));
    return new EdgeRef(ids.of(from), ids.of(to), needsId ? edges.id(arc) : null);
  }

  public String id(int node) {
    return ids.of(node);
  }

  @Override
  public boolean isGeographic() {
    return points.isGeographic();
  }

  /** How far a place may be from what it is matched to, if its request gives no {@code snap}. */
  public double defaultSnap() {
    return isGeographic() ? GEOGRAPHIC_SNAP_METRES : edges.meanLength;
  }

  public TurnSequences turns() {
    return turns;
  }

  /** Who turns round only at junctions and dead ends; null for nobody. */
  public @Nullable Audience uTurnsAtJunctions() {
    return edges.access.uTurnsAtJunctions;
  }

  /** The edges for the agents of one {@linkplain Profile#access access}, whatever their size. */
  public UsableEdges usableEdges(int access) {
    return usableByAccess.computeIfAbsent(
        access, unused -> new UsableEdges(arcs(), edges.access, access));
  }

  public boolean isDestinationOnly(int arc) {
    return edges.access.destinationOnly.get(arc);
  }

  /** Whether some agent's way on from a node depends on how it came there. */
  public boolean hasTurnRules() {
    return turns.stateCount() > nodeCount()
        || uTurnsAtJunctions() != null
        || !edges.access.destinationOnly.isEmpty();
  }

  /** Whether every node has coordinates. */
  public boolean isPlaced() {
    return points.areAllPlaced();
  }

  @Override
  public double heading(int from, int to) {
    return points.heading(from, to);
  }

  /** The {@link #planeX} and {@link #planeY} of any point. */
  public Coordinate toPlane(double x, double y) {
    return new Coordinate(points.toPlaneX(x, y), points.toPlaneY(x, y));
  }

  public EdgeMatcher matcher() {
    return matcher;
  }

  /** The point at a {@linkplain EdgePoint#round rounded} fraction of the way between neighbours. */
  public Snap pointBetween(int from, int to, double fraction) {
    if (fraction == 0 || fraction == 1) {
      return centre(fraction == 0 ? from : to);
    }
    return new Snap(
        new EdgePoint(from, to, fraction, false),
        points.xBetween(from, to, fraction),
        points.yBetween(from, to, fraction));
  }

  /**
   * The {@linkplain EdgePoint#round rounded} fraction of the way between neighbours that is nearest
   * to a plane's origin. It is the very point that an {@link EdgeMatcher} gives, in either
   * direction.
   */
  public double fractionNearest(LocalPlane plane, int from, int to) {
    return from > to
        ? 1 - fractionNearest(plane, to, from)
        : EdgePoint.round(plane.project(x(from), y(from), x(to), y(to)).fraction());
  }

  /** An arc's own cost, before any factor. */
  public double definedCost(int arc) {
    return (double) edges.cost(arc) / GraphEdges.UNITS_PER_COST;
  }

  /** Whom an arc's edge is for. */
  public Audience audience(int arc) {
    return edges.access.audience(arc);
  }

  /** Whether an agent of this profile, or of none, may use any edge from one node to another. */
  public boolean joins(int from, int to, @Nullable String profile) {
    return arcs().anyArc(from, to, arc -> audience(arc).includes(profile));
  }

  /** An arc's length, as a whole weight that {@link #lengthOf} turns into the map's unit. */
  public double lengthUnits(int arc) {
    return edges.length(arc);
  }

  public static double lengthOf(double units) {
    return units / GraphEdges.UNITS_PER_LENGTH;
  }

  /** Infinite if the arc's edge states none. */
  public double speedLimit(int arc) {
    return edges.speeds.limit(arc);
  }

  /** The speed that overlays give an arc, or else its own. */
  public double speedLimit(int arc, ElementFactors overlays) {
    double overlaid = overlays.overlaidSpeed(nodeCount() + arc);
    return Double.isFinite(overlaid) ? overlaid : speedLimit(arc);
  }

  /** The highest limit that any edge states, or {@link Speeds#UNKNOWN}. */
  public double highestSpeedLimit() {
    return edges.speeds.range(Profile.FULL_ACCESS).highestStated();
  }

  @Override
  public double topSpeed(AgentSpec agent) {
    return edges.speeds.anyIsStated()
        ? speedLimitsFor(agent).topSpeed(agent.speed())
        : agent.speed();
  }

  /** Never, since an edit can give any edge a speed. */
  @Override
  protected boolean takesTimeInProportionToCost(AgentSpec agent) {
    EdgeSpeeds.Range limits = speedLimitsFor(agent);
    if (limits.highestStated() == Speeds.UNKNOWN) {
      checkHasSpeed(agent);
    } else if (agent.speed() == Speeds.UNKNOWN && limits.hasUnlimitedArc()) {
      throw new MapException(
          "fastest needs a speed, and the edge from '%s' to '%s' has none: give it one, or name a profile that has one"
              .formatted(
                  id(arcs().tail(limits.unlimitedArc())), id(arcs().head(limits.unlimitedArc()))));
    }
    return false;
  }

  private EdgeSpeeds.Range speedLimitsFor(AgentSpec agent) {
    return edges.speeds.range(audiences().classOf(agent.profile()));
  }

  @Override
  public ArcWeights weights(Profile profile) {
    return profile.topSpeed() == 0
        ? costs
        : new TravelTimes(this, edges, profile.topSpeed(), profile.ownSpeed());
  }

  public CostWeights costs() {
    return costs;
  }

  public TravelTimes travelTimes(AgentSpec agent) {
    return new TravelTimes(this, edges, topSpeed(agent), agent.speed());
  }

  /** For agents that have no speed of their own. */
  public TravelTimes travelTimes(double topSpeed) {
    return new TravelTimes(this, edges, topSpeed, Speeds.UNKNOWN);
  }

  /** Infinite if the arc's edge states none. */
  public double width(int arc) {
    return edges.widths.get(arc);
  }

  @Override
  public int elementCount() {
    return nodeCount() + arcs().arcCount();
  }

  @Override
  public LocationIndex locations() {
    return locations;
  }

  @Override
  public AreaSelector areas() {
    return areas;
  }

  @Override
  public Place place(int node) {
    Place place =
        points.isPlaced(node)
            ? Places.of(x(node), y(node), null, ids.of(node))
            : Places.node(ids.of(node));
    place.setFloor(floorOf(node));
    return place;
  }

  @Override
  public List<String> floors() {
    return floors.names();
  }

  @Override
  public @Nullable String floorOf(int node) {
    return floors.of(node);
  }

  /** Whether a place that names this floor, or none, can mean this node. */
  public boolean isOn(int node, @Nullable String floor) {
    return Objects.equals(floor, floorOf(node)) || (floor == null && !hasSeveralFloors());
  }

  @Override
  public Place place(Snap snap) {
    if (snap.edge() == null) {
      return place(snap.node());
    }
    Place place = Places.at(snap.x(), snap.y());
    place.setFloor(floorOf(snap.node()));
    return place;
  }

  @Override
  public double x(int node) {
    return points.x(node);
  }

  @Override
  public double y(int node) {
    return points.y(node);
  }

  @Override
  public double planeX(int node) {
    return points.planeX(node);
  }

  @Override
  public double planeY(int node) {
    return points.planeY(node);
  }

  /** With no coordinates, or between floors, an edge's own cost stands in for its length. */
  @Override
  public double stepLength(int from, int to) {
    if (!edges.anyStatesLength
        && points.isPlaced(from)
        && points.isPlaced(to)
        && isSameFloor(from, to)) {
      return points.distance(from, to);
    }
    return lengthOf(
        arcsBetween(from, to).mapToDouble(edges::length).min().orElse(Double.POSITIVE_INFINITY));
  }

  @Override
  public boolean hasOneLengthPerStep() {
    return isPlaced() && !hasSeveralFloors() && !edges.anyStatesLength;
  }

  @Override
  public double nodeSpan() {
    return 0;
  }

  /** Never: an edit can close one direction of any edge. */
  @Override
  public boolean isTwoWay() {
    return false;
  }

  @Override
  public String kind() {
    return "graph";
  }

  /** Its size is the number of distinct edge widths that are too narrow. */
  @Override
  public Profile profile(double radius) {
    int found = Arrays.binarySearch(distinctWidths, 2 * radius + 0.0);
    return new Profile(found >= 0 ? found : -found - 1);
  }

  @Override
  public AudienceClasses audiences() {
    return edges.access.classes;
  }

  @Override
  public boolean isPassable(int arc, BitSet closed, Profile profile) {
    return !closed.get(nodeCount() + arc)
        && edges.access.allows(arc, profile.access())
        && (profile.size() == 0 || edges.widths.get(arc) > distinctWidths[profile.size() - 1]);
  }

  @Override
  public long weight(int arc, ElementFactors factors) {
    return costs.weight(arc, factors);
  }

  @Override
  public long leastWeight(int arc) {
    return costs.leastWeight(arc);
  }

  @Override
  public double cost(long weight) {
    return costs.cost(weight);
  }

  @Override
  public double weightOf(double cost) {
    return costs.weightOf(cost);
  }

  @Override
  public double leastWeightPerLength() {
    return costs.leastWeightPerLength();
  }
}
