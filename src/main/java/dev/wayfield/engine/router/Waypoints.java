package dev.wayfield.engine.router;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.hierarchy.HierarchyKey;
import dev.wayfield.engine.router.PlaceMatcher.Located;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.Headings;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.SnapSeeds;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.routing.path.LegEnd;
import dev.wayfield.routing.path.PathOptions;
import dev.wayfield.routing.path.PathShaper;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.RouteMeasure;
import dev.wayfield.routing.path.RouteTurns;
import dev.wayfield.routing.path.Waypoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The start, the vias and the goal of a request on its map as it is now, after snapping. Looking
 * them up takes no search.
 *
 * <p>It is done in two steps, because where a trip's agent stands on its route decides which vias
 * are left. The constructor finds the start, and {@link #resolve} the rest.
 */
public final class Waypoints {
  /** Allows for rounding in metres, where a request has no tolerance at all. */
  private static final double LEAST_GEOGRAPHIC_RADIUS = 1e-3;

  private final PlaceMatcher places;
  private final ValidatedRequest validated;
  private final RouteRequest request;
  private final Layout layout;
  private final PathShaper shaper;
  private final Network network;
  private final Place from;

  /** Null if all turns are free. */
  private final @Nullable RouteTurns turns;

  /** The goal or the chase's target as a place; null for any place of a named goal. */
  private final @Nullable Place to;

  /** Where the start, the vias from {@link #firstVia} on, and the goal lie, open or not. */
  private final List<List<Snap>> matches = new ArrayList<>(2);

  private final int firstVia;
  private final Located start;
  private final boolean startsInClosure;
  private final boolean startsOnPath;
  private final List<Waypoint> vias = new ArrayList<>();
  private final List<Located> locatedVias = new ArrayList<>();
  private @Nullable Located goal;
  private Approach approach;

  /** The first via or goal that is closed. */
  private @Nullable Refusal blockedGoal;

  private int viaPassed;
  private boolean snapped;
  private boolean ambiguous;
  private boolean touchesIsland;

  /**
   * Finds the start.
   *
   * @param onPath the point of its trip's path that the agent is taken to be at, if any
   * @param viaPassed how many vias are known to be passed already
   * @param target in a chase, where the target is; with a named goal, the one place of it to end at
   */
  public Waypoints(
      PlaceMatcher places,
      Place from,
      @Nullable Snap onPath,
      int viaPassed,
      @Nullable Place target) {
    this.places = places;
    this.validated = places.validated;
    this.request = places.request;
    this.layout = places.layout;
    this.shaper = places.shaper;
    this.network = places.network;
    this.from = from;
    this.to = target == null ? request.getTo() : target;
    this.firstVia = viaPassed;
    turns = RouteTurns.of(layout, places.profile, places.agent.turnCost());
    approach =
        turns == null ? Approach.UNKNOWN : Approach.UNKNOWN.facing(turns.costs().heading(from));
    matchPlaces(onPath);
    start = places.start("the start", from, matches.get(0));
    snapped = start.moved();
    startsOnPath = onPath != null && !snapped;
    ambiguous = starts().size() > 1;
    startsInClosure =
        !starts().isEmpty()
            && SnapSeeds.isClosedOnlyIn(network, this::withoutClosures, starts().get(0));
  }

  private void matchPlaces(@Nullable Snap onPath) {
    List<@Nullable Place> movable = new ArrayList<>(2);
    movable.add(onPath == null ? from : null);
    matches.add(onPath == null ? places.match(from) : List.of(places.matchTo(onPath, from)));
    for (int i = firstVia; i < request.getVia().size(); i++) {
      movable.add(request.getVia().get(i));
      matches.add(places.match(request.getVia().get(i)));
    }
    movable.add(to);
    if (to != null) {
      matches.add(request.getChase() == null ? places.match(to) : places.matchTarget(to));
    } else {
      matches.add(places.matchNamed(requireNonNull(request.getGoal())));
    }
    touchesIsland = places.avoidIslands(movable, matches);
  }

  /**
   * Looks up the vias that are left, and the goal. It counts a via that the agent stands at as
   * passed, even if it then refuses the request.
   *
   * @return the first status that rules out any route, if there is one
   */
  public Optional<Refusal> resolve(int viaAlreadyPassed) {
    viaPassed = viaAlreadyPassed;
    if (start.isOffMap()) {
      return Optional.ofNullable(start.refusal());
    }
    for (int i = viaAlreadyPassed; i < request.getVia().size(); i++) {
      Located via =
          note(
              places.destination(
                  "via", request.getVia().get(i), matches.get(1 + i - firstVia), starts()));
      if (via.isOffMap()) {
        return Optional.ofNullable(via.refusal());
      }
      if (vias.isEmpty() && blockedGoal == null && startsAt(via.waypoint())) {
        viaPassed++;
      } else {
        ambiguous |= via.waypoint().points().size() > 1;
        vias.add(via.waypoint());
        locatedVias.add(via);
      }
    }
    boolean mayBePartial = request.getPartial() && blockedGoal == null;
    goal = note(findGoal());
    if (goal.isOffMap()) {
      return Optional.ofNullable(goal.refusal());
    }
    ambiguous |= to != null && !goal.moved() && goal.waypoint().points().size() > 1;
    return Optional.ofNullable(start.refusal())
        .or(() -> mayBePartial ? Optional.empty() : Optional.ofNullable(blockedGoal));
  }

  private Located findGoal() {
    if (to == null) {
      return places.named(requireNonNull(request.getGoal()), starts());
    }
    List<Snap> matched = matches.get(matches.size() - 1);
    return request.getChase() == null
        ? places.destination("the goal", to, matched, starts())
        : places.target(to, matched, starts());
  }

  private Located note(Located place) {
    snapped |= place.moved();
    blockedGoal = blockedGoal == null ? place.refusal() : blockedGoal;
    return place;
  }

  private boolean startsAt(Waypoint via) {
    return starts().size() == 1 && start.refusal() == null && shaper.reaches(starts().get(0), via);
  }

  /** Null if all turns are free. */
  public @Nullable RouteTurns turns() {
    return turns;
  }

  /** How the agent came to the start. Unless it is told, it knows only the start's heading. */
  public Approach approach() {
    return approach;
  }

  public void setApproach(Approach approach) {
    this.approach = approach;
  }

  /**
   * The way that an agent must face where its route ends. A partial route has none, and an agent at
   * its goal has arrived.
   */
  double headingAt(Waypoint end) {
    return turns != null && end.equals(goal()) && !startsAtGoal()
        ? turns.costs().heading(request.getTo())
        : Headings.ANY;
  }

  /** Whether the agent is too large for a via or its goal, and stops near it. */
  boolean stopsShort() {
    return requireNonNull(goal).isApproached()
        || locatedVias.stream().anyMatch(Located::isApproached);
  }

  /** Only a search finds out that the nearest place to stop at is cut off, and then calls this. */
  void moveViaInto(int index, Predicate<Snap> reachable) {
    Waypoint via = places.within(reachable, locatedVias.get(index)).waypoint();
    ambiguous |= via.points().size() > 1;
    vias.set(index, via);
  }

  /** The same for the goal. */
  void moveGoalInto(Predicate<Snap> reachable) {
    goal = places.within(reachable, requireNonNull(goal));
  }

  /** How much of its route may be left when the agent has arrived. */
  public double arrivalLength() {
    return Math.max(0, request.getArriveWithin() - requireNonNull(goal).gap());
  }

  /**
   * False if a geographic trip's agent has reported a place far from both the end of its route and
   * its goal. Such a place can still be matched to that end.
   */
  public boolean mayHaveArrivedAt(Snap end) {
    if (!layout.isGeographic() || !request.getFollow()) {
      return true;
    }
    LocalPlane plane = layout.locations().planeAround(from);
    double distance = plane.distance(end.x(), end.y());
    if (to != null) {
      LocalPlane asked = layout.locations().planeAround(to);
      distance = Math.min(distance, plane.distance(asked.originX(), asked.originY()));
    }
    return !(distance > Math.max(validated.nearEnough(layout), LEAST_GEOGRAPHIC_RADIUS));
  }

  /** The map as this agent may travel it. */
  public Network network() {
    return network;
  }

  public PathShaper shaper() {
    return shaper;
  }

  /** Empty off the map, and several if the start snaps to equally near points. */
  public List<Snap> starts() {
    return start.waypoint().points();
  }

  /** Where the agent is, as answers give it. */
  public Place startPlace() {
    return starts().isEmpty() ? from : layout.place(starts().get(0));
  }

  public Waypoint goal() {
    return requireNonNull(goal).waypoint();
  }

  /** What a partial route leads toward. On a graph, the edge to stop short on may be far off. */
  List<Place> goalPlaces() {
    return requireNonNull(goal).isApproached() && !shaper.movesFreely()
        ? goal.tooTight()
        : goal().places();
  }

  /** The table that could serve the goal, if any. */
  public @Nullable TableKey tableKey() {
    return tableKey(goal());
  }

  public int viaPassed() {
    return viaPassed;
  }

  boolean isGoalOpen() {
    return blockedGoal == null;
  }

  /** True too if it is on an edge of which a closure has only one of its directions. */
  public boolean startsInClosure() {
    return startsInClosure;
  }

  /** Whether the start is the point of its trip's path that the position was taken for. */
  public boolean startsOnPath() {
    return startsOnPath;
  }

  /** Whether any of the places looked up so far was moved because it is not open. */
  public boolean isSnapped() {
    return snapped;
  }

  /** Whether a change of the map could move any of its places. */
  public boolean mayMove() {
    return snapped || touchesIsland;
  }

  /** Whether a place has several equally near points, of which only a search can choose. */
  public boolean isAmbiguous() {
    return ambiguous;
  }

  /** If so, a route that visits them is valid, and only a cheaper one can replace it. */
  public boolean areOpenAndUnambiguous() {
    return !startsInClosure() && !ambiguous && isGoalOpen();
  }

  /** Whether the agent has no via left, and stands at the goal. */
  public boolean startsAtGoal() {
    for (int i = 0; i < starts().size() && vias.isEmpty() && !startsInClosure(); i++) {
      if (shaper.reaches(starts().get(i), goal())) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether the rest of a route ends with a leg to each via that is left, and one to {@code end}.
   */
  public boolean areVisitedBy(Route route, Route.Position position, Waypoint end) {
    int firstLeg = route.legs().size() - vias.size() - 1;
    if (firstLeg < Math.max(position.leg(), route.hasExitLeg() ? 1 : 0)) {
      return false;
    }
    for (int i = 0; i < vias.size(); i++) {
      if (!shaper.reaches(route.legs().get(firstLeg + i).last(), vias.get(i))) {
        return false;
      }
    }
    return shaper.reaches(route.last(), end);
  }

  /** What the rest of a route costs this agent; infinite if it is closed beyond its exit leg. */
  public double remainingCost(Route route, Route.Position position) {
    double steps =
        isExiting(route, position)
            ? route.legs().get(0).cost(withoutClosures(), position.offset())
                + route.cost(new Route.Position(1, 0), network)
            : route.cost(position, network);
    return steps + turnCost(route, position);
  }

  /** The share of that which is for turns. */
  public double turnCost(Route route, Route.Position position) {
    if (turns == null) {
      return 0;
    }
    double heading = shaper.reaches(route.last(), goal()) ? headingAt(goal()) : Headings.ANY;
    return network.cost(turns.weight(route, position, approach, heading));
  }

  /** The rest of a route that has this {@link #remainingCost}, as answers give it. */
  public RouteMeasure measure(Route route, Route.Position position, double cost) {
    return RouteMeasure.of(route, position, cost, network, places.agent);
  }

  /** See {@link Layout#costUnit}. */
  public double costUnit() {
    return validated.costUnit(places.map);
  }

  /** What is left of a route's exit leg; 0 if the agent is in no closure. */
  public double exitCost(Route route, Route.Position position) {
    if (!isExiting(route, position)) {
      return 0;
    }
    var exit = new Route(route.legs().subList(0, 1), true, 0);
    return exit.cost(position, withoutClosures())
        + (turns == null ? 0 : network.cost(turns.weight(exit, position, approach, Headings.ANY)));
  }

  public ValidatedRequest validated() {
    return validated;
  }

  Network sharedNetwork() {
    return places.sharedNetwork();
  }

  Network withoutClosures() {
    return places.withoutClosures();
  }

  PathOptions pathOptions() {
    return new PathOptions(request.getSmooth(), places.agent.radius());
  }

  /** The vias that are left. */
  List<Waypoint> vias() {
    return vias;
  }

  /** A waypoint with several points has no table, unless it is a named goal. */
  @Nullable TableKey tableKey(Waypoint waypoint) {
    String name = goal != null && waypoint.equals(goal.waypoint()) ? sharedGoal(goal) : null;
    // What a request avoids cuts a mesh into other nodes than its tables have.
    if (!validated.usesTables()
        || (turns != null && !tablesKnowTurnsTo(waypoint))
        || (places.map.isCut() && request.getAvoid() != null)
        || (name == null && waypoint.points().size() != 1)) {
      return null;
    }
    if (name != null) {
      return places.tableKey(name);
    }
    Snap point = waypoint.points().get(0);
    return places.tableKey(
        turns == null ? TableKey.ofPoint(point) : TableKey.ofPoint(point, headingAt(waypoint)));
  }

  @Nullable HierarchyKey hierarchyKey() {
    return validated.hierarchyKey(places.map);
  }

  /** Those of a chase know no turns at all. */
  private boolean tablesKnowTurnsTo(Waypoint waypoint) {
    return request.getChase() == null
        && LegEnd.linksInto(waypoint, headingAt(waypoint), network).isEmpty();
  }

  /** For a named goal or a chase, the {@link TableKey#goal} that replaces that of its point. */
  private @Nullable String sharedGoal(Located found) {
    if (request.getGoal() != null) {
      return found.moved() || to != null ? null : TableKey.ofName(request.getGoal());
    }
    return request.getChase() != null && found.waypoint().points().size() == 1
        ? TableKey.ofChase(request.getChase())
        : null;
  }

  /** Why the goal is closed, if the request wants a partial route all the same. */
  Optional<Refusal> blockedGoal() {
    return Optional.ofNullable(blockedGoal);
  }

  /** Whether the agent is in a closure, and on its way out. */
  public boolean isExiting(Route route, Route.Position position) {
    return route.hasExitLeg()
        && position.leg() == 0
        && startsInClosure()
        // On an edge, it may be just the other direction that is still closed.
        && (starts().get(0).edge() == null
            || !Double.isFinite(route.legs().get(0).cost(network, position.offset())));
  }
}
