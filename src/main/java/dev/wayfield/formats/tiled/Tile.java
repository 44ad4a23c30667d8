package dev.wayfield.formats.tiled;

import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.util.List;

/**
 * A tile of a tileset.
 *
 * @param width of its image in pixels, or 0 if that is not known
 * @param shapes its collision shapes, in pixels of its image
 * @param offset by which its image is moved when it is drawn
 * @param alignment the tileset's {@code objectalignment}, in lower case
 */
record Tile(
    TiledProperties properties,
    double width,
    double height,
    List<Figure> shapes,
    Point2D offset,
    String alignment) {
  static final Tile PLAIN =
      new Tile(TiledProperties.NONE, 0, 0, List.of(), new Point2D.Double(), "");

  private static final int FLIPPED_HORIZONTALLY = 1 << 31;
  private static final int FLIPPED_VERTICALLY = 1 << 30;
  private static final int FLIPPED_DIAGONALLY = 1 << 29;

  /** A global id without the bits that say how the tile is flipped. */
  static int idOf(int gid) {
    return gid & 0x0FFFFFFF;
  }

  static boolean swapsAxes(int gid) {
    return (gid & FLIPPED_DIAGONALLY) != 0;
  }

  /** Its collision shapes, flipped as this id says, on an image that is a unit square. */
  List<Figure> unitShapes(int gid) {
    if (shapes.isEmpty() || width <= 0 || height <= 0) {
      return shapes.isEmpty() ? List.of() : List.of(Figure.UNIT_SQUARE);
    }
    var unit = AffineTransform.getTranslateInstance(0.5, 0.5);
    unit.scale(
        (gid & FLIPPED_HORIZONTALLY) != 0 ? -1 : 1, (gid & FLIPPED_VERTICALLY) != 0 ? -1 : 1);
    if (swapsAxes(gid)) {
      unit.concatenate(new AffineTransform(0, 1, 1, 0, 0, 0));
    }
    unit.translate(-0.5, -0.5);
    unit.scale(1 / width, 1 / height);
    return shapes.stream().map(shape -> shape.moved(unit)).toList();
  }

  /** The point of its image, as a unit square, that stands at a tile object's position. */
  Point2D anchor(boolean isometric) {
    if (alignment.isEmpty() || alignment.equals("unspecified")) {
      return new Point2D.Double(isometric ? 0.5 : 0, 1);
    }
    return new Point2D.Double(
        alignment.endsWith("left") ? 0 : alignment.endsWith("right") ? 1 : 0.5,
        alignment.startsWith("top") ? 0 : alignment.startsWith("bottom") ? 1 : 0.5);
  }
}
