package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.routing.search.mesh.MeshLine.Stretch;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * A* over a few points on each shared side, in a band of polygons around a path. Unlike the dual
 * graph, it sees that a route can clip the corner of a large slow polygon, or run along its edge.
 */
final class PortalSearch {
  private static final int MIN_BAND_RINGS = 3;
  private static final int MIN_BAND_POLYGONS = 250;
  private static final int PIECES_PER_SIDE = 4;
  private static final int STEPS_PER_POLYGON = 2_000;

  /** The key of the visit that ends the search, which is on no side. */
  private static final int GOAL = -1;

  private record Visit(
      int key, int polygon, Point2 point, double cost, double estimate, @Nullable Visit previous) {}

  private final WeightedMesh weighted;
  private final NavMesh mesh;
  private final MeshLine path;
  private final PolygonFilter band;
  private final int cheapestFactor;
  private final Int2DoubleOpenHashMap costs = new Int2DoubleOpenHashMap();
  private final PriorityQueue<Visit> queue =
      new PriorityQueue<>(Comparator.comparingDouble(Visit::estimate).thenComparingInt(Visit::key));

  private PortalSearch(WeightedMesh weighted, MeshLine path, IntSet band, int cheapestFactor) {
    this.weighted = weighted;
    this.mesh = weighted.mesh();
    this.path = path;
    this.band = new PolygonFilter(mesh, band::contains);
    this.cheapestFactor = cheapestFactor;
    costs.defaultReturnValue(Double.POSITIVE_INFINITY);
  }

  /** A rough path between the same ends. Empty if the band has one factor, or is too much work. */
  static Optional<MeshLine> near(WeightedMesh weighted, MeshLine path) {
    IntSet band = band(weighted.open(), path.corridor());
    var factors = band.intStream().map(weighted::factor).summaryStatistics();
    return factors.getMin() == factors.getMax()
        ? Optional.empty()
        : new PortalSearch(weighted, path, band, factors.getMin())
            .search(new SearchBudget((long) STEPS_PER_POLYGON * band.size()));
  }

  private static IntSet band(PolygonFilter filter, IntList corridor) {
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
      }
      ring = outer;
    }
    return band;
  }

  private Optional<MeshLine> search(SearchBudget budget) {
    expand(new Visit(GOAL, path.from().node(), path.start(), 0, 0, null), budget);
    while (!queue.isEmpty() && !budget.isSpent()) {
      Visit visit = queue.remove();
      if (visit.key() == GOAL) {
        return Optional.of(pathTo(visit));
      }
      if (visit.cost() == costs.get(visit.key())) {
        expand(visit, budget);
      }
    }
    return Optional.empty();
  }

  private void expand(Visit visit, SearchBudget budget) {
    int polygon = visit.polygon();
    if (polygon == path.to().node()) {
      offer(visit, GOAL, polygon, path.end());
    }
    for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
      if (band.across(side) == NavMesh.NONE) {
        continue;
      }
      for (int piece = 0; piece <= PIECES_PER_SIDE; piece++) {
        budget.step();
        Point2 point = mesh.start(side).towards(mesh.end(side), (double) piece / PIECES_PER_SIDE);
        offer(visit, side * (PIECES_PER_SIDE + 1) + piece, mesh.neighbour(side), point);
      }
    }
  }

  private void offer(Visit from, int key, int polygon, Point2 point) {
    double cost = from.cost() + from.point().distanceTo(point) * weighted.factor(from.polygon());
    if (cost < costs.get(key)) {
      costs.put(key, cost);
      double estimate = cost + point.distanceTo(path.end()) * cheapestFactor;
      queue.add(new Visit(key, polygon, point, cost, estimate, from));
    }
  }

  private MeshLine pathTo(Visit goal) {
    List<Stretch> segments = new ArrayList<>();
    Point2 end = goal.point();
    for (Visit visit = goal.previous(); visit != null; visit = visit.previous()) {
      segments.add(new Stretch(visit.polygon(), end, true));
      end = visit.point();
    }
    Collections.reverse(segments);
    return MeshLine.withTrueCorners(path.start(), segments, mesh.epsilon());
  }
}
