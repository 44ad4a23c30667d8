package dev.wayfield.routing.search.mesh;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Place;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Makes routes on a mesh: from a path of the dual graph, or by an exact search. */
public final class MeshRouter {
  /** An exact search gives up after it has looked at so many sides. */
  public static final long MAX_POLYANYA_SIDES = 10_000_000;

  /** How a search from point to point ended. Its work is the steps of its {@link SearchBudget}. */
  public sealed interface Outcome {
    long work();
  }

  public record Reached(Leg leg, long work) implements Outcome {}

  public record Unreachable(long work) implements Outcome {}

  /** The search stopped early; a route may still exist. */
  public record OverBudget(long work) implements Outcome {}

  private MeshRouter() {}

  /**
   * A short route, which costs no more than the taut line through the given polygons. It may leave
   * them for any that are open in the network.
   *
   * @param path neighbouring polygons, from that of {@code from} to that of {@code to}
   */
  public static MeshLeg along(Network network, int[] path, Snap from, Snap to) {
    WeightedMesh weighted = new WeightedMesh(network);
    MeshLine taut =
        Funnel.pull(weighted.mesh(), IntArrayList.wrap(path), Point2.of(from), Point2.of(to));
    return improve(weighted, taut);
  }

  static MeshLeg improve(WeightedMesh weighted, MeshLine taut) {
    return new MeshLeg(weighted.layout(), cheapen(weighted, taut));
  }

  static MeshLine cheapen(WeightedMesh weighted, MeshLine taut) {
    return weighted.network().isUniform()
        ? CorridorOptimizer.shorten(weighted.open(), taut)
        : new WeightedPathOptimizer(weighted).cheapen(taut);
  }

  /**
   * A short way out of a closure, to the boundary of the path's last polygon.
   *
   * @param inside the network with the closure open
   * @param isOutside the polygons that are really open, of which the route enters only its last
   */
  public static MeshLeg wayOut(Network inside, IntPredicate isOutside, int[] path, Snap from) {
    WeightedMesh weighted = new WeightedMesh(inside);
    int exit = path[path.length - 1];
    Point2 nearest = weighted.mesh().nearestIn(exit, Point2.of(from));
    MeshLine taut = Funnel.pull(weighted.mesh(), IntArrayList.wrap(path), Point2.of(from), nearest);
    PolygonFilter closure =
        new PolygonFilter(
            weighted.mesh(),
            polygon -> polygon == exit || (inside.isOpen(polygon) && !isOutside.test(polygon)));
    MeshLine shortened = CorridorOptimizer.shorten(closure, taut);
    MeshLine way = weighted.cost(shortened) <= weighted.cost(taut) ? shortened : taut;
    return new MeshLeg(
        weighted.layout(), MeshGoals.stopAtBoundary(weighted, way, polygon -> polygon == exit));
  }

  /** The straight lines that join some places, open or not; null if they leave the mesh. */
  static @Nullable MeshLeg through(MeshLayout layout, List<Place> places) {
    List<MeshLine.Stretch> stretches = new ArrayList<>();
    Snap start = layout.locations().snap(places.get(0), polygon -> true);
    Snap from = start;
    for (Place place : places) {
      Snap to = layout.locations().snap(place, polygon -> true);
      MeshLine line =
          from == null || to == null
              ? null
              : CorridorOptimizer.straightLine(PolygonFilter.whole(layout.mesh()), from, to);
      if (line == null) {
        return null;
      }
      stretches.addAll(line.stretches());
      from = to;
    }
    MeshLine line =
        MeshLine.withTrueCorners(
            Point2.of(requireNonNull(start)), stretches, layout.mesh().epsilon());
    return new MeshLeg(layout, line);
  }

  /**
   * The shortest route to the nearest of some goals, by Polyanya. It is the cheapest too if all
   * open polygons have one factor. It takes links, and ignores one-way areas. A goal that is cut
   * off costs a search of all that can be reached.
   *
   * @param onExpand is given a polygon each time that the search looks across it
   */
  public static Outcome shortest(
      Network network, Snap from, List<Snap> goals, long maxWork, IntConsumer onExpand) {
    return shortest(network, network::isOpen, from, goals, new SearchBudget(maxWork, onExpand));
  }

  /** The same over some open polygons. */
  static Outcome shortest(
      Network network, IntPredicate polygons, Snap from, List<Snap> goals, SearchBudget budget) {
    WeightedMesh weighted = new WeightedMesh(network);
    var filter = new PolygonFilter(weighted.mesh(), polygons);
    // With the likeliest goal first, its length rules out most of the others with no search.
    Polyanya.Found best = null;
    for (Snap goal : MeshGoals.nearestFirst(goals, from)) {
      double bound =
          best == null ? Double.POSITIVE_INFINITY : best.length() - weighted.mesh().epsilon();
      MeshLinks links = MeshLinks.of(network, filter, Point2.of(goal)::distanceTo);
      Polyanya.Result result = Polyanya.find(filter, links, from, goal, bound, budget);
      if (result instanceof Polyanya.Found found) {
        best = found;
      } else if (result instanceof Polyanya.OutOfWork) {
        return new OverBudget(budget.steps());
      }
    }
    return best == null
        ? new Unreachable(budget.steps())
        : new Reached(best.route().toLeg(weighted.layout()), budget.steps());
  }

  /** Costs, and the steps of the search for them. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record LineCosts(double[] costs, long work) {}

  /**
   * Whether {@link #costsFrom} serves a network. A way back then costs as much as the way there.
   */
  public static boolean servesManyGoals(Network network) {
    return new WeightedMesh(network).hasOnlyLengths() && network.links().isEmpty();
  }

  /**
   * The cost from an open point to each of many others, by one search. It is above {@code maxCost}
   * if there is no route within that, and NaN if the search met its limit of work first.
   */
  public static LineCosts costsFrom(
      Network network, Snap from, List<Snap> goals, double maxCost, long maxWork) {
    var budget = new SearchBudget(maxWork);
    var weighted = new WeightedMesh(network);
    double perLength = weighted.leastCostPerLength();
    double[] lengths =
        Polyanya.findLengths(
            weighted.open(),
            from,
            goals,
            maxCost / perLength + weighted.mesh().tolerance(),
            budget);
    return new LineCosts(
        Arrays.stream(lengths).map(length -> length * perLength).toArray(), budget.steps());
  }
}
