package dev.wayfield.simulation;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * A request, with all that its answer depends on at one moment.
 *
 * @param map null if the map is unknown
 * @param agent where the agent is, or null if that is unknown
 * @param target where the chased agent is, or null if that is unknown
 * @param passed how many of the request's stops lie behind the agent
 * @param came how the agent came to where it is
 */
record RequestSnapshot(
    RouteRequest request,
    ReferenceMap map,
    AgentPosition agent,
    AgentPosition target,
    int passed,
    Bearing came) {
  /** A request that has just been made. */
  RequestSnapshot(
      RouteRequest request, ReferenceMap map, AgentPosition agent, AgentPosition target) {
    this(request, map, agent, target, 0, Bearing.UNKNOWN);
  }

  private static final Set<String> EXACT_ALGORITHMS =
      Set.of("auto", "table", "astar", "jps", "dijkstra");

  RequestSnapshot having(int stopsPassed) {
    return new RequestSnapshot(request, map, agent, target, stopsPassed, came);
  }

  /** The same for an agent that came some way. That is left out where it cannot matter. */
  RequestSnapshot coming(Bearing way) {
    return new RequestSnapshot(
        request, map, agent, target, passed, paysForTurns() ? way : Bearing.UNKNOWN);
  }

  boolean paysForTurns() {
    return map != null && !network().turns.areFree();
  }

  List<Place> via() {
    return request.getVia().subList(passed, request.getVia().size());
  }

  ReferenceNetwork network() {
    return map.network(ReferenceAgent.of(request, map), request.getAvoid());
  }

  RequestSnapshot with(RouteRequest.Builder changed) {
    return new RequestSnapshot(changed.build(), map, agent, target, passed, came);
  }

  /** The same with its agent at another place. */
  RequestSnapshot standingAt(Place place) {
    return place == null
        ? this
        : new RequestSnapshot(
            request,
            map,
            EventBuilders.position(agent.getAgent(), agent.getMap(), place),
            target,
            passed,
            came);
  }

  boolean isOnItsMap() {
    return map != null && agent != null && agent.getMap().equals(request.getMap());
  }

  double tolerance() {
    return Objects.requireNonNullElse(request.getTolerance(), 0.0);
  }

  /** The places of its named goal, or null if the map has none for this agent. */
  Set<Integer> namedGoal() {
    return map.goal(request.getGoal(), network().agent);
  }

  /** The agent's place, or {@link ReferenceLayout#NOWHERE}. */
  int here() {
    return !isOnItsMap()
        ? ReferenceLayout.NOWHERE
        : Collections.min(matcher().match(agent.getAt()).places());
  }

  /** Where a route may start: at the agent's place, or at those that it snaps to. */
  Set<Integer> starts() {
    return isOnItsMap() ? matcher().start(agent.getAt()).places() : Set.of(ReferenceLayout.NOWHERE);
  }

  ReferenceMatcher matcher() {
    return new ReferenceMatcher(network(), request);
  }

  boolean lacksGoal() {
    return request.getGoal() != null && namedGoal() == null;
  }

  boolean isChase() {
    return request.getChase() != null;
  }

  boolean isSmooth() {
    return request.getSmooth() && map != null && map.layout.isGrid();
  }

  /** Whether the contract promises the cheapest route. */
  boolean wantsCheapest() {
    return searchesExactly() && !isChase() && !isSmooth();
  }

  boolean searchesExactly() {
    boolean mayOverestimate =
        map.layout.isGrid()
            ? request.getHeuristic().equals("manhattan")
                && map.layout.grids().stream().anyMatch(grid -> grid.moves() != Moves.FOUR)
            : Set.of("manhattan", "octile").contains(request.getHeuristic());
    return maySearchExactly() && !mayOverestimate;
  }

  /** Whether it does if its heuristic happens not to overestimate on this map. */
  boolean maySearchExactly() {
    return EXACT_ALGORITHMS.contains(request.getAlgorithm());
  }

  /** The places of an answer, by number. One that is not written as answers must be is nowhere. */
  List<Integer> locate(List<Place> places) {
    return places.stream().map(this::locate).toList();
  }

  NumberedPath reported(List<Place> places) {
    return new NumberedPath(locate(places), NumberedPath.linksOf(places), isSmooth());
  }

  int locate(Place place) {
    return map.layout.identify(place);
  }
}
