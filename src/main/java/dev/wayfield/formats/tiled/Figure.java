package dev.wayfield.formats.tiled;

import dev.wayfield.formats.text.DocumentNode;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.function.Function;

/**
 * The shape of a Tiled object.
 *
 * @param filled false for an open line or a point
 */
record Figure(Shape shape, boolean filled) {
  interface CellVisitor {
    void visit(int x, int y);
  }

  static final Figure UNIT_SQUARE = new Figure(new Rectangle2D.Double(0, 0, 1, 1), true);

  /** A figure must reach this far into a cell, so that touching its side does not count. */
  private static final double MIN_OVERLAP = 1e-6;

  /** The shape of an object that is no tile, around the object's own origin. */
  static Figure of(Function<String, DocumentNode> object) {
    if (object.apply("polyline").exists()) {
      return new Figure(path(object.apply("polyline")), false);
    }
    if (object.apply("polygon").exists()) {
      Path2D polygon = path(object.apply("polygon"));
      return new Figure(polygon, !polygon.getBounds2D().isEmpty());
    }
    double width = object.apply("width").number(0);
    double height = object.apply("height").number(0);
    if (width <= 0 || height <= 0) {
      return new Figure(new Line2D.Double(0, 0, width, height), false);
    }
    if (object.apply("ellipse").flag(false)) {
      return new Figure(new Ellipse2D.Double(0, 0, width, height), true);
    }
    double rounding = object.apply("capsule").flag(false) ? Math.min(width, height) : 0;
    return new Figure(new RoundRectangle2D.Double(0, 0, width, height, rounding, rounding), true);
  }

  /** From an object's own origin to its place and rotation. */
  static AffineTransform placing(Function<String, DocumentNode> object) {
    var placing =
        AffineTransform.getTranslateInstance(
            object.apply("x").number(0), object.apply("y").number(0));
    placing.rotate(Math.toRadians(object.apply("rotation").number(0)));
    return placing;
  }

  Figure moved(AffineTransform transform) {
    return new Figure(transform.createTransformedShape(shape), filled);
  }

  /** Visits the cells that it takes, some perhaps twice. It must be measured in cells. */
  void forEachCell(Rectangle bounds, CellVisitor visitor) {
    if (filled) {
      double inner = 1 - 2 * MIN_OVERLAP;
      forEachNear(
          shape,
          bounds,
          (x, y) -> {
            if (shape.intersects(x + MIN_OVERLAP, y + MIN_OVERLAP, inner, inner)) {
              visitor.visit(x, y);
            }
          });
      return;
    }
    double[] at = new double[6];
    Point2D from = null;
    for (PathIterator path = shape.getPathIterator(null); !path.isDone(); path.next()) {
      path.currentSegment(at);
      var to = new Point2D.Double(at[0], at[1]);
      if (from != null) {
        Line2D line = offTheSides(from, to);
        forEachNear(
            line,
            bounds,
            (x, y) -> {
              if (line.intersects(x, y, 1, 1)) {
                visitor.visit(x, y);
              }
            });
      }
      from = to;
    }
  }

  /** A line along the side of two cells must block one of them, and none beyond its ends. */
  private static Line2D offTheSides(Point2D from, Point2D to) {
    double trim = 10 * MIN_OVERLAP / Math.max(from.distance(to), 1);
    double dx = (to.getX() - from.getX()) * trim;
    double dy = (to.getY() - from.getY()) * trim;
    return new Line2D.Double(
        from.getX() + dx + MIN_OVERLAP, from.getY() + dy + MIN_OVERLAP / 2,
        to.getX() - dx + MIN_OVERLAP, to.getY() - dy + MIN_OVERLAP / 2);
  }

  private static void forEachNear(Shape shape, Rectangle bounds, CellVisitor visitor) {
    Rectangle2D near = shape.getBounds2D();
    int left = (int) Math.max(bounds.x, Math.floor(near.getMinX()));
    int top = (int) Math.max(bounds.y, Math.floor(near.getMinY()));
    for (int y = top; y < Math.min(bounds.getMaxY(), near.getMaxY()); y++) {
      for (int x = left; x < Math.min(bounds.getMaxX(), near.getMaxX()); x++) {
        visitor.visit(x, y);
      }
    }
  }

  private static Path2D path(DocumentNode points) {
    Path2D path = new Path2D.Double(Path2D.WIND_EVEN_ODD);
    for (DocumentNode point : points.items()) {
      if (path.getCurrentPoint() == null) {
        path.moveTo(point.get("x").number(), point.get("y").number());
      } else {
        path.lineTo(point.get("x").number(), point.get("y").number());
      }
    }
    return path;
  }
}
