package dev.wayfield.engine.router;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.Area;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.path.PathShaper;
import dev.wayfield.routing.path.Route;
import dev.wayfield.routing.path.Waypoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The start, the vias and the goal of a request on its map as it is now, after snapping. Looking
 * them up takes no search.
 *
 * <p>It is done in two steps, because where a trip's agent stands on its route decides which vias
 * are left. The constructor looks up the start, and {@link #resolve} the rest.
 */
public final class Waypoints {
  private final ValidatedRequest validated;
  private final RouteRequest request;
  private final LiveMap map;
  private final Layout layout;
  private final PathShaper shaper;
  private final Network network;
  private final Place from;
  private final List<Waypoint> vias = new ArrayList<>();
  private List<Snap> starts = List.of();
  private @Nullable Waypoint goal;

  /** For a named goal or a chase, the {@link TableKey#goal} that replaces that of its node. */
  private @Nullable String tableGoal;

  private @Nullable Refusal blockedStart;

  /** The first via or goal that is closed. */
  private @Nullable Refusal blockedGoal;

  private int viaPassed;
  private boolean snapped;
  private boolean ambiguous;

  /** The request must meet its {@link Preconditions}. */
  public Waypoints(ValidatedRequest validated, LiveMap map, Place from) {
    this.validated = validated;
    this.request = validated.request();
    this.map = map;
    this.layout = map.layout();
    this.shaper = PathShaper.of(layout);
    this.network = validated.network(map);
    this.from = from;
    findStarts();
  }

  /**
   * Looks up the vias that are left, and the goal. It counts a via that the agent stands at as
   * passed, even if it then refuses the request.
   *
   * @param target in a chase, where the target is
   * @return the first status that rules out any route, if there is one
   */
  public Optional<Refusal> resolve(int viaAlreadyPassed, @Nullable Place target) {
    viaPassed = viaAlreadyPassed;
    if (starts.isEmpty()) {
      return offMap("the start", from);
    }
    for (int i = viaAlreadyPassed; i < request.getVia().size(); i++) {
      Place place = request.getVia().get(i);
      Waypoint via = waypointAt("via", place);
      if (via == null) {
        return offMap("via", place);
      }
      if (vias.isEmpty() && blockedGoal == null && startsAt(via)) {
        viaPassed++;
      } else {
        ambiguous |= via.nodes().length > 1;
        vias.add(via);
      }
    }
    boolean mayBePartial = request.getPartial() && blockedGoal == null;
    return findGoal(target)
        .or(() -> Optional.ofNullable(blockedStart))
        .or(() -> mayBePartial ? Optional.empty() : Optional.ofNullable(blockedGoal));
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
    return starts;
  }

  /** Where the agent is, as answers give it. */
  public Place startPlace() {
    return starts.isEmpty() ? from : layout.place(starts.get(0));
  }

  public Waypoint goal() {
    return requireNonNull(goal);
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

  public boolean startsInClosure() {
    return !network.isOpen(starts.get(0).node());
  }

  /** Whether {@code snap} was applied to any of the places looked up so far. */
  public boolean isSnapped() {
    return snapped;
  }

  /** Whether the start or a via snapped to several points, of which only a search can choose. */
  public boolean isAmbiguous() {
    return ambiguous;
  }

  /** If so, a route that visits them is valid, and only a cheaper one can replace it. */
  public boolean areOpenAndUnambiguous() {
    return !startsInClosure() && !ambiguous && isGoalOpen();
  }

  /** Whether the agent has no via left, and stands at the goal. */
  public boolean startsAtGoal() {
    for (int i = 0; i < starts.size() && vias.isEmpty() && !startsInClosure(); i++) {
      if (shaper.reaches(starts.get(i), goal())) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether the rest of a route has one leg to each via that is left, and then ends at {@code end}.
   */
  public boolean areVisitedBy(Route route, Route.Position position, Waypoint end) {
    int firstLeg = route.legs().size() - vias.size() - 1;
    if (firstLeg != Math.max(position.leg(), route.hasExitLeg() ? 1 : 0)) {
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
    return isExiting(route, position)
        ? exitCost(route, position) + route.cost(new Route.Position(1, 0), network)
        : route.cost(position, network);
  }

  /** What is left of a route's exit leg; 0 if the agent is in no closure. */
  public double exitCost(Route route, Route.Position position) {
    return isExiting(route, position)
        ? route.legs().get(0).cost(withoutClosures(), position.offset())
        : 0;
  }

  public ValidatedRequest validated() {
    return validated;
  }

  /** The map for agents of this size, with nothing avoided. Other requests share it. */
  Network sharedNetwork() {
    return map.network(validated.profile(map));
  }

  /** The map as an agent inside a closure may travel it. */
  Network withoutClosures() {
    return map.withoutClosures(validated.profile(map));
  }

  /** The vias that are left. */
  List<Waypoint> vias() {
    return vias;
  }

  /** A waypoint with several points has no table, unless it is a named goal. */
  @Nullable TableKey tableKey(Waypoint waypoint) {
    String name = waypoint.equals(goal) ? tableGoal : null;
    if (!validated.usesTables() || (name == null && waypoint.points().size() != 1)) {
      return null;
    }
    return new TableKey(
        validated.map(),
        name == null ? TableKey.ofNode(waypoint.nodes()[0]) : name,
        validated.profile(map));
  }

  /** Why the goal is closed, if the request wants a partial route all the same. */
  Optional<Refusal> blockedGoal() {
    return Optional.ofNullable(blockedGoal);
  }

  private boolean isExiting(Route route, Route.Position position) {
    return route.hasExitLeg() && position.leg() == 0 && startsInClosure();
  }

  private void findStarts() {
    Snap point = layout.locations().snap(from, network::isOpen);
    if (point != null && (network.isOpen(point.node()) || withoutClosures().isOpen(point.node()))) {
      starts = List.of(point);
      return;
    }
    starts = snap(List.of(from));
    ambiguous = starts.size() > 1;
    if (starts.isEmpty() && point != null) {
      starts = List.of(point);
      blockedStart = new Refusal(Status.BLOCKED_START, whyClosed("the start", from, point));
    }
  }

  /** Refuses only a goal that is off the map. */
  private Optional<Refusal> findGoal(@Nullable Place target) {
    if (request.getGoal() != null) {
      goal = namedGoal(request.getGoal());
      return Optional.empty();
    }
    String chased = request.getChase();
    String what = chased == null ? "the goal" : "the target";
    Place place = requireNonNull(chased == null ? request.getTo() : target);
    goal = waypointAt(what, place);
    if (goal == null) {
      return offMap(what, place);
    }
    if (chased != null && goal.nodes().length == 1) {
      tableGoal = TableKey.ofChase(chased);
    }
    return Optional.empty();
  }

  private Waypoint namedGoal(String name) {
    ResolvedEdit edit = requireNonNull(map.named().get(name));
    Area area = requireNonNull(edit.edit().getArea());
    var named = new Waypoint(layout, edit.elements(), shaper.goalPoints(area));
    if (!named.isOpen(network)) {
      List<Snap> nearest = request.getSnap() > 0 ? snap(named.places()) : List.of();
      if (!nearest.isEmpty()) {
        return Waypoint.at(layout, nearest);
      }
      blockGoal("no place of the goal '" + name + "' is open");
    }
    tableGoal = TableKey.ofName(name);
    return named;
  }

  /** Null if the place is off the map, and does not snap onto it. */
  private @Nullable Waypoint waypointAt(String what, Place place) {
    Snap point = layout.locations().snap(place, network::isOpen);
    if (point != null && network.isOpen(point.node())) {
      return Waypoint.at(layout, List.of(point));
    }
    List<Snap> nearest = snap(List.of(place));
    if (!nearest.isEmpty()) {
      return Waypoint.at(layout, nearest);
    }
    if (point == null) {
      return null;
    }
    blockGoal(whyClosed(what, place, point));
    return Waypoint.at(layout, List.of(point));
  }

  private boolean startsAt(Waypoint via) {
    double within = request.getFollow() ? request.getArriveWithin() : 0;
    return starts.size() == 1 && blockedStart == null && shaper.passes(starts.get(0), via, within);
  }

  private List<Snap> snap(List<Place> places) {
    if (request.getSnap() == 0) {
      return List.of();
    }
    snapped = true;
    return NearestPoints.find(layout, places, request.getSnap(), network::isOpen);
  }

  private void blockGoal(String message) {
    if (blockedGoal == null) {
      blockedGoal = new Refusal(Status.BLOCKED_GOAL, message);
    }
  }

  private String whyClosed(String what, Place place, Snap point) {
    String state;
    if (map.isWall(point.node())) {
      state = "in a wall";
    } else if (map.isClosed(point.node())) {
      state = "closed by an overlay";
    } else if (sharedNetwork().isOpen(point.node())) {
      state = "in the way of what the request avoids";
    } else {
      state = "too near a wall or closure for the agent's radius";
    }
    return what + ", " + Shapes.describe(place) + ", is " + state;
  }

  private static Optional<Refusal> offMap(String what, Place place) {
    String message = what + ", " + Shapes.describe(place) + ", is not on the map";
    return Optional.of(new Refusal(Status.OFF_MAP, message));
  }
}
