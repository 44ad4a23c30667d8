package dev.wayfield.map.mesh;

import dev.wayfield.map.MapException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A mesh's two tolerances. They scale with its size, so that its unit does not matter.
 *
 * @param tolerance the error allowed in the input: a millionth of the bounding box's longest side
 * @param epsilon the rounding error of computed points, which is far smaller
 */
record MeshTolerance(double tolerance, double epsilon) {
  private static final double MIN_SIZE = 1e-9;

  static MeshTolerance of(List<Vertex> vertices) {
    DoubleSummaryStatistics x = range(vertices, vertex -> vertex.point().x());
    DoubleSummaryStatistics y = range(vertices, vertex -> vertex.point().y());
    DoubleSummaryStatistics z = range(vertices, Vertex::height);
    double size = Math.max(Math.max(extent(x), extent(y)), extent(z));
    if (size < MIN_SIZE) {
      throw new MapException(
          "the mesh has no area: all its corners are at " + vertices.get(0).point());
    }
    // Far from the origin, as in map projections, neighbouring doubles are further apart.
    double epsilon = size * 1e-10 + 4 * Math.ulp(Math.max(farthest(x), farthest(y)));
    return new MeshTolerance(Math.max(size * 1e-6, epsilon), epsilon);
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
