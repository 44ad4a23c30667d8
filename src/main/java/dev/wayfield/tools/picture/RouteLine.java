package dev.wayfield.tools.picture;

import dev.wayfield.events.Place;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;

/**
 * Draws a route from a ring at its start to a dot at its end. A white outline keeps it visible on
 * any background. It is dashed where it takes a link.
 */
final class RouteLine {
  private RouteLine() {}

  static void paint(Graphics2D graphics, List<Place> route, MapDrawing drawing) {
    List<Point2D> points = new ArrayList<>();
    Path2D steps = new Path2D.Double();
    Path2D links = new Path2D.Double();
    for (Place place : route) {
      Point2D at = drawing.pixel(place);
      if (at == null) {
        continue;
      }
      if (points.isEmpty() || place.getLink() != null) {
        steps.moveTo(at.getX(), at.getY());
      } else {
        steps.lineTo(at.getX(), at.getY());
      }
      if (!points.isEmpty() && place.getLink() != null) {
        links.append(new Line2D.Double(points.get(points.size() - 1), at), false);
      }
      points.add(at);
    }
    if (points.isEmpty()) {
      return;
    }
    stroke(graphics, steps, Palette.PAPER, 4.5f);
    stroke(graphics, links, Palette.PAPER, 4.5f);
    stroke(graphics, steps, Palette.ROUTE, 2.5f);
    graphics.setStroke(LinkLines.dashed(2.5f));
    graphics.draw(links);
    mark(graphics, points.get(0), Palette.PAPER, Palette.ROUTE);
    mark(graphics, points.get(points.size() - 1), Palette.ROUTE, Palette.INK);
  }

  static Path2D through(List<Point2D> points) {
    Path2D path = new Path2D.Double();
    path.moveTo(points.get(0).getX(), points.get(0).getY());
    points.stream().skip(1).forEach(point -> path.lineTo(point.getX(), point.getY()));
    return path;
  }

  /** An arrow's head. The angle is in radians, and turns from right to down. */
  static Shape chevron(Point2D tip, double angle, double size) {
    return through(List.of(wing(tip, angle + 0.5, size), tip, wing(tip, angle - 0.5, size)));
  }

  private static Point2D wing(Point2D tip, double angle, double size) {
    return new Point2D.Double(
        tip.getX() - size * Math.cos(angle), tip.getY() - size * Math.sin(angle));
  }

  static Shape dot(Point2D at, double radius) {
    return new Ellipse2D.Double(at.getX() - radius, at.getY() - radius, 2 * radius, 2 * radius);
  }

  static void mark(Graphics2D graphics, Point2D at, Color inside, Color rim) {
    Shape dot = dot(at, 5);
    graphics.setColor(inside);
    graphics.fill(dot);
    stroke(graphics, dot, rim, 2);
  }

  static void stroke(Graphics2D graphics, Shape shape, Color colour, float width) {
    graphics.setColor(colour);
    graphics.setStroke(new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    graphics.draw(shape);
  }
}
