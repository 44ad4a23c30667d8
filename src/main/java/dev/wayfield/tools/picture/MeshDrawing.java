package dev.wayfield.tools.picture;

import dev.wayfield.events.Place;
import dev.wayfield.map.OneWay;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Point2;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** A mesh from above, with faint lines between its polygons. Upper floors cover lower ones. */
final class MeshDrawing implements MapDrawing {
  private static final int PADDING = 8;

  private static final int ARROW_GAP_PIXELS = 20;

  private final LiveMap map;
  private final MeshLayout layout;
  private final Viewport view;

  MeshDrawing(LiveMap map, MeshLayout layout, int pixels) {
    this.map = map;
    this.layout = layout;
    Envelope bounds = new Envelope();
    for (int polygon = 0; polygon < layout.nodeCount(); polygon++) {
      layout.mesh().corners(polygon).forEach(at -> bounds.expandToInclude(at.x(), at.y()));
    }
    this.view = new Viewport(bounds, pixels, PADDING);
  }

  @Override
  public Dimension size() {
    return view.size();
  }

  @Override
  public void paint(Graphics2D graphics, Shading shading) {
    graphics.setColor(Palette.WALL);
    graphics.fill(new Rectangle(size()));
    graphics.setStroke(new BasicStroke(0.7f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL));
    for (int polygon : lowestFirst()) {
      Path2D outline =
          RouteLine.through(
              layout.mesh().corners(polygon).stream()
                  .map(at -> view.pixel(at.x(), at.y()))
                  .toList());
      outline.closePath();
      Color colour = shading.node(polygon, Palette.FLOOR);
      graphics.setColor(colour);
      graphics.fill(outline);
      graphics.setColor(Palette.mix(colour, Palette.WALL, 0.1));
      graphics.draw(outline);
      if (!map.isClosed(polygon)) {
        map.network().oneWaysOn(polygon).forEach(area -> paintArrows(graphics, outline, area));
      }
    }
  }

  /** The arrows stand on one lattice across the picture, whatever the shapes of the polygons. */
  private static void paintArrows(Graphics2D graphics, Path2D outline, OneWay area) {
    Rectangle box = outline.getBounds();
    graphics.setColor(Palette.LINK);
    for (int y = box.y - box.y % ARROW_GAP_PIXELS; y <= box.getMaxY(); y += ARROW_GAP_PIXELS) {
      for (int x = box.x - box.x % ARROW_GAP_PIXELS; x <= box.getMaxX(); x += ARROW_GAP_PIXELS) {
        if (outline.contains(x, y)) {
          // In the picture, y points down.
          graphics.draw(RouteLine.chevron(new Point2D.Double(x, y), -area.radians(), 7));
        }
      }
    }
  }

  @Override
  public @Nullable Point2D pixel(Place place) {
    return place.getX() == null || place.getY() == null
        ? null
        : view.pixel(place.getX(), place.getY());
  }

  private List<Integer> lowestFirst() {
    return IntStream.range(0, layout.nodeCount())
        .boxed()
        .sorted(Comparator.comparingDouble(this::height))
        .toList();
  }

  private double height(int polygon) {
    Point2 centre = layout.mesh().centre(polygon);
    return layout.mesh().hasHeights() ? layout.mesh().heightAt(polygon, centre) : 0;
  }
}
