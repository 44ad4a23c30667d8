package dev.wayfield.map.mesh;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.hprtree.HPRtree;

/** Numbered things, found by their bounding boxes. Once made, it is safe for many threads. */
final class BoxIndex {
  private final HPRtree tree = new HPRtree();

  BoxIndex(IntStream numbers, IntFunction<Envelope> boxOf) {
    numbers.forEach(number -> tree.insert(boxOf.apply(number), number));
    tree.build();
  }

  /** In rising order, whatever the shape of the tree. */
  IntArrayList overlapping(Envelope box) {
    IntArrayList found = new IntArrayList();
    tree.query(box, number -> found.add((int) number));
    found.sort(null);
    return found;
  }

  static Envelope box(Point2... points) {
    return box(Arrays.asList(points));
  }

  static Envelope box(List<Point2> points) {
    Envelope box = new Envelope();
    for (Point2 point : points) {
      box.expandToInclude(point.x(), point.y());
    }
    return box;
  }
}
