package dev.wayfield.engine.queries;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.hierarchy.HierarchyCache;
import dev.wayfield.engine.hierarchy.HierarchyKey;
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
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.connectivity.Connectivity;
import dev.wayfield.routing.matrix.OneToMany;
import dev.wayfield.routing.path.Waypoint;
import dev.wayfield.routing.path.WorkMeter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries of one matrix, each the cost that a request for its pair would get. Most come
 * from a table or from one search for a whole line. The others need the router: those of a source
 * in a closure, those of two places on one edge, and all on a mesh, whose arcs give no true costs.
 */
final class MatrixCosts {
  private static final double NO_ROUTE = Double.POSITIVE_INFINITY;
  private static final double NEEDS_ROUTER = Double.NaN;

  private static final int WORK_PER_ENTRY = 2;

  private final ValidatedQuery query;
  private final LiveMap map;
  private final @Nullable TableCache tables;
  private final @Nullable HierarchyCache hierarchies;
  private final OneToMany oneToMany;
  private final Router router;
  private final WorkMeter meter;
  private final PlaceLookup places;
  private final StateNetwork states;
  private final Network network;
  private final List<PlaceLookup.Endpoint<Origin>> sources;
  private final List<PlaceLookup.Endpoint<Destination>> columns;
  private final double costUnit;
  private final long maxWeight;

  /** The entries of a line that one search serves, and the seeds at their far ends. */
  private record Batch(IntList indexes, List<Seeds> farEnds) {}

  MatrixCosts(
      ValidatedQuery query,
      LiveMap map,
      @Nullable TableCache tables,
      @Nullable HierarchyCache hierarchies,
      OneToMany oneToMany,
      Router router,
      WorkMeter meter) {
    this.query = query;
    this.map = map;
    this.tables = tables;
    this.hierarchies = hierarchies;
    this.oneToMany = oneToMany;
    this.router = router;
    this.meter = meter;
    places = new PlaceLookup(query.agent(), map);
    states = places.states();
    network = states.nodes();
    sources = query.sourcesIn(places);
    columns = query.columnsIn(places);
    costUnit = query.agent().costUnit(map);
    maxWeight = network.heaviestWithin(query.maxCost() * costUnit);
  }

  int rows() {
    return sources.size();
  }

  int columns() {
    return columns.size();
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
    long searched = columns.stream().filter(column -> !hasTable(column.usual())).count();
    return oneToMany.prefersBackwards(states, rows(), (int) searched);
  }

  /**
   * A row or a column. A cost is infinite if there is none, and NaN if it needs a {@link #route}.
   */
  double[] line(int line, boolean isColumn) {
    double[] costs = new double[isColumn ? rows() : columns()];
    // A place on an island may lie at different points for different partners.
    Map<Seeds, Batch> batches = new LinkedHashMap<>();
    for (int i = 0; i < costs.length; i++) {
      PlaceLookup.Ends ends = isColumn ? ends(i, line) : ends(line, i);
      OptionalDouble known = withoutSearch(ends.origin(), ends.destination());
      costs[i] = known.orElse(NEEDS_ROUTER);
      if (known.isEmpty()) {
        Seeds starts = ends.origin().seeds();
        Seeds goals = ends.destination().seeds();
        Batch batch =
            batches.computeIfAbsent(
                isColumn ? goals : starts,
                unused -> new Batch(new IntArrayList(), new ArrayList<>()));
        batch.indexes.add(i);
        batch.farEnds.add(isColumn ? starts : goals);
      }
    }
    batches.forEach(
        (one, batch) ->
            weights(one, batch.farEnds, isColumn)
                .ifPresent(
                    weights -> {
                      for (int i = 0; i < weights.length; i++) {
                        costs[batch.indexes.getInt(i)] = costOf(weights[i]);
                      }
                    }));
    return costs;
  }

  private Optional<long[]> weights(Seeds one, List<Seeds> many, boolean backwards) {
    Supplier<Optional<long[]>> search =
        () -> oneToMany.weights(states, one, many, backwards, maxWeight);
    HierarchyKey key = query.agent().hierarchyKey(map);
    return hierarchies == null || key == null
        ? search.get()
        : hierarchies.weights(key, states, one, many, backwards, search);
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
      return OptionalDouble.of(isTooFarApart(origin, destination) ? NO_ROUTE : NEEDS_ROUTER);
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

  private boolean hasTable(Destination destination) {
    return tables != null && destination.tableKey() != null && tables.holds(destination.tableKey());
  }

  /** One place that cannot be reached would make a search of a grid cover all that can. */
  private boolean isCutOff(Origin origin, Destination destination) {
    return network instanceof GridNetwork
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
    double farthest =
        query.maxCost() * costUnit * Factors.ONE / network.cheapestFactor() * (1 + Layout.TIE);
    return origin.points().stream()
        .allMatch(
            start ->
                goal.points().stream().allMatch(end -> Waypoint.distance(start, end) > farthest));
  }

  private boolean isMesh() {
    return network.layout() instanceof MeshLayout;
  }
}
