package dev.wayfield.engine.router;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.Area;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.SnapSeeds;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.routing.connectivity.ConnectedComponents;
import dev.wayfield.routing.path.PathShaper;
import dev.wayfield.routing.path.Waypoint;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds where the places of one request lie on its map, and moves those that need it. */
public sealed class PlaceMatcher permits GraphPlaceMatcher, MeshPlaceMatcher {
  /**
   * Where a place is taken to be.
   *
   * @param waypoint has no point if the place is off the map
   * @param moved whether it was not open, so that a change of the map may move it elsewhere
   * @param tooTight the places that a large agent stops short of, if it does
   * @param gap how far short it stops
   * @param refusal why no route can start or end there, if none can
   */
  public record Located(
      Waypoint waypoint,
      boolean moved,
      List<Place> tooTight,
      double gap,
      @Nullable Refusal refusal) {
    Located(Waypoint waypoint, boolean moved, @Nullable Refusal refusal) {
      this(waypoint, moved, List.of(), 0, refusal);
    }

    boolean isApproached() {
      return !tooTight.isEmpty();
    }

    boolean isOffMap() {
      return refusal != null && refusal.status() == Status.OFF_MAP;
    }
  }

  final ValidatedRequest validated;
  final RouteRequest request;
  final LiveMap map;
  final Layout layout;
  final PathShaper shaper;
  final AgentSpec agent;
  final Profile profile;
  final Network network;

  PlaceMatcher(ValidatedRequest validated, LiveMap map) {
    this.validated = validated;
    this.request = validated.request();
    this.map = map;
    this.layout = map.layout();
    this.shaper = PathShaper.of(layout);
    this.agent = validated.agent(map);
    this.profile = layout.profile(agent);
    this.network = request.getAvoid() == null ? map.network(profile) : validated.network(map);
  }

  /** The request must meet its {@link Preconditions}. */
  public static PlaceMatcher of(ValidatedRequest validated, LiveMap map) {
    if (map.layout() instanceof MeshLayout) {
      return new MeshPlaceMatcher(validated, validated.cut(map));
    }
    return map.layout() instanceof GraphLayout
        ? new GraphPlaceMatcher(validated, map)
        : new PlaceMatcher(validated, map);
  }

  /** The map as this agent may travel it. */
  public Network network() {
    return network;
  }

  /** Whether no wall or closure lies between a place and a point of the map. */
  public boolean sees(Place place, Snap point) {
    return shaper.sees(network, place, point);
  }

  public boolean movesFreely() {
    return shaper.movesFreely();
  }

  /** Whether some of the agent's turns have a price, or are forbidden. */
  public boolean countsTurns() {
    return TurnCosts.of(layout, profile, agent.turnCost()) != null;
  }

  /** The points at which a place lies, open or not: none off the map, and several if they tie. */
  public List<Snap> match(Place place) {
    Snap point = layout.locations().snap(place, network::isOpen);
    return point == null ? List.of() : List.of(point);
  }

  /** Whether this agent may be at a point of a route, open or not, with a place's heading. */
  public boolean mayUse(Snap point, Place place) {
    return true;
  }

  /** Of a point of a route on a graph. On other maps, nothing {@link #sees} such a point. */
  public final boolean isClosedForGood(Snap point) {
    return !movesFreely()
        && !SnapSeeds.isOpen(network, point)
        && !SnapSeeds.isOpen(withoutClosures(), point);
  }

  /** A point of a route, as a place that was taken to be there would be matched to it. */
  public Snap matchTo(Snap point, Place place) {
    return point;
  }

  /** The same as {@link #match}, for a place that may be approached from any direction. */
  List<Snap> matchTarget(Place place) {
    return match(place);
  }

  /** The nodes of a named goal, where {@link #avoidIslands} needs them. */
  final List<Snap> matchNamed(String goal) {
    return layout.isGeographic()
        ? Arrays.stream(requireNonNull(map.goal(goal))).mapToObj(layout::centre).toList()
        : List.of();
  }

  /**
   * Replaces matches between which the map has no route, if other points nearby have one.
   *
   * @param places the start, the vias and the goal; null for one whose match is fixed
   * @return whether any lay on an island, so that a link may change where it is matched
   */
  boolean avoidIslands(List<@Nullable Place> places, List<List<Snap>> matches) {
    return false;
  }

