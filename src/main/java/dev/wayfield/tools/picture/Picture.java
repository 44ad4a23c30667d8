package dev.wayfield.tools.picture;

import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.Reach;
import dev.wayfield.map.Audience;
import dev.wayfield.map.edit.LiveMap;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** A map with its walls, costs, overlays and goals, as they are when it is written. */
public final class Picture {
  private static final int SINGLE_PIXELS = 1024;
  private static final int PANEL_PIXELS = 512;
  private static final int MARGIN = 8;
  private static final int MAX_COLUMNS = 4;

  static {
    // Otherwise Java would connect to $DISPLAY, and fail if that is unreachable.
    System.getProperties().putIfAbsent("java.awt.headless", "true");
  }

  private final LiveMap map;
  private final BitSet explored = new BitSet();
  private List<Place> route = List.of();
  private BiConsumer<Graphics2D, MapDrawing> queryMarks = (graphics, drawing) -> {};
  private List<String> caption = List.of();
  private @Nullable IntToDoubleFunction heat;
  private Predicate<Audience> isShown = audience -> true;

  private Picture(LiveMap map) {
    this.map = map.cut();
  }

  public static Picture of(LiveMap map) {
    return new Picture(map);
  }

  /**
   * Leaves out the goals that are not for a profile, or for agents with none, and fades such edges.
   */
  public Picture seenBy(@Nullable String profile) {
    isShown = audience -> audience.includes(profile);
    return this;
  }

  /** Shows a path as answers give it. */
  public Picture route(List<Place> path) {
    route = path;
    return this;
  }

  /**
   * Shows the places of a matrix, with each target joined to the source that gets there cheapest.
   */
  public Picture matrix(Query query, List<List<Double>> costs) {
    queryMarks = (graphics, drawing) -> QueryMarks.paintMatrix(graphics, query, costs, drawing);
    return this;
  }

  /** Shows a reach, and the sources of its query. */
  public Picture reach(Query query, Reach reach) {
    queryMarks = (graphics, drawing) -> QueryMarks.paintReach(graphics, query, reach, drawing);
    return this;
  }

  /** Tints the nodes that a search looked at. */
  public Picture explored(int[] nodes) {
    Arrays.stream(nodes).forEach(explored::set);
    return this;
  }

  /** Colours each node by its cost to a goal, which is infinite where there is no way. */
  public Picture heat(IntToDoubleFunction costOfNode) {
    heat = costOfNode;
    return this;
  }

  /** Puts lines of text under the map, the first in bold. */
  public Picture caption(String... lines) {
    caption = List.of(lines);
    return this;
  }

  public void write(Path png) throws IOException {
    writeSideBySide(List.of(this), png);
  }

  /** Writes one or more pictures as the panels of one image, in rows of up to four. */
  public static void writeSideBySide(List<Picture> pictures, Path png) throws IOException {
    int pixels = pictures.size() == 1 ? SINGLE_PIXELS : PANEL_PIXELS;
    BufferedImage sheet = montage(pictures.stream().map(picture -> picture.panel(pixels)).toList());
    try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(png));
        ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
      ImageIO.write(sheet, "png", out);
    }
  }

  private static BufferedImage montage(List<BufferedImage> panels) {
    int rows = (panels.size() + MAX_COLUMNS - 1) / MAX_COLUMNS;
    int columns = (panels.size() + rows - 1) / rows;
    int width = panels.stream().mapToInt(BufferedImage::getWidth).max().orElseThrow();
    int height = panels.stream().mapToInt(BufferedImage::getHeight).max().orElseThrow();
    BufferedImage sheet = blank(columns * width, rows * height);
    Graphics2D graphics = sheet.createGraphics();
    for (int i = 0; i < panels.size(); i++) {
      graphics.drawImage(panels.get(i), i % columns * width, i / columns * height, null);
    }
    graphics.dispose();
    return sheet;
  }

  private BufferedImage panel(int pixels) {
    MapDrawing drawing = MapDrawing.of(map, pixels);
    Shading shading = new Shading(map, explored, heat, isShown);
    List<String> lines = new ArrayList<>(caption);
    lines.addAll(drawing.notes());
    Caption text = new Caption(lines, shading.maxCost());
    Dimension size = drawing.size();
    BufferedImage panel =
        blank(
            Math.max(size.width, text.size().width) + 2 * MARGIN,
            size.height + text.size().height + 2 * MARGIN);
    Graphics2D graphics = panel.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.translate(MARGIN, MARGIN);
    drawing.paint(graphics, shading);
    LinkLines.paint(graphics, map, drawing);
    RouteLine.paint(graphics, route, drawing);
    queryMarks.accept(graphics, drawing);
    text.paint(graphics, size.height);
    graphics.dispose();
    return panel;
  }

  private static BufferedImage blank(int width, int height) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.setColor(Palette.PAPER);
    graphics.fillRect(0, 0, width, height);
    graphics.dispose();
    return image;
  }
}
