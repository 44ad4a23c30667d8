package dev.wayfield.simulation;

import static dev.wayfield.simulation.ReferenceLayout.NOWHERE;

import dev.wayfield.simulation.ReferenceLayout.Arc;
import dev.wayfield.simulation.ReferenceNetwork.Way;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The explicit states that an agent can be in, and the moves between them. */
final class StateSpace {
  /**
   * All that decides where an agent may go next, and at what cost.
   *
   * @param toward on an edge, the node that it is heading for; else {@link ReferenceLayout#NOWHERE}
   */
  record State(int place, int toward) {}

  /** One step, or the part of an edge up to a point on it. */
  record Move(State to, Way way) {}

  final ReferenceNetwork network;
  private final ReferenceLayout layout;
  private final boolean closuresBarDiagonals;

  /** For {@code closuresBarDiagonals}, see {@link ReferenceNetwork#arcsOut}. */
  StateSpace(ReferenceNetwork network, boolean closuresBarDiagonals) {
    this.network = network;
    this.closuresBarDiagonals = closuresBarDiagonals;
    layout = network.layout;
  }

  /** The states in which an agent may start, whether or not a closure lies on them. */
  Set<State> starts(ReferenceWaypoint start) {
    return start.places().stream()
        .flatMap(place -> directions(place, start.heading()))
        .filter(state -> isOpenIn(network.withoutClosures, state))
        .collect(Collectors.toSet());
  }

  private Stream<State> directions(int place, double heading) {
    return layout.isOnEdge(place)
        ? layout.arcsThrough(place).stream()
            .filter(arc -> Points.agree(layout.heading(arc), heading))
            .map(arc -> new State(place, arc.to()))
        : Stream.of(new State(place, NOWHERE));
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
    int place = from.place();
    for (Arc arc :
        isOpen(from) ? network.arcsFrom(place) : network.arcsOut(place, closuresBarDiagonals)) {
      if (from.toward() != NOWHERE && from.toward() != arc.to()) {
        continue;
      }
      double behind = layout.isOnEdge(place) ? layout.share(arc, place) : 0;
      moves.add(new Move(new State(arc.to(), NOWHERE), network.way(arc, 1 - behind)));
      for (int target : layout.isGrid() ? Set.<Integer>of() : targets) {
        var there = new State(target, arc.to());
        if (layout.arcsThrough(target).contains(arc)
            && layout.share(arc, target) > behind
            && isOpen(there)) {
          moves.add(new Move(there, network.way(arc, layout.share(arc, target) - behind)));
        }
      }
    }
    return moves;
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
   * The ways to leave a stop. On an edge an agent may turn round, unless the stop has a heading.
   */
  List<Move> leave(State state, ReferenceWaypoint stop) {
    return !isAt(state, stop)
        ? List.of()
        : directions(state.place(), stop.heading())
            .filter(this::isOpen)
            .map(onward -> new Move(onward, Way.NONE))
            .toList();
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

  /** The best ways from some sources to a stop, as they leave it. */
  Map<State, Way> past(Map<State, Way> sources, ReferenceWaypoint stop) {
    Map<State, Way> onward = new HashMap<>();
    spread(sources, stop.places())
        .forEach(
            (state, way) ->
                leave(state, stop)
                    .forEach(move -> onward.merge(move.to(), way.then(move.way()), Way::better)));
    return onward;
  }

  /**
   * The best way to every cell or node that can be reached, and to those points that are targets.
   */
  Map<State, Way> spread(Map<State, Way> sources, Set<Integer> targets) {
    return Dijkstra.spread(sources, state -> steps(state, targets));
  }

  private Map<State, Way> steps(State from, Set<Integer> targets) {
    Map<State, Way> steps = new HashMap<>();
    moves(from, targets).forEach(move -> steps.merge(move.to(), move.way(), Way::better));
    return steps;
  }

  /** The best way from some sources, past each stop, to a goal. */
  Optional<Way> best(
      Map<State, Way> sources, List<ReferenceWaypoint> stops, ReferenceWaypoint goal) {
    Map<State, Way> legStarts = sources;
    for (ReferenceWaypoint stop : stops) {
      legStarts = past(legStarts, stop);
    }
    return spread(legStarts, goal.places()).entrySet().stream()
        .filter(reached -> isAt(reached.getKey(), goal))
        .map(Map.Entry::getValue)
        .reduce(Way::better);
  }
}
