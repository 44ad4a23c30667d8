package dev.wayfield.simulation;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import java.util.List;
import java.util.Set;

/**
 * A request, with all that its answer depends on at one moment.
 *
 * @param map null if the map is unknown
 * @param agent where the agent is, or null if that is unknown
 * @param target where the chased agent is, or null if that is unknown
 * @param passed how many of the request's stops lie behind the agent
 */
record RequestSnapshot(
    RouteRequest request, ReferenceMap map, AgentPosition agent, AgentPosition target, int passed) {
  private static final Set<String> EXACT_ALGORITHMS =
      Set.of("auto", "table", "astar", "jps", "dijkstra");

  RequestSnapshot having(int stopsPassed) {
    return new RequestSnapshot(request, map, agent, target, stopsPassed);
  }

  List<Place> via() {
    return request.getVia().subList(passed, request.getVia().size());
  }

  ReferenceNetwork network() {
    return map.network(request.getRadius(), request.getAvoid());
  }

  /** The agent's place, or {@link ReferenceLayout#NOWHERE}. */
  int here() {
    return map == null || agent == null || !agent.getMap().equals(request.getMap())
        ? ReferenceLayout.NOWHERE
        : map.layout.locate(agent.getAt());
  }

  boolean lacksGoal() {
    return request.getGoal() != null && map.goal(request.getGoal()) == null;
  }

  boolean isChase() {
    return request.getChase() != null;
  }

  boolean isSmooth() {
    return request.getSmooth() && map != null && map.layout instanceof ReferenceGrid;
  }

  /** Whether the contract promises the cheapest route. */
  boolean wantsCheapest() {
    return searchesExactly() && !isChase() && !isSmooth();
  }

  boolean searchesExactly() {
    boolean mayOverestimate =
        map.layout instanceof ReferenceGrid grid
            ? request.getHeuristic().equals("manhattan") && grid.moves() != Moves.FOUR
            : Set.of("manhattan", "octile", "euclidean").contains(request.getHeuristic());
    return EXACT_ALGORITHMS.contains(request.getAlgorithm()) && !mayOverestimate;
  }

  /** The places of an answer, by number. One that is not written as answers must be is nowhere. */
  List<Integer> locate(List<Place> places) {
    return places.stream().map(this::locate).toList();
  }

  NumberedPath reported(List<Place> places) {
    return new NumberedPath(locate(places), isSmooth(), ReferenceLayout.NOWHERE);
  }

  int locate(Place place) {
    int found = map.layout.locate(place);
    if (found == ReferenceLayout.NOWHERE || place.getNode() != null) {
      return found;
    }
    Place proper = map.layout.place(found);
    return Math.hypot(place.getX() - proper.getX(), place.getY() - proper.getY())
            < ReferenceGrid.HAIR
        ? found
        : ReferenceLayout.NOWHERE;
  }
}
