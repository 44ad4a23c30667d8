package dev.wayfield.formats.grid;

import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.source.MapSource;

/** Reads a picture as a grid with one cell to a pixel: dark is a wall, and light is open. */
public final class ImageGridReader {
  private static final int THRESHOLD = 128;
  private static final int SHADE_TOLERANCE = 32;

  private ImageGridReader() {}

  public static MapDefinition read(MapSource source) {
    GreyImage pixels = GreyImage.read(source);
    boolean unknownOpen = source.options().unknownOpen();
    GridBuilder grid = new GridBuilder();
    long transparent = 0;
    long shaded = 0;
    for (int y = 0; y < pixels.height; y++) {
      for (int x = 0; x < pixels.width; x++) {
        int grey = pixels.grey(x, y);
        boolean unknown = pixels.opacity(x, y) < THRESHOLD;
        transparent += unknown ? 1 : 0;
        shaded +=
            !unknown && grey > SHADE_TOLERANCE && grey < GreyImage.FULL - SHADE_TOLERANCE ? 1 : 0;
        grid.add((unknown ? unknownOpen : grey >= THRESHOLD) ? 1 : GridBuilder.WALL);
      }
      grid.endRow();
    }
    if (transparent > 0 && !unknownOpen) {
      source.note(
          "transparent pixels are walls, unless --unknown-open: "
              + Descriptions.grouped(transparent));
    }
    if (shaded > 0) {
      source.note(
          "pixels rounded to black (wall) or white (open): " + Descriptions.grouped(shaded));
    }
    return grid.build(null);
  }
}
