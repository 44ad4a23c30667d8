package dev.wayfield.tools.picture;

import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.map.grid.GridFloor;
import dev.wayfield.map.grid.GridLayout;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;

/** A grid, as squares. Where many cells share a pixel, it has their mean colour. */
final class GridDrawing implements MapDrawing {
  private static final int MAX_CELL_PIXELS = 48;

  private static final int ARROW_GAP_PIXELS = 12;

  private final LiveMap map;
  private final GridLayout grid;
  private final int width;
  private final int height;

  GridDrawing(LiveMap map, GridLayout grid, int pixels) {
    this.map = map;
    this.grid = grid;
    double fit = (double) pixels / Math.max(grid.width(), grid.height());
    // Whole pixels keep all cells the same size.
    double scale = fit < 1 ? fit : Math.min((double) Math.round(fit), MAX_CELL_PIXELS);
    this.width = Math.max(1, (int) Math.round(grid.width() * scale));
    this.height = Math.max(1, (int) Math.round(grid.height() * scale));
  }

  @Override
  public Dimension size() {
    return new Dimension(width, height);
  }

  @Override
  public void paint(Graphics2D graphics, Shading shading) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        image.setRGB(x, y, meanColour(x, y, shading).getRGB());
      }
    }
    graphics.drawImage(image, 0, 0, null);
    map.named().values().stream()
        .filter(overlay -> overlay.op() == Op.ONE_WAY)
        .forEach(area -> paintArrows(graphics, area));
  }

  @Override
  public List<String> notes() {
    return MapDrawing.floorNotes(grid);
  }

  /** One arrow in each small square of the picture that has an open cell of a one-way area. */
  private void paintArrows(Graphics2D graphics, ResolvedEdit area) {
    double heading = Math.toRadians(Objects.requireNonNull(area.edit().getHeading()));
    var marked = new BitSet();
    graphics.setColor(Palette.LINK);
    graphics.setStroke(new BasicStroke(1.3f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    for (int cell : area.elements()) {
      Point2D at = pixel(cell);
      int square = (int) at.getY() / ARROW_GAP_PIXELS * width + (int) at.getX() / ARROW_GAP_PIXELS;
      if (!map.isClosed(cell) && !marked.get(square)) {
        marked.set(square);
        // In a frame, y points up.
        double angle =
            grid.floorAt(cell).frame() == null
                ? heading
                : Math.toRadians(grid.floorAt(cell).yaw().degrees()) - heading;
        var tip =
            new Point2D.Double(at.getX() + 3 * Math.cos(angle), at.getY() + 3 * Math.sin(angle));
        graphics.draw(RouteLine.chevron(tip, angle, 6));
      }
    }
  }

  @Override
  public @Nullable Point2D pixel(Place place) {
    int node = grid.locate(place);
    return node == Layout.OFF_MAP ? null : pixel(node);
  }

  @Override
  public @Nullable Point2D exactPixel(Place point) {
    GridFloor floor = grid.floor(point.getFloor());
    if (floor == null) {
      return null;
    }
    Coordinate at = floor.inCells(point);
    return new Point2D.Double(
        at.x * width / grid.width(), (floor.top() + at.y) * height / grid.height());
  }

  private Point2D pixel(int cell) {
    return new Point2D.Double(
        (grid.column(cell) + 0.5) * width / grid.width(),
        (grid.row(cell) + 0.5) * height / grid.height());
  }

  private Color meanColour(int x, int y, Shading shading) {
    int left = column(x);
    int top = row(y);
    int columns = Math.max(1, column(x + 1) - left);
    int rows = Math.max(1, row(y + 1) - top);
    int cells = columns * rows;
    int red = 0;
    int green = 0;
    int blue = 0;
    for (int i = 0; i < cells; i++) {
      Color colour = shading.node(grid.node(left + i % columns, top + i / columns), Palette.FLOOR);
      red += colour.getRed();
      green += colour.getGreen();
      blue += colour.getBlue();
    }
    return new Color(red / cells, green / cells, blue / cells);
  }

  private int column(long x) {
    return (int) (x * grid.width() / width);
  }

  private int row(long y) {
    return (int) (y * grid.height() / height);
  }
}
