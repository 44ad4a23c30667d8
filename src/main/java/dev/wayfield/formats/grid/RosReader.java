package dev.wayfield.formats.grid;

import dev.wayfield.events.Frame;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Reads a map of the ROS map server: a YAML file, and the image that it names. */
public final class RosReader {
  private enum Mode {
    TRINARY,
    SCALE,
    RAW
  }

  private static final int FREE = 0;
  private static final int OCCUPIED = 100;
  private static final int UNKNOWN = -1;

  /** What map savers write for space that was never seen. */
  private static final int UNMAPPED_GREY = 205;

  private static final double QUARTER_TURN = Math.PI / 2;

  /** A yaw this near to a right angle is one that was written with four decimals. */
  private static final double ROUNDED_RADIANS = 1e-5;

  private final Mode mode;
  private final boolean negate;
  private final double occupiedThreshold;
  private final double freeThreshold;

  private RosReader(DocumentNode settings) {
    mode = mode(settings.get("mode"));
    negate = settings.get("negate").flag(false);
    occupiedThreshold = threshold(settings.get("occupied_thresh"));
    freeThreshold = threshold(settings.get("free_thresh"));
    if (freeThreshold > occupiedThreshold) {
      throw settings.get("free_thresh").error("is above occupied_thresh", "swap them");
    }
  }

  public static MapDefinition read(MapSource source, DocumentNode settings) {
    RosReader reader = new RosReader(settings);
    Frame frame = frame(source, settings);
    return reader.cells(source, GreyImage.read(settings.get("image").file())).build(frame);
  }

  private GridBuilder cells(MapSource source, GreyImage pixels) {
    boolean unknownOpen = source.options().unknownOpen();
    int[] occupancyOfGrey = IntStream.rangeClosed(0, GreyImage.FULL).map(this::occupancy).toArray();
    GridBuilder grid = new GridBuilder();
    long unknown = 0;
    for (int y = 0; y < pixels.height; y++) {
      for (int x = 0; x < pixels.width; x++) {
        boolean transparent = mode != Mode.RAW && pixels.opacity(x, y) < GreyImage.FULL;
        int occupancy = transparent ? UNKNOWN : occupancyOfGrey[pixels.grey(x, y)];
        if (occupancy == UNKNOWN) {
          unknown++;
          occupancy = unknownOpen ? FREE : OCCUPIED;
        }
        grid.add(occupancy == OCCUPIED ? GridBuilder.WALL : (10 + occupancy) / 10.0);
      }
      grid.endRow();
    }
    if (unknown > 0 && !unknownOpen) {
      source.note(
          "unknown cells are walls, unless --unknown-open: " + Descriptions.grouped(unknown));
    }
    return grid;
  }

  private int occupancy(int grey) {
    if (mode == Mode.RAW) {
      return grey > OCCUPIED ? UNKNOWN : grey;
    }
    double probability = (double) (negate ? grey : GreyImage.FULL - grey) / GreyImage.FULL;
    if (probability >= occupiedThreshold) {
      return OCCUPIED;
    }
    // The common free_thresh of 0.25 would make it floor, and routes would leave the building.
    if (mode == Mode.TRINARY && grey == UNMAPPED_GREY) {
      return UNKNOWN;
    }
    if (probability <= freeThreshold) {
      return FREE;
    }
    double share = (probability - freeThreshold) / (occupiedThreshold - freeThreshold);
    return mode == Mode.SCALE ? (int) Math.round(share * OCCUPIED) : UNKNOWN;
  }

  private static Frame frame(MapSource source, DocumentNode settings) {
    DocumentNode resolution = settings.get("resolution");
    if (resolution.number() <= 0) {
      throw resolution.error("is not above 0", "give the side of a cell in metres");
    }
    DocumentNode origin = settings.get("origin");
    List<DocumentNode> pose = origin.items();
    if (pose.size() != 2 && pose.size() != 3) {
      throw origin.error(
          "has " + pose.size() + " values", "write [x, y, yaw], with decimal points");
    }
    double yaw = pose.size() == 3 ? yawDegrees(source, pose.get(2)) : 0;
    return new Frame(pose.get(0).number(), pose.get(1).number(), resolution.number(), yaw);
  }

  private static double yawDegrees(MapSource source, DocumentNode yaw) {
    // The map saver writes this when the map's orientation was never set.
    if (yaw.node().asText().matches("(?i)[-+]?\\.?nan")) {
      source.note("the origin's yaw is not a number, and was read as 0");
      return 0;
    }
    double radians = yaw.number();
    double quarters = Math.rint(radians / QUARTER_TURN);
    boolean square = Math.abs(radians - quarters * QUARTER_TURN) < ROUNDED_RADIANS;
    // Adding zero turns -0.0 into 0.0.
    return square ? quarters * 90 + 0.0 : Math.toDegrees(radians);
  }

  private static Mode mode(DocumentNode mode) {
    String name = mode.text("trinary");
    try {
      return Mode.valueOf(name.toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw mode.error("is " + MapSource.quote(name), "it must be trinary, scale or raw");
    }
  }

  private double threshold(DocumentNode threshold) {
    double value = mode == Mode.RAW ? threshold.number(0) : threshold.number();
    if (value < 0 || value > 1) {
      throw threshold.error("is " + Descriptions.plain(value), "it must be from 0 to 1");
    }
    return value;
  }
}
