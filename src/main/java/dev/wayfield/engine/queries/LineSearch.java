package dev.wayfield.engine.queries;

import dev.wayfield.engine.hierarchy.HierarchyCache;
import dev.wayfield.engine.hierarchy.HierarchyKey;
import dev.wayfield.engine.router.PlaceLookup;
import dev.wayfield.events.internal.StoredQueryProgress;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.matrix.LineSweep;
import dev.wayfield.routing.matrix.OneToMany;
import dev.wayfield.routing.search.mesh.MeshRouter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Finds the entries of a matrix that share one end, by one search from that end. */
final class LineSearch {
  /** It bounds a search's memory. The largest grid has fewer states, unless turns count. */
  private static final long MAX_GRID_STATES = 70_000_000;

  /** On a mesh, fewer routes than this are quicker one by one, since each has a heuristic. */
  private static final int MIN_MESH_ROUTES = 9;

  private static final long MAX_MESH_STEPS = 4_000_000;
  private static final int MESH_STEPS_PER_WORK = 2;

  private final MatrixTools tools;
  private final StateNetwork states;
  private final Network network;
  private final @Nullable HierarchyKey hierarchyKey;
  private final double maxCost;
  private final long maxWeight;

  /** Its {@code work} is how far the {@link #unfinished} sweep has come. */
  private final StoredQueryProgress state;

  private @Nullable LineSweep unfinished;

  /** Its costs are the network's, which for the fastest routes are not yet seconds. */
  LineSearch(
      MatrixTools tools,
      StateNetwork states,
      @Nullable HierarchyKey hierarchyKey,
      double maxCost,
      StoredQueryProgress state) {
    this.tools = tools;
    this.states = states;
    this.network = states.nodes();
    this.hierarchyKey = hierarchyKey;
    this.maxCost = maxCost;
    this.maxWeight = network.heaviestWithin(maxCost);
    this.state = state;
  }

  /**
   * The cost of each pair, or NaN for one that it leaves to the router. They share their
   * destination if {@code backwards}, and else their origin.
   *
   * @return empty if the meter reached {@code until} first. The next call goes on from there.
   */
  Optional<double[]> costs(List<PlaceLookup.Ends> pairs, boolean backwards, long until) {
    if (network.layout() instanceof MeshLayout) {
      return Optional.of(onMesh(pairs, backwards));
    }
    Seeds one = seedsOf(pairs.get(0), backwards);
    List<Seeds> many = pairs.stream().map(pair -> seedsOf(pair, !backwards)).toList();
    return tools.oneToMany().needsSteps(states, backwards)
        ? inSteps(one, many, backwards, until)
        : Optional.of(costsOf(atOnce(one, many, backwards)));
  }

  /** The line has all its searches. */
  void endLine() {
    unfinished = null;
    state.setWork(0);
  }

  private long[] atOnce(Seeds one, List<Seeds> many, boolean backwards) {
    Supplier<long[]> search =
        () -> tools.oneToMany().weights(states, one, many, backwards, maxWeight);
    HierarchyCache hierarchies = tools.hierarchies();
    return hierarchies == null || hierarchyKey == null
        ? search.get()
        : hierarchies.weights(hierarchyKey, states, one, many, backwards, search);
  }

  /** This is only for grids, where a line has one search. */
  private Optional<double[]> inSteps(Seeds one, List<Seeds> many, boolean backwards, long until) {
    if (unfinished == null) {
      unfinished = OneToMany.sweep(states, one, backwards, maxWeight);
      // The work that was done before a restore is not counted again.
      unfinished.advanceTo(state.getWork());
    }
    boolean found =
        unfinished.findAll(many, state.getWork() + Math.max(1, until - tools.meter().total()));
    tools.meter().add(unfinished.expanded() - state.getWork());
    state.setWork(unfinished.expanded());
    if (found) {
      return Optional.of(costsOf(unfinished.weights(many)));
    }
    return state.getWork() < MAX_GRID_STATES
        ? Optional.empty()
        : Optional.of(leftToRouter(many.size()));
  }

  private double[] onMesh(List<PlaceLookup.Ends> pairs, boolean backwards) {
    if (pairs.size() < MIN_MESH_ROUTES) {
      return leftToRouter(pairs.size());
    }
    List<Snap> many = pairs.stream().map(pair -> pointOf(pair, !backwards)).toList();
    MeshRouter.LineCosts line =
        MeshRouter.costsFrom(
            network, pointOf(pairs.get(0), backwards), many, maxCost, MAX_MESH_STEPS);
    tools.meter().add(line.work() / MESH_STEPS_PER_WORK);
    return line.costs();
  }

  private double[] costsOf(long[] weights) {
    return Arrays.stream(weights).mapToDouble(network::cost).toArray();
  }

  private static double[] leftToRouter(int count) {
    return DoubleStream.generate(() -> Double.NaN).limit(count).toArray();
  }

  static Seeds seedsOf(PlaceLookup.Ends pair, boolean ofDestination) {
    return ofDestination ? pair.destination().seeds() : pair.origin().seeds();
  }

  private static Snap pointOf(PlaceLookup.Ends pair, boolean ofDestination) {
    return (ofDestination ? pair.destination().waypoint().points() : pair.origin().points()).get(0);
  }
}