  /**
   * Whether {@link #avoidIslands} may move these matches, or those of a place to route them with.
   */
  boolean isOnIsland(List<Snap> matched) {
    return false;
  }

  /** Where a route to the mainland starts, for a place on an island that does not lead there. */
  Optional<Snap> mainlandFor(Place place, List<Snap> matched) {
    return Optional.empty();
  }

  /** An agent inside a closure stays where it is, to be led out. */
  Located start(String what, Place place, List<Snap> matched) {
    List<Snap> open = openOf(matched, network);
    if (!open.isEmpty()) {
      return at(open, false);
    }
    List<Snap> enclosed = openOf(matched, withoutClosures());
    if (!enclosed.isEmpty()) {
      return at(enclosed.subList(0, 1), false);
    }
    List<Snap> nearest = snap(List.of(place), true);
    return nearest.isEmpty()
        ? refuse(Status.BLOCKED_START, what, place, matched)
        : at(nearest, true);
  }

  /** Where the route to a via is meant to lead. */
  public Located via(Place place) {
    return destination("via", place, match(place), List.of());
  }

  /** A via or a goal, for an agent that comes from one of the {@code starts}. */
  Located destination(String what, Place place, List<Snap> matched, List<Snap> starts) {
    List<Snap> open = openOf(matched, network);
    boolean tooTight = !matched.isEmpty() && isTooTight(matched.get(0));
    if (!open.isEmpty() && !tooTight) {
      return at(open, false);
    }
    List<Place> near =
        !tooTight ? List.of() : List.of(movesFreely() ? place : layout.place(matched.get(0)));
    return replace(List.of(place), open.isEmpty(), near, starts)
        .orElseGet(
            () ->
                open.isEmpty()
                    ? refuse(Status.BLOCKED_GOAL, what, place, matched)
                    : at(open, false));
  }

  /** The same for the target of a chase. */
  Located target(Place place, List<Snap> matched, List<Snap> starts) {
    return destination("the target", place, matched, starts);
  }

  /** The same for a named goal. */
  Located named(String name, List<Snap> starts) {
    ResolvedEdit edit = requireNonNull(map.named().get(name));
    Area area = requireNonNull(edit.edit().getArea());
    var goal = new Waypoint(layout, edit.elements(), shaper.goalPoints(area));
    boolean isOpen = goal.isOpen(network);
    if (isOpen && !isTooTight(goal)) {
      return new Located(goal, false, null);
    }
    List<Place> tooTight = pointsOf(goal).filter(this::isTooTight).map(layout::place).toList();
    var refusal = new Refusal(Status.BLOCKED_GOAL, "no place of the goal '" + name + "' is open");
    return replace(request.getSnap() > 0 ? goal.places() : List.of(), !isOpen, tooTight, starts)
        .orElse(new Located(goal, false, isOpen ? null : refusal));
  }

  /** A node of a graph can be open, and still be too tight to get to. */
  private boolean isTooTight(Waypoint goal) {
    return !movesFreely()
        && request.getArriveWithin() > 0
        && pointsOf(goal).allMatch(point -> !network.isOpen(point.node()) || isTooLargeFor(point));
  }

  /** The points of a named goal that a large agent may stop short of. */
  Stream<Snap> pointsOf(Waypoint goal) {
    return Arrays.stream(goal.nodes()).mapToObj(layout::centre);
  }

  /**
   * Tries {@code snap}, and then to come within {@code arriveWithin} of a place that is too tight.
   */
  private Optional<Located> replace(
      List<Place> places, boolean closed, List<Place> tooTight, List<Snap> starts) {
    List<Snap> nearest = closed ? snap(places, false) : List.of();
    if (nearest.isEmpty()) {
      return shortOf(tooTight, starts);
    }
    // On a graph, the nearest open node can itself be too tight to get to.
    boolean fits = !nearest.stream().allMatch(this::isTooTight);
    return shortOf(fits ? List.of() : nearest.stream().map(layout::place).toList(), starts)
        .or(() -> Optional.of(at(nearest, true)));
  }

  private Optional<Located> shortOf(List<Place> tooTight, List<Snap> starts) {
    return tooTight.isEmpty()
        ? Optional.empty()
        : stoppingShort(tooTight, approachFrom(starts, tooTight));
  }

