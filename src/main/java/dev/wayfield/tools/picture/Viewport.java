package dev.wayfield.tools.picture;

import java.awt.Dimension;
import java.awt.geom.Point2D;
import org.locationtech.jts.geom.Envelope;

/** Fits a part of the plane, whose y points up, into pixels, whose y points down. */
record Viewport(Envelope bounds, int pixels, int padding) {
  Dimension size() {
    return new Dimension(
        (int) Math.ceil(bounds.getWidth() * scale()) + 2 * padding,
        (int) Math.ceil(bounds.getHeight() * scale()) + 2 * padding);
  }

  Point2D pixel(double x, double y) {
    return new Point2D.Double(
        padding + (x - bounds.getMinX()) * scale(), padding + (bounds.getMaxY() - y) * scale());
  }

  private double scale() {
    return bounds.maxExtent() > 0 ? (pixels - 2 * padding) / bounds.maxExtent() : 1;
  }
}
