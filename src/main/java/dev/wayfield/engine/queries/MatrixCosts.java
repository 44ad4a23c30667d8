package dev.wayfield.engine.queries;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.router.Destination;
import dev.wayfield.engine.router.FoundRoute;
import dev.wayfield.engine.router.Origin;
import dev.wayfield.engine.router.PlaceLookup;
import dev.wayfield.engine.router.PlaceMatcher;
import dev.wayfield.engine.router.Refusal;
import dev.wayfield.engine.router.RouteResult;
import dev.wayfield.engine.router.Router;
import dev.wayfield.engine.router.ValidatedRequest;
import dev.wayfield.engine.router.Waypoints;
import dev.wayfield.engine.tables.GoalTables;
import dev.wayfield.engine.tables.TableCache;
import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.internal.StoredQueryProgress;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.connectivity.Connectivity;
import dev.wayfield.routing.matrix.OneToMany;
import dev.wayfield.routing.path.Waypoint;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.search.mesh.MeshRouter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries of one matrix, each the cost that a request for its pair would get. Most come
 * from a table or from one search for a whole line. The others need the router: those of a source
 * in a closure, those of two places on one edge, and those on a mesh with slow zones, one-way areas
 * or links.
 */
final class MatrixCosts {
  private static final double NO_ROUTE = Double.POSITIVE_INFINITY;
  private static final double NEEDS_ROUTER = Double.NaN;

  private static final int WORK_PER_ENTRY = 2;

  private final ValidatedQuery query;
  private final LiveMap map;
  private final @Nullable TableCache tables;
  private final OneToMany oneToMany;
  private final Router router;
  private final WorkMeter meter;
  private final PlaceLookup places;
  private final StateNetwork states;
  private final Network network;
  private final List<PlaceLookup.Endpoint<Origin>> sources;
  private final List<PlaceLookup.Endpoint<Destination>> columns;
  private final double costUnit;
  private final double maxCost;
  private final LineSearch search;

  /** The entries of a line that one search serves. */
  private record Batch(IntList indexes, List<PlaceLookup.Ends> pairs) {}

  MatrixCosts(ValidatedQuery query, LiveMap map, MatrixTools tools, StoredQueryProgress state) {
    this.query = query;
    this.map = map;
    tables = tools.tables();
    oneToMany = tools.oneToMany();
    router = tools.router();
    meter = tools.meter();
    places = new PlaceLookup(query.agent(), map);
    states = places.states();
    network = states.nodes();
    sources = query.sourcesIn(places);
    columns = query.columnsIn(places);
    costUnit = query.agent().costUnit(map);
    maxCost = query.maxCostOn(network, costUnit);
    search = new LineSearch(tools, states, query.agent().hierarchyKey(map), maxCost, state);
  }

  int rows() {
    return sources.size();
  }

  int columns() {
    return columns.size();
  }

  /** Whether an entry is a cost, and within the query's. */
  boolean counts(double entry) {
    return Double.isFinite(entry) && entry <= maxCost / costUnit;
  }

  /** Why some rows and columns are empty. */
  List<String> faults() {
    return Stream.concat(
            sources.stream().map(source -> source.usual().fault()),
            columns.stream().map(column -> column.usual().fault()))
        .filter(Objects::nonNull)
        .toList();
  }

  /**
   * A column that has a table needs no search. This is the first call, so it counts the matching.
   */
  boolean prefersColumns() {
    meter.add((long) PlaceLookup.WORK_PER_MATCH * (rows() + columns()));
    long searched =
        columns.stream().filter(column -> isMesh() || !hasTable(column.usual())).count();
    return oneToMany.prefersBackwards(states, rows(), (int) searched);
  }

  /**
   * A row or a column. A cost is infinite if there is none, and NaN if it needs a {@link #route}.
   *
   * @return empty if the meter reached {@code until} first. The next call must be for the same
   *     line.
   */
  Optional<double[]> line(int line, boolean isColumn, long until) {
    double[] costs = new double[isColumn ? rows() : columns()];
    // A place on an island may lie at different points for different partners.
    Map<Seeds, Batch> batches = new LinkedHashMap<>();
    for (int i = 0; i < costs.length; i++) {
      PlaceLookup.Ends ends = isColumn ? ends(i, line) : ends(line, i);
      OptionalDouble known = withoutSearch(ends.origin(), ends.destination());
      costs[i] = known.orElse(NEEDS_ROUTER);
      if (known.isEmpty()) {
        Batch batch =
            batches.computeIfAbsent(
                LineSearch.seedsOf(ends, isColumn),
                unused -> new Batch(new IntArrayList(), new ArrayList<>()));
        batch.indexes.add(i);
        batch.pairs.add(ends);
      }
    }
    for (Batch batch : batches.values()) {
      Optional<double[]> found = search.costs(batch.pairs, isColumn, until);
      if (found.isEmpty()) {
        return found;
      }
      for (int i = 0; i < batch.indexes.size(); i++) {
        costs[batch.indexes.getInt(i)] = found.get()[i] / costUnit;
      }
    }
    search.endLine();
    return Optional.of(costs);
  }

