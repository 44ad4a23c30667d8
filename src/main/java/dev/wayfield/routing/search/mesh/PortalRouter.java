package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.leg.LinkedLeg;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;

/** Makes routes by {@link PortalSearch}, where the dual graph sees too little. */
public final class PortalRouter {
  private static final int MIN_BAND_RINGS = 3;
  private static final int MIN_BAND_POLYGONS = 250;
  private static final int STEPS_PER_POLYGON = 2_000;

  /** Enough to search some 100,000 polygons. */
  private static final long MAX_STEPS = 40_000_000;

  private PortalRouter() {}

  /** A rough path between the same ends. Empty if the band has one factor, or is too much work. */
  static Optional<MeshLine> acrossFactors(WeightedMesh weighted, MeshLine path) {
    IntSet band = band(weighted.open(), Links.NONE, path.corridor());
    var factors = band.intStream().map(weighted::factor).summaryStatistics();
    if (factors.getMin() == factors.getMax()) {
      return Optional.empty();
    }
    var filter = new PolygonFilter(weighted.mesh(), band::contains);
    var budget = new SearchBudget((long) STEPS_PER_POLYGON * band.size());
    return new PortalSearch(
            weighted, filter, new MeshTarget(path.to()), null, factors.getMin(), budget)
        .from(List.of(path.from()), point -> {})
        .map(
            route ->
                MeshLine.withTrueCorners(
                    path.start(), route.walks().get(0).stretches(), weighted.mesh().epsilon()));
  }

  /**
   * A route near a leg that was just found, which chooses its links by where they really start. It
   * does not search if no link can matter.
   */
  public static MeshRouter.Outcome overLinksNear(
      Network network, Leg leg, Snap from, MeshTarget target) {
    double perLength = new WeightedMesh(network).leastCostPerLength();
    double overLinks =
        network
            .links()
            .leastOver(
                entrance -> perLength * Point2.of(from).distanceTo(Point2.of(entrance)),
                exit -> perLength * target.distanceFrom(Point2.of(exit)));
    if (!leg.takesLinkAfter(0) && overLinks >= leg.cost(network, 0)) {
      return new MeshRouter.Unreachable(0);
    }
    var corridor = new IntArrayList();
    for (Leg part : leg instanceof LinkedLeg linked ? linked.parts() : List.of(leg)) {
      corridor.addAll(((MeshLeg) part).line().corridor());
    }
    IntSet band = band(new WeightedMesh(network).open(), network.links(), corridor);
    long maxSteps = (long) STEPS_PER_POLYGON * band.size();
    return new WeightedMesh(network).hasOnlyLengths() && !target.takesPolygons()
        ? MeshRouter.shortest(
            network, band::contains, from, target.points(), new SearchBudget(maxSteps))
        : within(network, band::contains, from, target, maxSteps);
  }

  /** A route over some open polygons, which obeys one-way areas. */
  public static MeshRouter.Outcome within(
      Network network, IntPredicate polygons, Snap from, MeshTarget target) {
    return within(network, polygons, from, target, MAX_STEPS);
  }

  private static MeshRouter.Outcome within(
      Network network, IntPredicate polygons, Snap from, MeshTarget target, long maxWork) {
    var weighted = new WeightedMesh(network);
    var filter = new PolygonFilter(weighted.mesh(), polygons);
    var budget = new SearchBudget(maxWork);
    Optional<LinkedLine> rough =
        search(weighted, filter, target, budget).from(filter.pointsAround(from), point -> {});
    if (rough.isEmpty()) {
      return budget.isSpent()
          ? new MeshRouter.OverBudget(budget.steps())
          : new MeshRouter.Unreachable(budget.steps());
    }
    LinkedLine route = rough.get().withWalks(walk -> refine(weighted, filter, walk));
    return new MeshRouter.Reached(
        MeshGoals.stopAtBoundary(network, route.toLeg(weighted.layout()), target::takesAllOf),
        budget.steps());
  }

  /**
   * Visits segments that together bound all the ground that one-way areas let an agent reach.
   *
   * @return the work that this took
   */
  public static long forEachRimInReach(
      Network network, List<Snap> starts, BiConsumer<Snap, Point2> segments) {
    var weighted = new WeightedMesh(network);
    var budget = new SearchBudget(MAX_STEPS);
    var done = new BitSet();
    search(weighted, weighted.open(), new MeshTarget(network, List.of(), new int[0]), budget)
        .from(
            starts.stream().flatMap(start -> weighted.open().pointsAround(start).stream()).toList(),
            point -> {
              if (!done.get(point.node())) {
                Flow flow = weighted.flow(point.node());
                forEachRim(weighted.mesh(), flow, point, segments);
                done.set(point.node(), flow.isFree());
              }
            });
    return budget.steps();
  }

  /** The rim of what can be reached from a point within its polygon. */
  private static void forEachRim(
      NavMesh mesh, Flow flow, Snap point, BiConsumer<Snap, Point2> segments) {
    int polygon = point.node();
    segments.accept(point, Point2.of(point));
    for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
      Flow.Span span = flow.reach(Point2.of(point), mesh.start(side), mesh.end(side));
      if (span != null) {
        Point2 low = mesh.start(side).towards(mesh.end(side), span.low());
        Point2 high = mesh.start(side).towards(mesh.end(side), span.high());
        segments.accept(low.in(polygon), high);
        segments.accept(point, low);
        segments.accept(point, high);
      }
    }
  }

  static PortalSearch search(
      WeightedMesh weighted, PolygonFilter filter, MeshTarget target, SearchBudget budget) {
    Network network = weighted.network();
    MeshLinks links = MeshLinks.of(network, filter, target::distanceFrom);
    return new PortalSearch(weighted, filter, target, links, network.cheapestFactor(), budget);
  }

  private static MeshLine refine(WeightedMesh weighted, PolygonFilter filter, MeshLine rough) {
    if (weighted.network().hasOneWays()) {
      return OneWayRefiner.refine(weighted, filter, rough);
    }
    return MeshRouter.cheapen(
        weighted, Funnel.pull(weighted.mesh(), rough.corridor(), rough.start(), rough.end()));
  }

  /** The polygons of a corridor, and some rings of those that sides and links lead to. */
  private static IntSet band(PolygonFilter filter, Links links, IntList corridor) {
    NavMesh mesh = filter.mesh();
    IntSet band = new IntOpenHashSet(corridor);
    IntList ring = corridor;
    for (int i = 0;
        !ring.isEmpty() && (i < MIN_BAND_RINGS || band.size() < MIN_BAND_POLYGONS);
        i++) {
      IntList outer = new IntArrayList();
      for (int polygon : ring) {
        for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
          if (filter.across(side) != NavMesh.NONE && band.add(mesh.neighbour(side))) {
            outer.add(mesh.neighbour(side));
          }
        }
        for (int link : links.leaving(polygon)) {
          int exit = links.get(link).to().node();
          if (filter.isOpen().test(exit) && band.add(exit)) {
            outer.add(exit);
          }
        }
      }
      ring = outer;
    }
    return band;
  }
}
