package dev.wayfield.formats.site;

import dev.wayfield.formats.text.DocumentNode;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Angle;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;

/**
 * The curve of a LIF edge, which is a NURBS.
 *
 * @param startDirection in radians from the +x axis, or NaN if it has no length
 */
record Trajectory(double length, double startDirection, double endDirection) {
  private static final int SAMPLES_PER_SPAN = 64;
  private static final int MAX_DEGREE = 16;

  /** In metres. A curve whose ends are further than this from its nodes is not theirs. */
  private static final double END_TOLERANCE = 0.1;

  static Trajectory straight(Coordinate from, Coordinate to) {
    return along(List.of(from, to));
  }

  /** Null if the curve is malformed, or does not join these two points. */
  static @Nullable Trajectory of(DocumentNode nurbs, Coordinate from, Coordinate to) {
    double[] knots =
        nurbs.get("knotVector").items().stream().mapToDouble(DocumentNode::number).toArray();
    List<double[]> controls =
        nurbs.get("controlPoints").items().stream().map(Trajectory::homogeneous).toList();
    int degree = (int) nurbs.get("degree").number(1);
    if (degree < 1
        || degree > MAX_DEGREE
        || knots.length != controls.size() + degree + 1
        || IntStream.range(1, knots.length).anyMatch(i -> knots[i] < knots[i - 1])
        || controls.stream().anyMatch(control -> control[2] <= 0)) {
      return null;
    }
    var points = new CoordinateList();
    for (int span = degree; span < controls.size(); span++) {
      double width = knots[span + 1] - knots[span];
      for (int i = 0; width > 0 && i <= SAMPLES_PER_SPAN; i++) {
        points.add(
            pointAt(knots[span] + width * i / SAMPLES_PER_SPAN, span, degree, knots, controls),
            false);
      }
    }
    boolean joins =
        points.size() > 1
            && points.get(0).distance(from) <= END_TOLERANCE
            && points.get(points.size() - 1).distance(to) <= END_TOLERANCE;
    return joins ? along(points) : null;
  }

  private static Trajectory along(List<Coordinate> points) {
    int last = points.size() - 1;
    double length =
        IntStream.range(0, last).mapToDouble(i -> points.get(i).distance(points.get(i + 1))).sum();
    return length == 0
        ? new Trajectory(0, Double.NaN, Double.NaN)
        : new Trajectory(
            length,
            Angle.angle(points.get(0), points.get(1)),
            Angle.angle(points.get(last - 1), points.get(last)));
  }

  private static double[] homogeneous(DocumentNode control) {
    double weight = control.get("weight").number(1);
    return new double[] {
      control.get("x").number() * weight, control.get("y").number() * weight, weight
    };
  }

  /** De Boor's algorithm. */
  private static Coordinate pointAt(
      double at, int span, int degree, double[] knots, List<double[]> controls) {
    double[][] blend =
        controls.subList(span - degree, span + 1).stream()
            .map(double[]::clone)
            .toArray(double[][]::new);
    for (int round = 1; round <= degree; round++) {
      for (int i = degree; i >= round; i--) {
        double low = knots[span - degree + i];
        double share = (at - low) / (knots[span + 1 + i - round] - low);
        for (int axis = 0; axis < 3; axis++) {
          blend[i][axis] = (1 - share) * blend[i - 1][axis] + share * blend[i][axis];
        }
      }
    }
    return new Coordinate(blend[degree][0] / blend[degree][2], blend[degree][1] / blend[degree][2]);
  }
}
