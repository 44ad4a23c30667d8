package dev.wayfield.tools.picture;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.List;

/**
 * Draws a route from a ring at its start to a dot at its end. A white outline keeps it visible on
 * any background.
 */
final class RouteLine {
  private RouteLine() {}

  static void paint(Graphics2D graphics, List<Point2D> points) {
    if (points.isEmpty()) {
      return;
    }
    Path2D line = through(points);
    stroke(graphics, line, Palette.PAPER, 4.5f);
    stroke(graphics, line, Palette.ROUTE, 2.5f);
    mark(graphics, points.get(0), Palette.PAPER, Palette.ROUTE);
    mark(graphics, points.get(points.size() - 1), Palette.ROUTE, Palette.INK);
  }

  static Path2D through(List<Point2D> points) {
    Path2D path = new Path2D.Double();
    path.moveTo(points.get(0).getX(), points.get(0).getY());
    points.stream().skip(1).forEach(point -> path.lineTo(point.getX(), point.getY()));
    return path;
  }

  static Shape dot(Point2D at, double radius) {
    return new Ellipse2D.Double(at.getX() - radius, at.getY() - radius, 2 * radius, 2 * radius);
  }

  private static void mark(Graphics2D graphics, Point2D at, Color inside, Color rim) {
    Shape dot = dot(at, 5);
    graphics.setColor(inside);
    graphics.fill(dot);
    stroke(graphics, dot, rim, 2);
  }

  private static void stroke(Graphics2D graphics, Shape shape, Color colour, float width) {
    graphics.setColor(colour);
    graphics.setStroke(new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    graphics.draw(shape);
  }
}
