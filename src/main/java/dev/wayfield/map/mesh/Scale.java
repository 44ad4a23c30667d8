package dev.wayfield.map.mesh;

import dev.wayfield.map.MapException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The two small distances of a mesh, which follow its size so that its unit does not matter.
 *
 * @param tolerance what the input may be off by: a millionth of the bounding box's longest side
 * @param grain what arithmetic may be off by, which is far less
 */
record Scale(double tolerance, double grain) {
  private static final double MIN_SIZE = 1e-9;

  static Scale of(List<Vertex> vertices) {
    DoubleSummaryStatistics x = range(vertices, vertex -> vertex.point().x());
    DoubleSummaryStatistics y = range(vertices, vertex -> vertex.point().y());
    DoubleSummaryStatistics z = range(vertices, Vertex::height);
    double size = Math.max(Math.max(extent(x), extent(y)), extent(z));
    if (size < MIN_SIZE) {
      throw new MapException(
          "the mesh has no area: all its corners are at " + vertices.get(0).point());
    }
    // Far from the origin, as in map projections, neighbouring doubles are further apart.
    double grain = size * 1e-10 + 4 * Math.ulp(Math.max(farthest(x), farthest(y)));
    return new Scale(Math.max(size * 1e-6, grain), grain);
  }

  private static DoubleSummaryStatistics range(
      List<Vertex> vertices, ToDoubleFunction<Vertex> axis) {
    return vertices.stream().mapToDouble(axis).summaryStatistics();
  }

  private static double extent(DoubleSummaryStatistics range) {
    return range.getMax() - range.getMin();
  }

  private static double farthest(DoubleSummaryStatistics range) {
    return Math.max(-range.getMin(), range.getMax());
  }
}