  /**
   * Finds one route by a search, as a first request would. Only a named goal of a mesh goes by its
   * table, since a request would, and could get another line from it.
   */
  RouteResult route(int row, int column) {
    meter.add(PlaceLookup.WORK_PER_MATCH);
    ValidatedRequest request = query.requestTo(column);
    var waypoints =
        new Waypoints(
            PlaceMatcher.of(request, map), query.query().getSources().get(row), null, 0, null);
    Optional<Refusal> refusal = waypoints.resolve(0);
    if (refusal.isPresent()) {
      return refusal.get();
    }
    return isMesh() && tables != null && request.request().getGoal() != null
        ? router.route(waypoints)
        : router.search(waypoints);
  }

  double costOf(RouteResult result) {
    return result instanceof FoundRoute found ? found.cost() / costUnit : NO_ROUTE;
  }

  private double costOf(long weight) {
    return network.cost(weight) / costUnit;
  }

  private PlaceLookup.Ends ends(int row, int column) {
    boolean isRematched = sources.get(row).isOnIsland() || columns.get(column).isOnIsland();
    meter.add(isRematched ? PlaceLookup.WORK_PER_MATCH : WORK_PER_ENTRY);
    return places.ends(sources.get(row), columns.get(column));
  }

  /** Empty if the entry is one for its line's search. */
  private OptionalDouble withoutSearch(Origin origin, Destination destination) {
    if (origin.fault() != null || destination.fault() != null) {
      return OptionalDouble.of(NO_ROUTE);
    }
    if (isMesh()) {
      return onMesh(origin, destination);
    }
    if (origin.enclosed() || destination.isNextTo(origin)) {
      return OptionalDouble.of(NEEDS_ROUTER);
    }
    if (hasTable(destination)) {
      GoalTables toGoal = requireNonNull(tables).tables(requireNonNull(destination.tableKey()));
      return OptionalDouble.of(costOf(destination.weightIn(toGoal, origin, states)));
    }
    return isCutOff(origin, destination) ? OptionalDouble.of(NO_ROUTE) : OptionalDouble.empty();
  }

  private OptionalDouble onMesh(Origin origin, Destination destination) {
    if (isTooFarApart(origin, destination)) {
      return OptionalDouble.of(NO_ROUTE);
    }
    TableKey key = destination.tableKey();
    boolean arePoints = origin.points().size() == 1 && key != null && !key.isNamed();
    if (origin.enclosed() || !arePoints || !MeshRouter.servesManyGoals(network)) {
      return OptionalDouble.of(NEEDS_ROUTER);
    }
    return isCutOff(origin, destination) ? OptionalDouble.of(NO_ROUTE) : OptionalDouble.empty();
  }

  private boolean hasTable(Destination destination) {
    return tables != null && destination.tableKey() != null && tables.holds(destination.tableKey());
  }

  /**
   * One place that cannot be reached would make a search cover all that can. On a graph that is
   * quick.
   */
  private boolean isCutOff(Origin origin, Destination destination) {
    return !(network.layout() instanceof GraphLayout)
        && Connectivity.isKnown(network)
        && origin.points().stream()
            .allMatch(
                start ->
                    Connectivity.isCutOff(network, start.node(), destination.waypoint().nodes()));
  }

  /** Whether even the straight line between two points of a mesh costs more than counts. */
  private boolean isTooFarApart(Origin origin, Destination destination) {
    Waypoint goal = destination.waypoint();
    if (origin.enclosed()
        || !network.links().isEmpty()
        || goal.wholeNodes().findAny().isPresent()) {
      return false;
    }
    double farthest = maxCost * Factors.ONE / network.cheapestFactor() * (1 + Layout.TIE);
    return origin.points().stream()
        .allMatch(
            start ->
                goal.points().stream().allMatch(end -> Waypoint.distance(start, end) > farthest));
  }

  private boolean isMesh() {
    return network.layout() instanceof MeshLayout;
  }
}
