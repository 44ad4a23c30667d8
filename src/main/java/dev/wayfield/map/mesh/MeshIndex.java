package dev.wayfield.map.mesh;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;

/** A mesh's polygons, indexed by their bounding boxes. */
final class MeshIndex {
  private final NavMesh mesh;
  private final BoxIndex boxes;
  private final Envelope bounds = new Envelope();

  private record Candidate(int polygon, double distance, double height) {}

  MeshIndex(NavMesh mesh) {
    this.mesh = mesh;
    this.boxes = new BoxIndex(IntStream.range(0, mesh.polygonCount()), this::box);
    IntStream.range(0, mesh.polygonCount()).mapToObj(this::box).forEach(bounds::expandToInclude);
  }

  Envelope box(int polygon) {
    return BoxIndex.box(mesh.corners(polygon).toArray(Point2[]::new));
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
    return boxes.overlapping(box);
  }

  /** The part of a box that is within the mesh's bounds. */
  Envelope clip(Envelope box) {
    return box.intersection(bounds);
  }
}
