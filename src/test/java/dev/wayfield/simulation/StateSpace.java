package dev.wayfield.simulation;

import static dev.wayfield.simulation.ReferenceLayout.NOWHERE;

import dev.wayfield.simulation.ReferenceLayout.Arc;
import dev.wayfield.simulation.ReferenceNetwork.Ride;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The explicit states that an agent can be in, and the moves between them. */
final class StateSpace {
  /**
   * All that decides where an agent may go next, and at what cost.
   *
   * @param toward on an edge, the node that it is heading for; else {@link ReferenceLayout#NOWHERE}
   */
  record State(int place, int toward, Bearing bearing) {}

  /**
   * One step, the part of an edge up to a point on it, or a link.
   *
   * @param link its name, or null
   */
  record Move(State to, Way way, String link) {}

  final ReferenceNetwork network;
  private final ReferenceLayout layout;
  private final ReferenceTurns turns;
  private final List<Ride> rides;
  private final boolean closuresBarDiagonals;

  /** The steps that pass no target, which every search shares. */
  private final Map<State, Map<State, Way>> knownSteps = new HashMap<>();

  /** For {@code closuresBarDiagonals}, see {@link ReferenceNetwork#arcsOut}. */
  StateSpace(ReferenceNetwork network, boolean closuresBarDiagonals) {
    this.network = network;
    this.closuresBarDiagonals = closuresBarDiagonals;
    layout = network.layout;
    turns = network.turns;
    rides = network.rides();
  }

  /** The states in which an agent may start, whether or not a closure lies on them. */
  Set<State> starts(ReferenceWaypoint start, Bearing came) {
    return start.places().stream()
        .flatMap(place -> directions(place, start.heading(), came.facing(start.heading())))
        .filter(state -> isOpenIn(network.withoutClosures, state))
        .collect(Collectors.toSet());
  }

  private Stream<State> directions(int place, double heading, Bearing came) {
    if (!layout.isOnEdge(place)) {
      List<String> trail = turns.hasSequences() ? came.trailAt(name(place)) : List.of();
      return Stream.of(new State(place, NOWHERE, turns.bearing(trail, came.heading())));
    }
    return layout.arcsThrough(place).stream()
        .filter(arc -> Points.agree(layout.heading(arc), heading))
        .map(
            arc ->
                new State(
                    place,
                    arc.to(),
                    turns.bearing(
                        came.trailAlong(name(arc.from()), name(arc.to())), came.heading())));
  }

  private String name(int node) {
    return layout.place(node).getNode();
  }

  boolean isOpen(State state) {
    return isOpenIn(network, state);
  }

  private static boolean isOpenIn(ReferenceNetwork network, State state) {
    return state.toward() == NOWHERE
        ? network.isOpen(state.place())
        : network.arcsFrom(state.place()).stream().anyMatch(arc -> arc.to() == state.toward());
  }

  /** The moves from a state to cells and nodes, and to those points on edges that are targets. */
  List<Move> moves(State from, Set<Integer> targets) {
    List<Move> moves = new ArrayList<>();
    for (Arc arc :
        isOpen(from)
            ? network.arcsFrom(from.place())
            : network.arcsOut(from.place(), closuresBarDiagonals)) {
      if (from.toward() == NOWHERE ? arc.to() != arc.from() : from.toward() == arc.to()) {
        addMovesAlong(arc, from, targets, moves);
      }
    }
    for (Ride ride : rides) {
      if (ride.from() == from.place()) {
        directions(ride.to(), Double.NaN, Bearing.UNKNOWN)
            .forEach(to -> moves.add(new Move(to, network.way(ride), ride.name())));
      }
    }
    return moves;
  }

  private void addMovesAlong(Arc arc, State from, Set<Integer> targets, List<Move> moves) {
    boolean entersIt = from.toward() == NOWHERE;
    double heading = turns.areFree() ? Double.NaN : layout.heading(arc);
    List<String> trail =
        entersIt && turns.hasSequences()
            ? Bearing.plus(from.bearing().trail(), name(arc.to()))
            : from.bearing().trail();
    double turnCost =
        turns.ofAngle(from.bearing().heading(), heading) + (entersIt ? turns.ofLastNode(trail) : 0);
    if (turnCost == Double.POSITIVE_INFINITY) {
      return;
    }
    Way turn = network.atTopSpeed(turnCost, 0);
    Bearing bearing = turns.bearing(trail, heading);
    double behind = entersIt ? 0 : layout.share(arc, from.place());
    moves.add(
        new Move(
            new State(arc.to(), NOWHERE, bearing), turn.then(network.way(arc, 1 - behind)), null));
    for (int target : layout.isGrid() ? Set.<Integer>of() : targets) {
      var there = new State(target, arc.to(), bearing);
      if (layout.arcsThrough(target).contains(arc)
          && layout.share(arc, target) > behind
          && isOpen(there)) {
        moves.add(
            new Move(there, turn.then(network.way(arc, layout.share(arc, target) - behind)), null));
      }
    }
  }

