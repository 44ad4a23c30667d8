package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Straightens a rough path that obeys one-way areas, and keeps it so. The path is cut into sections
 * that each lie on one kind of ground. Each is pulled taut, the points where they meet slide along
 * their sides, and sections that need no bend between them are joined. A step is kept only if the
 * result is allowed and no dearer.
 */
final class OneWayRefiner {
  private static final int MOVES_PER_STEP = 4;

  private final WeightedMesh weighted;
  private final NavMesh mesh;
  private final PolygonFilter filter;
  private final List<MeshLine> sections = new ArrayList<>();

  private OneWayRefiner(WeightedMesh weighted, PolygonFilter filter) {
    this.weighted = weighted;
    this.mesh = weighted.mesh();
    this.filter = filter;
  }

  /** Every stretch of the rough path must end in a corner. */
  static MeshLine refine(WeightedMesh weighted, PolygonFilter filter, MeshLine rough) {
    var refiner = new OneWayRefiner(weighted, filter);
    refiner.divide(rough);
    refiner.slideAll();
    refiner.join();
    List<MeshLine.Stretch> joined =
        refiner.sections.stream().flatMap(section -> section.stretches().stream()).toList();
    return MeshLine.withTrueCorners(rough.start(), joined, weighted.mesh().epsilon());
  }

  private void divide(MeshLine rough) {
    IntList corridor = rough.corridor();
    for (int first = 0, end = 1; end <= corridor.size(); end++) {
      int kind = corridor.getInt(first);
      if (end == corridor.size() || !isAlike(kind, corridor.getInt(end))) {
        MeshLine part = rough.part(first, end);
        MeshLine taut =
            orIfNoDearer(part, Funnel.pull(mesh, part.corridor(), part.start(), part.end()));
        var alike = new PolygonFilter(mesh, filter.isOpen().and(polygon -> isAlike(kind, polygon)));
        sections.add(orIfNoDearer(taut, CorridorOptimizer.shorten(alike, taut)));
        first = end;
      }
    }
  }

  private boolean isAlike(int polygon, int other) {
    Network network = weighted.network();
    return network.factor(polygon) == network.factor(other)
        && network.oneWaysOn(polygon).equals(network.oneWaysOn(other));
  }

  /** A pattern search: each joint tries steps of a share of its side, and the share is halved. */
  private void slideAll() {
    for (double share = 1.0 / 8; share > 1e-6; share /= 2) {
      boolean moved = true;
      for (int round = 0; moved && round < MOVES_PER_STEP; round++) {
        moved = false;
        for (int joint = 1; joint < sections.size(); joint++) {
          moved |= slide(joint, share) || slide(joint, -share);
        }
      }
    }
  }

  /**
   * Moves the start of a section. One that crosses an area at right angles can only move as a
   * whole, so that is tried next.
   */
  private boolean slide(int joint, double share) {
    int side = sideBefore(joint);
    double fraction = sections.get(joint).start().fractionAlong(mesh.start(side), mesh.end(side));
    List<Point2> moved = new ArrayList<>();
    Point2 point =
        mesh.start(side).towards(mesh.end(side), Math.max(0, Math.min(1, fraction + share)));
    for (int next = joint; point != null; next++) {
      moved.add(point);
      if (moveIfCheaper(joint, moved)) {
        return true;
      }
      point = parallelEnd(next, point);
    }
    return false;
  }

  /** Where a one-way section would end if it kept its direction; null if that misses its side. */
  private @Nullable Point2 parallelEnd(int index, Point2 start) {
    MeshLine section = sections.get(index);
    if (index + 1 == sections.size() || weighted.flow(section.from().node()).isFree()) {
      return null;
    }
    int side = sideBefore(index + 1);
    Point2 direction = section.end().minus(section.start());
    double fraction =
        direction.cross(start.minus(mesh.start(side)))
            / direction.cross(mesh.end(side).minus(mesh.start(side)));
    return fraction >= 0 && fraction <= 1
        ? mesh.start(side).towards(mesh.end(side), fraction)
        : null;
  }

  /** Gives the sections from {@code first} on these starts. */
  private boolean moveIfCheaper(int first, List<Point2> starts) {
    List<MeshLine> old = sections.subList(first - 1, first + starts.size());
    List<MeshLine> fresh = new ArrayList<>();
    for (int i = 0; i < old.size(); i++) {
      MeshLine section = old.get(i);
      fresh.add(
          Funnel.pull(
              mesh,
              section.corridor(),
              i == 0 ? section.start() : starts.get(i - 1),
              i == starts.size() ? section.end() : starts.get(i)));
    }
    boolean isCheaper = cost(fresh) < cost(old) - mesh.epsilon();
    if (isCheaper) {
      Collections.copy(old, fresh);
    }
    return isCheaper;
  }

  private void join() {
    for (int joint = 1; joint < sections.size(); joint++) {
      List<MeshLine> pair = sections.subList(joint - 1, joint + 1);
      IntList corridor = pair.get(0).corridor();
      corridor.addAll(pair.get(1).corridor());
      MeshLine taut = Funnel.pull(mesh, corridor, pair.get(0).start(), pair.get(1).end());
      if (weighted.cost(taut) <= cost(pair) + mesh.epsilon()) {
        pair.set(0, taut);
        pair.remove(1);
        joint = Math.max(0, joint - 2);
      }
    }
    sections.replaceAll(
        section -> orIfNoDearer(section, CorridorOptimizer.shorten(filter, section)));
  }

  private int sideBefore(int section) {
    return mesh.sideBetween(
        sections.get(section - 1).to().node(), sections.get(section).from().node());
  }

  private MeshLine orIfNoDearer(MeshLine kept, MeshLine candidate) {
    return weighted.cost(candidate) <= weighted.cost(kept) + mesh.epsilon() ? candidate : kept;
  }

  private double cost(List<MeshLine> lines) {
    return lines.stream().mapToDouble(weighted::cost).sum();
  }
}
