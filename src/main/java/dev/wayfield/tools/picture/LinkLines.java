package dev.wayfield.tools.picture;

import dev.wayfield.map.Link;
import dev.wayfield.map.edit.LiveMap;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.HashSet;
import java.util.Set;

/** Draws each link as a dashed line, with a square on each end where it can be entered. */
final class LinkLines {
  private static final double SQUARE_PIXELS = 8;

  private LinkLines() {}

  static void paint(Graphics2D graphics, LiveMap map, MapDrawing drawing) {
    Set<String> drawn = new HashSet<>();
    for (Link link : map.links().all()) {
      Point2D from = drawing.pixel(map.layout().place(link.from()));
      Point2D to = drawing.pixel(map.layout().place(link.to()));
      if (from == null || to == null) {
        continue;
      }
      graphics.setColor(map.network().isOpen(link) ? Palette.LINK : Palette.CLOSED);
      // The dashes of the way back would fill the gaps.
      if (drawn.add(link.name())) {
        graphics.setStroke(dashed(1.5f));
        graphics.draw(new Line2D.Double(from, to));
      }
      graphics.fill(
          new Rectangle2D.Double(
              from.getX() - SQUARE_PIXELS / 2,
              from.getY() - SQUARE_PIXELS / 2,
              SQUARE_PIXELS,
              SQUARE_PIXELS));
    }
  }

  static BasicStroke dashed(float width) {
    return new BasicStroke(
        width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {6, 5}, 0);
  }
}