  /** A place that the agent stops short of, at the nearest points that it can get to. */
  Located within(Predicate<Snap> reachable, Located located) {
    List<Place> tooTight = located.tooTight();
    return tooTight.isEmpty()
        ? located
        : stoppingShort(tooTight, approach(tooTight, reachable)).orElse(located);
  }

  private Optional<Located> stoppingShort(List<Place> tooTight, List<Snap> nearest) {
    if (nearest.isEmpty()) {
      return Optional.empty();
    }
    Snap end = nearest.get(0);
    double gap =
        tooTight.stream()
            .filter(place -> sees(place, end))
            .mapToDouble(place -> layout.locations().planeAround(place).distance(end.x(), end.y()))
            .min()
            .orElseThrow();
    return Optional.of(new Located(Waypoint.at(layout, nearest), true, tooTight, gap, null));
  }

  /** Whether only the agent's size keeps it from a point, and it may stop short of one. */
  final boolean isTooTight(Snap point) {
    return request.getArriveWithin() > 0 && isTooLargeFor(point);
  }

  boolean isTooLargeFor(Snap point) {
    return !network.isOpen(point.node()) && !network.isWall(point.node());
  }

  /** Guesses with no search which points the agent can get to. */
  List<Snap> approachFrom(List<Snap> starts, List<Place> places) {
    if (!starts.isEmpty() && network.isOpen(starts.get(0).node())) {
      ConnectedComponents components = ConnectedComponents.of(sharedNetwork());
      List<Snap> joined =
          approach(
              places,
              point ->
                  starts.stream()
                      .anyMatch(start -> components.areJoined(start.node(), point.node())));
      if (!joined.isEmpty()) {
        return joined;
      }
    }
    return approach(places, point -> true);
  }

  /** The nearest accepted points that are open, in sight and within {@code arriveWithin}. */
  List<Snap> approach(List<Place> places, Predicate<Snap> accept) {
    return nearestInSight(places, request.getArriveWithin(), accept);
  }

  /** The open points nearest to some places, as far as {@code snap} allows. */
  List<Snap> snap(List<Place> places, boolean inSight) {
    if (request.getSnap() == 0) {
      return List.of();
    }
    return inSight
        ? nearestInSight(places, request.getSnap(), point -> true)
        : NearestPoints.find(layout, places, request.getSnap(), network::isOpen);
  }

  private List<Snap> nearestInSight(List<Place> places, double within, Predicate<Snap> accept) {
    return NearestPoints.findFor(
        layout,
        places,
        within,
        place ->
            node -> {
              if (!network.isOpen(node)) {
                return false;
              }
              Snap point = layout.locations().snapToNode(node, place);
              return accept.test(point) && sees(place, point);
            });
  }

  final TableKey tableKey(String goal) {
    return TableKey.of(validated.map(), goal, map, profile, agent);
  }

  /** The map for agents of this size, with nothing avoided. Other requests share it. */
  final Network sharedNetwork() {
    return map.network(profile);
  }

  /** The map as an agent inside a closure may travel it. */
  final Network withoutClosures() {
    return map.withoutClosures(profile);
  }

  private static List<Snap> openOf(List<Snap> points, Network network) {
    if (points.size() == 1) {
      return SnapSeeds.isOpen(network, points.get(0)) ? points : List.of();
    }
    return points.stream().filter(point -> SnapSeeds.isOpen(network, point)).toList();
  }

  private Located at(List<Snap> points, boolean moved) {
    return new Located(Waypoint.at(layout, points), moved, null);
  }

  private Located refuse(Status ifClosed, String what, Place place, List<Snap> matched) {
    String subject = what + ", " + Shapes.describe(place) + ", is ";
    Refusal refusal =
        matched.isEmpty()
            ? new Refusal(Status.OFF_MAP, subject + whyOffMap(place))
            : new Refusal(ifClosed, subject + whyClosed(matched.get(0)));
    List<Snap> points = matched.subList(0, Math.min(1, matched.size()));
    return new Located(Waypoint.at(layout, points), request.getSnap() > 0, refusal);
  }

  String whyOffMap(Place place) {
    return "not on the map";
  }

  String whyClosed(Snap point) {
    if (map.isWall(point.node())) {
      return "in a wall";
    }
    if (map.isClosed(point.node())) {
      return "closed by an overlay";
    }
    return sharedNetwork().isOpen(point.node())
        ? "in the way of what the request avoids"
        : "too near a wall or closure for the agent's radius";
  }
}
