package dev.wayfield.formats.source;

import static dev.wayfield.events.internal.Descriptions.grouped;

/**
 * The size limits of map files, which apply whatever limits a service sets. Sizes are checked
 * before memory is allocated.
 */
public final class FileLimits {
  static final int CELLS = 8192 * 8192;
  public static final int NODES = 10_000_000;
  public static final int EDGES = 10_000_000;
  public static final int VERTICES = 4_000_000;
  public static final int FACES = 4_000_000;
  public static final int LINE_CHARS = 1 << 26;

  /** For JSON, YAML and TMX, which are held in memory whole. */
  public static final int DOCUMENT_CHARS = 1 << 28;

  private FileLimits() {}

  public static void checkGrid(MapSource source, long line, long width, long height) {
    String size = "a grid of " + width + " x " + height + " cells";
    if (width < 1 || height < 1) {
      throw source.error(line, size + " is empty", "give it at least one row and one column");
    }
    long allowed = source.options().maxCells();
    if (allowed < CELLS && width > allowed / height) {
      String cause = size + " is over the " + grouped(allowed) + " cells that this server reads";
      throw source.error(line, cause, "use `wayfield map load`");
    }
    if (width > CELLS / height) {
      String cause = size + " is over the limit of " + grouped(CELLS) + " cells (8192 x 8192)";
      throw source.error(line, cause, "crop the map or use larger cells");
    }
  }

  public static void checkCount(MapSource source, long line, long count, int limit, String things) {
    if (count < 0) {
      throw source.error(line, "the number of " + things + " is negative", "fix the count");
    }
    if (count > limit) {
      String cause = grouped(count) + " " + things + " are over the limit of " + grouped(limit);
      throw source.error(line, cause, "use a smaller part of the map");
    }
  }
}
