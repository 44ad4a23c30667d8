package dev.wayfield.search.mesh;

import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point;
import dev.wayfield.search.mesh.Track.Stretch;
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
 * A* over a few points on each shared side, in a band of polygons around a track. Unlike the dual
 * graph, it sees that a route can clip the corner of a large slow polygon, or skirt along its edge.
 */
final class PortalSearch {
  private static final int MIN_BAND_RINGS = 3;
  private static final int MIN_BAND_POLYGONS = 250;
  private static final int PIECES_PER_SIDE = 4;
  private static final int STEPS_PER_POLYGON = 2_000;

  /** The key of the visit that ends the search, which is on no side. */
  private static final int GOAL = -1;

  private record Visit(
      int key, int polygon, Point point, double cost, double estimate, @Nullable Visit previous) {}

  private final Terrain terrain;
  private final NavMesh mesh;
  private final Track track;
  private final Floor band;
  private final int cheapestFactor;
  private final Int2DoubleOpenHashMap costs = new Int2DoubleOpenHashMap();
  private final PriorityQueue<Visit> queue =
      new PriorityQueue<>(Comparator.comparingDouble(Visit::estimate).thenComparingInt(Visit::key));

  private PortalSearch(Terrain terrain, Track track, IntSet band, int cheapestFactor) {
    this.terrain = terrain;
    this.mesh = terrain.mesh();
    this.track = track;
    this.band = new Floor(mesh, band::contains);
    this.cheapestFactor = cheapestFactor;
    costs.defaultReturnValue(Double.POSITIVE_INFINITY);
  }

  /** A rough track between the same ends. Empty if the band has one factor, or is too much work. */
  static Optional<Track> near(Terrain terrain, Track track) {
    IntSet band = band(terrain.open(), track.corridor());
    var factors = band.intStream().map(terrain::factor).summaryStatistics();
    return factors.getMin() == factors.getMax()
        ? Optional.empty()
        : new PortalSearch(terrain, track, band, factors.getMin())
            .search(new Effort((long) STEPS_PER_POLYGON * band.size()));
  }

  private static IntSet band(Floor floor, IntList corridor) {
    NavMesh mesh = floor.mesh();
    IntSet band = new IntOpenHashSet(corridor);
    IntList ring = corridor;
    for (int i = 0;
        !ring.isEmpty() && (i < MIN_BAND_RINGS || band.size() < MIN_BAND_POLYGONS);
        i++) {
      IntList outer = new IntArrayList();
      for (int polygon : ring) {
        for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
          if (floor.across(side) != NavMesh.NONE && band.add(mesh.neighbour(side))) {
            outer.add(mesh.neighbour(side));
          }
        }
      }
      ring = outer;
    }
    return band;
  }

  private Optional<Track> search(Effort effort) {
    expand(new Visit(GOAL, track.from().node(), track.start(), 0, 0, null), effort);
    while (!queue.isEmpty() && !effort.isSpent()) {
      Visit visit = queue.remove();
      if (visit.key() == GOAL) {
        return Optional.of(trackTo(visit));
      }
      if (visit.cost() == costs.get(visit.key())) {
        expand(visit, effort);
      }
    }
    return Optional.empty();
  }

  private void expand(Visit visit, Effort effort) {
    int polygon = visit.polygon();
    if (polygon == track.to().node()) {
      offer(visit, GOAL, polygon, track.end());
    }
    for (int side = mesh.firstSide(polygon); side < mesh.firstSide(polygon + 1); side++) {
      if (band.across(side) == NavMesh.NONE) {
        continue;
      }
      for (int piece = 0; piece <= PIECES_PER_SIDE; piece++) {
        effort.step();
        Point point = mesh.start(side).towards(mesh.end(side), (double) piece / PIECES_PER_SIDE);
        offer(visit, side * (PIECES_PER_SIDE + 1) + piece, mesh.neighbour(side), point);
      }
    }
  }

  private void offer(Visit from, int key, int polygon, Point point) {
    double cost = from.cost() + from.point().distanceTo(point) * terrain.factor(from.polygon());
    if (cost < costs.get(key)) {
      costs.put(key, cost);
      double estimate = cost + point.distanceTo(track.end()) * cheapestFactor;
      queue.add(new Visit(key, polygon, point, cost, estimate, from));
    }
  }

  private Track trackTo(Visit goal) {
    List<Stretch> stretches = new ArrayList<>();
    Point end = goal.point();
    for (Visit visit = goal.previous(); visit != null; visit = visit.previous()) {
      stretches.add(new Stretch(visit.polygon(), end, true));
      end = visit.point();
    }
    Collections.reverse(stretches);
    return Track.withTrueCorners(track.start(), stretches, mesh.grain());
  }
}
