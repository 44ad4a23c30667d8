package dev.wayfield.map.mesh;

import dev.wayfield.map.Adjacency;
import java.util.stream.IntStream;

/**
 * A node at each polygon's centre of gravity, and an arc through each shared side. An arc takes the
 * shortest way through its side, and has a part in each polygon, since their factors may differ.
 */
final class DualGraph {
  /**
   * Fine enough to order routes, and coarse enough that the largest mesh's weights cannot overflow.
   */
  private static final int UNITS_PER_MEAN_PART = 1 << 16;

  final Adjacency arcs;
  final long[] unitsInTail;
  final long[] unitsInHead;

  /** The length of one unit. */
  final double unit;

  final double meanPart;

  DualGraph(NavMesh mesh) {
    this(
        mesh,
        IntStream.range(0, mesh.sideCount())
            .filter(side -> mesh.twin(side) != NavMesh.NONE)
            .mapToDouble(side -> part(mesh, side))
            .average()
            .orElse(Math.sqrt(mesh.area(0))));
  }

  /** {@code meanPart} need only be roughly right. */
  DualGraph(NavMesh mesh, double meanPart) {
    this.meanPart = meanPart;
    unit = meanPart / UNITS_PER_MEAN_PART;
    int[] arcOfSide = new int[mesh.sideCount()];
    int count = 0;
    for (int side = 0; side < arcOfSide.length; side++) {
      arcOfSide[side] = mesh.twin(side) == NavMesh.NONE ? NavMesh.NONE : count++;
    }
    int[] tails = new int[count];
    int[] heads = new int[count];
    unitsInTail = new long[count];
    unitsInHead = new long[count];
    for (int side = 0; side < arcOfSide.length; side++) {
      int arc = arcOfSide[side];
      if (arc != NavMesh.NONE) {
        tails[arc] = mesh.polygonOf(side);
        heads[arc] = mesh.neighbour(side);
        unitsInTail[arc] = units(part(mesh, side));
        unitsInHead[arcOfSide[mesh.twin(side)]] = unitsInTail[arc];
      }
    }
    arcs = new Adjacency(mesh.polygonCount(), tails, heads);
  }

  /** Rounding up keeps the straight line between centres a lower bound. */
  private long units(double length) {
    return Math.max(1, (long) Math.ceil(length / unit));
  }

  /** The length from the centre of a side's polygon to where the arc crosses that side. */
  private static double part(NavMesh mesh, int side) {
    Point2 start = mesh.start(side);
    Point2 end = mesh.end(side);
    Point2 here = mesh.centre(mesh.polygonOf(side));
    Point2 there = mesh.centre(mesh.neighbour(side));
    double before = Math.abs(here.offsetFrom(start, end));
    double after = Math.abs(there.offsetFrom(start, end));
    return here.distanceTo(here.towards(there, before / (before + after)).nearestOn(start, end));
  }
}
