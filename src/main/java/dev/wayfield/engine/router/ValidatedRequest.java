package dev.wayfield.engine.router;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.hierarchy.HierarchyKey;
import dev.wayfield.engine.tables.TableDemand;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.path.PathOptions;
import dev.wayfield.routing.path.PathShaper;
import dev.wayfield.routing.path.RouteTurns;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.heuristic.Heuristic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request that has passed the {@link RequestValidator}, with its names looked up. */
public record ValidatedRequest(
    RouteRequest request, String map, Algorithm algorithm, Heuristic heuristic) {
  private static final double GPS_TOLERANCE_METRES = 25;

  /** The request must have passed {@link RequestValidator#check}, now or before it was stored. */
  public static ValidatedRequest of(RouteRequest request) {
    return new ValidatedRequest(
        request,
        requireNonNull(request.getMap()),
        requireNonNull(RequestValidator.ALGORITHMS.get(request.getAlgorithm())),
        requireNonNull(RequestValidator.HEURISTICS.get(request.getHeuristic())));
  }

  /** The same request, with all its options, for just the way to one of its stops. */
  ValidatedRequest onlyTo(Place stop) {
    return of(
        RouteRequest.newBuilder(request)
            .setVia(List.of())
            .setTo(stop)
            .setGoal(null)
            .setPartial(false)
            .build());
  }

  /** The same agent's one-off request for a cheapest route to other places. */
  ValidatedRequest redirected(List<Place> via, Place to) {
    return of(
        RouteRequest.newBuilder(request)
            .setVia(via)
            .setTo(to)
            .setGoal(null)
            .setChase(null)
            .setFollow(false)
            .setFastest(false)
            .setPartial(false)
            .setAlgorithm(Algorithm.AUTO.label())
            .setHeuristic(Heuristic.AUTO.label())
            .build());
  }

  /**
   * How far a position may be from its trip's path, and still be on it. A fleet takes the noise out
   * of its members' positions itself.
   */
  public double tolerance(Layout layout) {
    if (request.getCoordinated()) {
      return 0;
    }
    return requireNonNullElse(request.getTolerance(), defaultTolerance(layout));
  }

  public static double defaultTolerance(Layout layout) {
    return layout.isGeographic() ? GPS_TOLERANCE_METRES : 0;
  }

  /** How near an agent must come to a stop, or on a geographic graph to its goal. */
  public double nearEnough(Layout layout) {
    return Math.max(request.getArriveWithin(), tolerance(layout));
  }

  /** Its agent, with what the map's profile for it adds. */
  public AgentSpec agent(LiveMap map) {
    return map.profiles().agent(request);
  }

  /** The class of agents that can travel where this one can. */
  public Profile profile(LiveMap map) {
    return map.layout().profile(agent(map));
  }

  /** See {@link Layout#costUnit}. */
  public double costUnit(LiveMap map) {
    return request.getFastest() ? map.layout().costUnit(agent(map)) : 1;
  }

  /** The key of the table to a goal for agents like this one. */
  public TableKey tableKey(String goal, LiveMap view) {
    return TableKey.of(map, goal, view, profile(view), agent(view));
  }

  /** Null if all its turns are free. */
  public @Nullable RouteTurns turns(LiveMap map) {
    return RouteTurns.of(map.layout(), profile(map), agent(map).turnCost());
  }

  /** The map with the nodes that this agent's searches see. */
  public LiveMap cut(LiveMap map) {
    return map.cutFor(profile(map), request.getAvoid());
  }

  /** The map as this agent may travel it. */
  public Network network(LiveMap map) {
    return request.getAvoid() == null
        ? map.network(profile(map))
        : map.avoiding(request.getAvoid(), profile(map));
  }

  /** Whether its route costs exactly what its goal's table says. */
  public boolean costsWhatTablesSay(LiveMap map) {
    return request.getVia().isEmpty()
        && request.getAvoid() == null
        && PathShaper.of(map.layout()).keepsEveryNode(pathOptions(map));
  }

  /** Whether its algorithm finds the cheapest route, and not just any. */
  public boolean seeksCheapest(Network network) {
    return Searcher.isExact(algorithm, heuristic, network);
  }

  /** Whether a table may serve it. Naming a heuristic asks for a search. */
  boolean usesTables() {
    return algorithm.usesTables() && heuristic == Heuristic.AUTO;
  }

  /** Whether it should get an any-angle search, on a map that has one. */
  boolean prefersAnyAngle() {
    return algorithm == Algorithm.POLYANYA
        || (algorithm == Algorithm.AUTO && heuristic == Heuristic.AUTO);
  }

  PathOptions pathOptions(LiveMap map) {
    return new PathOptions(request.getSmooth(), agent(map).radius());
  }

  TableDemand tableDemand(boolean hasHierarchy) {
    return new TableDemand(algorithm == Algorithm.TABLE, request.getFollow(), hasHierarchy);
  }

  /** Null if no hierarchy could serve it. */
  public @Nullable HierarchyKey hierarchyKey(LiveMap view) {
    return usesTables() && request.getAvoid() == null
        ? HierarchyKey.of(map, view, agent(view))
        : null;
  }
}
