package dev.wayfield.map.graph;

import static dev.wayfield.map.LocalPlane.EARTH_RADIUS_METRES;

import dev.wayfield.events.Node;
import dev.wayfield.map.Headings;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Shapes;
import java.util.List;

/** Where a graph's nodes lie, on a plane or on the Earth, and how far apart points are there. */
final class GraphPoints {

  private final boolean geographic;
  private final double[] xs;
  private final double[] ys;
  private final double[] planeXs;
  private final double[] planeYs;
  private double centreLongitude;
  private double centreLatitude;
  private int placedCount;

  GraphPoints(List<Node> nodes, boolean geographic) {
    this.geographic = geographic;
    xs = new double[nodes.size()];
    ys = new double[nodes.size()];
    for (int node = 0; node < xs.length; node++) {
      read(node, nodes.get(node));
    }
    boolean isOnPlane = !geographic && areAllPlaced();
    planeXs = isOnPlane ? xs : new double[xs.length];
    planeYs = isOnPlane ? ys : placedCount == 0 ? planeXs : new double[xs.length];
    for (int node = 0; node < xs.length && !isOnPlane; node++) {
      if (isPlaced(node)) {
        planeXs[node] = toPlaneX(xs[node], ys[node]);
        planeYs[node] = toPlaneY(xs[node], ys[node]);
      }
    }
  }

  private void read(int node, Node given) {
    Double x = given.getX();
    Double y = given.getY();
    xs[node] = Double.NaN;
    ys[node] = Double.NaN;
    if (x == null && y == null) {
      return;
    }
    if (x == null || y == null) {
      throw new MapException("node '" + given.getId() + "' needs both x and y, or neither");
    }
    if (!isPoint(x, y)) {
      throw new MapException(
          "node '%s' is at (%s, %s), which is no %s"
              .formatted(given.getId(), x, y, geographic ? "longitude and latitude" : "point"));
    }
    xs[node] = x;
    ys[node] = y;
    if (placedCount++ == 0) {
      centreLongitude = x;
      centreLatitude = y;
    }
  }

  /** The x at a fraction of the way between two nodes, which may cross longitude 180. */
  double xBetween(int from, int to, double fraction) {
    return geographic
        ? LocalPlane.wrap(xs[from] + fraction * LocalPlane.wrap(xs[to] - xs[from]))
        : xs[from] + fraction * (xs[to] - xs[from]);
  }

  double yBetween(int from, int to, double fraction) {
    return ys[from] + fraction * (ys[to] - ys[from]);
  }

  boolean isGeographic() {
    return geographic;
  }

  boolean isPoint(double x, double y) {
    return geographic
        ? Math.abs(x) <= 180 && Math.abs(y) <= 90
        : Math.abs(x) <= Shapes.MAX_COORDINATE && Math.abs(y) <= Shapes.MAX_COORDINATE;
  }

  boolean isPlaced(int node) {
    return !Double.isNaN(xs[node]);
  }

  boolean areAllPlaced() {
    return placedCount == xs.length;
  }

  /** NaN unless the nodes lie at two different points. */
  double heading(int from, int to) {
    double dx = xs[to] - xs[from];
    double dy = ys[to] - ys[from];
    return geographic
        ? Headings.of(dy, LocalPlane.wrap(dx) * cos((ys[from] + ys[to]) / 2))
        : Headings.of(dx, dy);
  }

  double x(int node) {
    return xs[node];
  }

  double y(int node) {
    return ys[node];
  }

  double planeX(int node) {
    return planeXs[node];
  }

  double planeY(int node) {
    return planeYs[node];
  }

  /** An orthographic projection centred on the first node, which lengthens no distance. */
  double toPlaneX(double x, double y) {
    return geographic ? EARTH_RADIUS_METRES * cos(y) * sin(x - centreLongitude) : x;
  }

  double toPlaneY(double x, double y) {
    if (!geographic) {
      return y;
    }
    return EARTH_RADIUS_METRES
        * (cos(centreLatitude) * sin(y) - sin(centreLatitude) * cos(y) * cos(x - centreLongitude));
  }

  /** NaN if the node has no coordinates. */
  double distance(double x, double y, int node) {
    return distance(x, y, xs[node], ys[node]);
  }

  double distance(double x0, double y0, double x1, double y1) {
    double dx = x0 - x1;
    double dy = y0 - y1;
    if (!geographic) {
      return Math.sqrt(dx * dx + dy * dy);
    }
    double sinY = sin(dy / 2);
    double sinX = sin(dx / 2);
    double haversine = sinY * sinY + cos(y0) * cos(y1) * sinX * sinX;
    return 2 * EARTH_RADIUS_METRES * StrictMath.asin(Math.sqrt(Math.min(1, haversine)));
  }

  double distance(int from, int to) {
    return distance(xs[from], ys[from], to);
  }

  // StrictMath, because costs come from these, and a replay on another machine must match.
  private static double sin(double degrees) {
    return StrictMath.sin(StrictMath.toRadians(degrees));
  }

  private static double cos(double degrees) {
    return StrictMath.cos(StrictMath.toRadians(degrees));
  }
}