  /** The turn from the way that an agent faces to a heading. */
  Way turn(State from, double heading) {
    return network.atTopSpeed(turns.ofAngle(from.bearing().heading(), heading), 0);
  }

  /** Whether an agent in this state is at a waypoint. On an edge, it must face the right way. */
  boolean isAt(State state, ReferenceWaypoint waypoint) {
    return waypoint.contains(state.place())
        && isOpen(state)
        && (state.toward() == NOWHERE
            || Points.agree(
                Points.heading(layout.place(state.place()), layout.place(state.toward())),
                waypoint.heading()));
  }

  /**
   * The states in which an agent leaves a stop. On an edge it may turn round, unless the stop has a
   * heading.
   */
  Stream<State> leaving(State state, ReferenceWaypoint stop) {
    if (!isAt(state, stop)) {
      return Stream.of();
    }
    Stream<State> turnedRound =
        directions(state.place(), stop.heading(), new Bearing(List.of(), state.bearing().heading()))
            .filter(other -> other.toward() != state.toward() && isOpen(other));
    return Stream.concat(Stream.of(state), turnedRound);
  }

  /** The best way to every state, up to the first open ones, for an agent inside a closure. */
  Map<State, Way> exits(Set<State> starts) {
    Map<State, Way> exits =
        Dijkstra.spread(at(starts), state -> isOpen(state) ? Map.of() : steps(state, Set.of()));
    exits.keySet().removeIf(state -> !isOpen(state));
    return exits;
  }

  static Map<State, Way> at(Set<State> states) {
    return states.stream().collect(Collectors.toMap(state -> state, state -> Way.NONE));
  }

  /** The best ways from some sources past each stop, as they leave the last. */
  Map<State, Way> past(Map<State, Way> sources, List<ReferenceWaypoint> stops) {
    Map<State, Way> legStarts = sources;
    for (ReferenceWaypoint stop : stops) {
      legStarts = past(legStarts, stop);
    }
    return legStarts;
  }

  private Map<State, Way> past(Map<State, Way> sources, ReferenceWaypoint stop) {
    Map<State, Way> onward = new HashMap<>();
    spread(sources, stop.places())
        .forEach(
            (state, way) ->
                leaving(state, stop).forEach(next -> onward.merge(next, way, Way::better)));
    return onward;
  }

  /**
   * The best way to every cell or node that can be reached, and to those points that are targets.
   */
  Map<State, Way> spread(Map<State, Way> sources, Set<Integer> targets) {
    return Dijkstra.spread(sources, stepsToward(targets));
  }

  private Function<State, Map<State, Way>> stepsToward(Set<Integer> targets) {
    Set<Integer> beside =
        targets.stream()
            .flatMap(target -> layout.arcsThrough(target).stream())
            .map(Arc::from)
            .collect(Collectors.toSet());
    return state ->
        layout.isOnEdge(state.place()) || beside.contains(state.place())
            ? steps(state, targets)
            : knownSteps.computeIfAbsent(state, unused -> steps(state, Set.of()));
  }

  private Map<State, Way> steps(State from, Set<Integer> targets) {
    Map<State, Way> steps = new HashMap<>();
    moves(from, targets).forEach(move -> steps.merge(move.to(), move.way(), Way::better));
    return steps;
  }

  /** The best way from some sources, past each stop, to a goal, with the turn to its heading. */
  Optional<Way> best(
      Map<State, Way> sources, List<ReferenceWaypoint> stops, ReferenceWaypoint goal) {
    List<Way> arrivals = new ArrayList<>();
    Dijkstra.spread(
        past(sources, stops),
        stepsToward(goal.places()),
        (state, way) -> {
          if (isAt(state, goal)) {
            arrivals.add(way.then(turn(state, goal.facing())));
          }
          return arrivals.stream().noneMatch(found -> Costs.clearlyAbove(way.cost(), found.cost()));
        });
    return arrivals.stream().reduce(Way::better);
  }
}
