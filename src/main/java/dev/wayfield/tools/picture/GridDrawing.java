package dev.wayfield.tools.picture;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.grid.GridLayout;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import org.jspecify.annotations.Nullable;

/** A grid, as squares. Where many cells share a pixel, it has their mean colour. */
final class GridDrawing implements MapDrawing {
  private static final int MAX_CELL_PIXELS = 48;

  private final GridLayout grid;
  private final int width;
  private final int height;

  GridDrawing(GridLayout grid, int pixels) {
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
  }

  @Override
  public @Nullable Point2D pixel(Place place) {
    int node = grid.locate(place);
    return node == Layout.OFF_MAP
        ? null
        : new Point2D.Double(
            (grid.column(node) + 0.5) * width / grid.width(),
            (grid.row(node) + 0.5) * height / grid.height());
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
