package dev.wayfield.map.mesh;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;

/** A mesh's polygons, indexed by their bounding boxes. */
final class MeshIndex {
  private final NavMesh mesh;
  private final BoxIndex boxes;
  private final Envelope bounds;

  private record Candidate(int polygon, double distance, double height) {}

  MeshIndex(NavMesh mesh) {
    this.mesh = mesh;
    this.boxes = new BoxIndex(IntStream.range(0, mesh.polygonCount()), this::box);
    bounds = new Envelope();
    IntStream.range(0, mesh.polygonCount()).mapToObj(this::box).forEach(bounds::expandToInclude);
  }

  /** The index of a cut mesh, which finds pieces through their polygons. */
  MeshIndex(NavMesh mesh, MeshIndex uncut) {
    this.mesh = mesh;
    this.boxes = uncut.boxes;
    this.bounds = uncut.bounds;
  }

  DoubleSummaryStatistics widths() {
    return IntStream.range(0, mesh.polygonCount())
        .mapToDouble(polygon -> box(polygon).getDiameter())
        .summaryStatistics();
  }

  Envelope box(int polygon) {
    return BoxIndex.box(mesh.corners(polygon));
  }

  /**
   * The polygons within the mesh's tolerance of a point, nearest first, on the floor whose height
   * there is nearest to the given one.
   */
  IntList polygonsAt(Point2 point, double height) {
    List<Candidate> candidates = new ArrayList<>();
    for (int polygon : around(point, mesh.tolerance())) {
      Point2 nearest = mesh.nearestIn(polygon, point);
      double distance = point.distanceTo(nearest);
      if (distance <= mesh.tolerance()) {
        candidates.add(new Candidate(polygon, distance, mesh.heightAt(polygon, nearest)));
      }
    }
    double floor =
        candidates.stream()
            .min(Comparator.comparingDouble(candidate -> Math.abs(candidate.height() - height)))
            .map(Candidate::height)
            .orElse(height);
    return IntArrayList.toList(
        candidates.stream()
            .filter(candidate -> mesh.isSameFloor(candidate.height(), floor))
            .sorted(Comparator.comparingDouble(Candidate::distance))
            .mapToInt(Candidate::polygon));
  }

  /** At least the polygons within a distance of a point. */
  IntList around(Point2 point, double distance) {
    Envelope box = BoxIndex.box(point);
    box.expandBy(distance);
    return overlapping(box);
  }

  /** The polygons whose bounding boxes overlap this one, sorted. */
  IntList overlapping(Envelope box) {
    IntList polygons = boxes.overlapping(box);
    if (mesh.cuts().isWhole()) {
      return polygons;
    }
    IntList pieces = new IntArrayList();
    polygons.forEach((int polygon) -> mesh.cuts().forEachPieceNear(polygon, box, pieces::add));
    pieces.sort(null);
    return pieces;
  }

  /** The mesh's bounding box, with a margin round it. */
  Envelope bounds(double margin) {
    var wider = new Envelope(bounds);
    wider.expandBy(margin);
    return wider;
  }
}
