package dev.wayfield.planner.routing;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Area;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.map.CheckedEdit;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.Nearest;
import dev.wayfield.map.Network;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.MeshLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Where a request starts, stops and ends on its map as it is now, after snapping. Making one takes
 * no search. First comes the start, then {@link #resolve}, since how far a trip has come decides
 * which of its via places still count.
 */
public final class Ends {
  private final Wish wish;
  private final RouteRequest request;
  private final LiveMap live;
  private final Layout layout;
  private final Network network;
  private final Place from;
  private final List<Stop> stops = new ArrayList<>();
  private List<Spot> starts = List.of();
  private @Nullable Refusal blockedStart;
  private @Nullable Refusal blockedGoal;
  private int viaPassed;
  private boolean snapped;
  private boolean tied;

  public Ends(Wish wish, LiveMap live, Place from) {
    this.wish = wish;
    this.request = wish.request();
    this.live = live;
    this.layout = live.layout();
    this.network = wish.network(live);
    this.from = from;
    findStarts();
  }

  /**
   * Finds the stops that are left.
   *
   * @param target in a chase, where the target is
   * @throws Refusal with the first status that rules out any route
   */
  public void resolve(int viaAlreadyPassed, @Nullable Place target) {
    if (starts.isEmpty()) {
      throw offMap("the start", from);
    }
    List<Place> vias = request.getVia();
    for (viaPassed = viaAlreadyPassed; viaPassed + stops.size() < vias.size(); ) {
      Stop via = stopAt("via", vias.get(viaPassed + stops.size()));
      if (stops.isEmpty() && blockedGoal == null && isAtVia(via)) {
        viaPassed++;
      } else {
        tied |= via.nodes().length > 1;
        stops.add(via);
      }
    }
    boolean viaBlocked = blockedGoal != null;
    stops.add(findGoal(target));
    if (blockedStart != null) {
      throw blockedStart;
    }
    if (blockedGoal != null && (viaBlocked || !request.getPartial())) {
      throw blockedGoal;
    }
  }

  Wish wish() {
    return wish;
  }

  LiveMap live() {
    return live;
  }

  /** The map as this agent may travel it. */
  public Network network() {
    return network;
  }

  /** The map as it is to an agent that is being led out of a closure. */
  Network withoutClosures() {
    return live.withoutClosures(wish.profile(live));
  }

  /** Empty off the map, and several if the start snaps to equally near places. */
  public List<Spot> starts() {
    return starts;
  }

  /** The via places that are left, then the goal. */
  List<Stop> stops() {
    return stops;
  }

  Stop goal() {
    return stops.get(stops.size() - 1);
  }

  /** The table that could serve the goal. */
  public @Nullable TableKey tableKey() {
    return tableKey(goal());
  }

  @Nullable TableKey tableKey(Stop stop) {
    String goal = stop.tableGoal();
    return goal == null || !wish.usesTables()
        ? null
        : new TableKey(wish.map(), goal, wish.profile(live));
  }

  /** Why the goal cannot be entered, if a partial route is wanted all the same. */
  @Nullable Refusal blockedGoal() {
    return blockedGoal;
  }

  public boolean isGoalOpen() {
    return blockedGoal == null;
  }

  public int viaPassed() {
    return viaPassed;
  }

  /** Whether the agent stands inside a closure. */
  public boolean isCaught() {
    return !network.isOpen(starts.get(0).node());
  }

  public boolean isSnapped() {
    return snapped;
  }

  /** Whether the start or a via snapped to several places, so that routes must decide. */
  public boolean isTied() {
    return tied;
  }

  /** Whether nothing is left to do but stand here. */
  public boolean startsAtGoal() {
    for (int i = 0; i < starts.size() && stops.size() == 1 && !isCaught(); i++) {
      if (goal().holds(starts.get(i))) {
        return true;
      }
    }
    return false;
  }

  private void findStarts() {
    Spot spot = layout.locations().snap(from, network::isOpen);
    if (spot != null && (network.isOpen(spot.node()) || withoutClosures().isOpen(spot.node()))) {
      starts = List.of(spot);
      return;
    }
    starts = snap(List.of(from));
    tied = starts.size() > 1;
    if (starts.isEmpty() && spot != null) {
      starts = List.of(spot);
      blockedStart = new Refusal(Status.BLOCKED_START, whyClosed("the start", from, spot));
    }
  }

  private Stop findGoal(@Nullable Place target) {
    if (request.getGoal() != null) {
      return namedGoal(request.getGoal());
    }
    if (request.getChase() == null) {
      return stopAt("the goal", requireNonNull(request.getTo()));
    }
    Stop at = stopAt("the target", requireNonNull(target));
    return at.nodes().length > 1
        ? at
        : new Stop(layout, at.nodes(), at.spots(), TableKey.ofChase(request.getChase()));
  }

  private Stop namedGoal(String name) {
    CheckedEdit edit = requireNonNull(live.named().get(name));
    Area area = requireNonNull(edit.edit().getArea());
    List<Spot> spots =
        layout instanceof MeshLayout
            ? area.getPlaces().stream()
                .flatMap(place -> layout.locations().snapAll(place).stream())
                .toList()
            : List.of();
    var goal = new Stop(layout, edit.elements(), spots, TableKey.ofName(name));
    if (goal.isOpen(network)) {
      return goal;
    }
    List<Spot> moved = request.getSnap() > 0 ? snap(goal.places()) : List.of();
    if (moved.isEmpty()) {
      block("no place of the goal '" + name + "' is open");
      return goal;
    }
    return Stop.at(layout, moved);
  }

  private Stop stopAt(String what, Place place) {
    Spot spot = layout.locations().snap(place, network::isOpen);
    if (spot != null && network.isOpen(spot.node())) {
      return Stop.at(layout, List.of(spot));
    }
    List<Spot> moved = snap(List.of(place));
    if (!moved.isEmpty()) {
      return Stop.at(layout, moved);
    }
    if (spot == null) {
      throw offMap(what, place);
    }
    block(whyClosed(what, place, spot));
    return Stop.at(layout, List.of(spot));
  }

  /** No agent stops on the very point of a mesh, so there it may be as near as at its goal. */
  private boolean isAtVia(Stop via) {
    if (starts.size() > 1 || blockedStart != null) {
      return false;
    }
    Spot start = starts.get(0);
    return via.holds(start)
        || (layout instanceof MeshLayout
            && request.getFollow()
            && Stop.distance(via.spots().get(0), start) < request.getArriveWithin());
  }

  private List<Spot> snap(List<Place> places) {
    if (request.getSnap() == 0) {
      return List.of();
    }
    snapped = true;
    return nearest(places, request.getSnap(), network::isOpen);
  }

  /** The accepted spots that tie for being nearest to any of some places. */
  List<Spot> nearest(List<Place> places, double within, IntPredicate accept) {
    Nearest nearest = null;
    for (Place place : places) {
      if (nearest == null) {
        nearest = layout.locations().nearest(place, within, accept);
      } else {
        nearest.merge(
            layout.locations().nearest(place, Math.min(within, nearest.distance()), accept));
      }
    }
    return nearest == null
        ? List.of()
        : Arrays.stream(nearest.nodes()).mapToObj(node -> spotNearest(node, places)).toList();
  }

  private Spot spotNearest(int node, List<Place> places) {
    Comparator<Place> byDistance =
        Comparator.comparingDouble(
            place ->
                Stop.distance(
                    layout.locations().snapToNode(node, place),
                    new Spot(node, Shapes.x(place), Shapes.y(place))));
    return layout.locations().snapToNode(node, places.stream().min(byDistance).orElseThrow());
  }

  private void block(String reason) {
    if (blockedGoal == null) {
      blockedGoal = new Refusal(Status.BLOCKED_GOAL, reason);
    }
  }

  private String whyClosed(String what, Place place, Spot spot) {
    String state;
    if (live.isWall(spot.node())) {
      state = "in a wall";
    } else if (live.isClosed(spot.node())) {
      state = "closed by an overlay";
    } else if (live.network(wish.profile(live)).isOpen(spot.node())) {
      state = "in the way of what the request avoids";
    } else {
      state = "too near a wall or closure for the agent's radius";
    }
    return what + ", " + Shapes.describe(place) + ", is " + state;
  }

  private static Refusal offMap(String what, Place place) {
    return new Refusal(
        Status.OFF_MAP, what + ", " + Shapes.describe(place) + ", is not on the map");
  }
}
