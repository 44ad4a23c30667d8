package dev.wayfield.formats.tiled;

import dev.wayfield.formats.text.DocumentNode;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.util.List;

/** Puts the tiles and objects of a layer, which are measured in pixels, on the map's cells. */
final class Projection {
  private final DocumentNode map;
  private final boolean isometric;

  /** The offsets of the layer and its groups together, in cells. */
  private final double shiftX;

  private final double shiftY;

  Projection(DocumentNode map) {
    this(map, 0, 0);
  }

  private Projection(DocumentNode map, double shiftX, double shiftY) {
    this.map = map;
    this.isometric = map.get("orientation").is("isometric");
    this.shiftX = shiftX;
    this.shiftY = shiftY;
  }

  /** The projection of a layer inside the group that has this one. */
  Projection into(DocumentNode layer) {
    double x = layer.get("offsetx").number(0);
    double y = layer.get("offsety").number(0);
    if (x == 0 && y == 0) {
      return this;
    }
    // An offset is measured on the screen.
    double across = x / side("tilewidth");
    double down = y / side("tileheight");
    return isometric
        ? new Projection(map, shiftX + down + across, shiftY + down - across)
        : new Projection(map, shiftX + across, shiftY + down);
  }

  boolean isShifted() {
    return shiftX != 0 || shiftY != 0;
  }

  /** The ground under one cell of a tile layer. */
  Figure cell(int x, int y) {
    return Figure.UNIT_SQUARE.moved(AffineTransform.getTranslateInstance(x + shiftX, y + shiftY));
  }

  /** Whether the collision shapes of a tile on a tile layer may reach beyond its cell. */
  boolean overhangs(Tile tile) {
    return !isometric
        && !tile.shapes().isEmpty()
        && tile.width() > 0
        && (tile.width() > side("tilewidth")
            || tile.height() > side("tileheight")
            || tile.offset().distance(0, 0) > 0);
  }

  /** The collision shapes of such a tile, whose image stands on its cell's lower left corner. */
  List<Figure> shapes(Tile tile, int gid, int x, int y) {
    double width = Tile.swapsAxes(gid) ? tile.height() : tile.width();
    double height = Tile.swapsAxes(gid) ? tile.width() : tile.height();
    AffineTransform image = pixelsToCells();
    image.translate(
        x * side("tilewidth") + tile.offset().getX(),
        (y + 1) * side("tileheight") - height + tile.offset().getY());
    image.scale(width, height);
    return tile.unitShapes(gid).stream().map(shape -> shape.moved(image)).toList();
  }

  /** All the ground that an object takes. */
  Figure whole(TiledObject object) {
    Tile tile = object.tile();
    if (tile == null) {
      return Figure.of(object::get).moved(placing(object));
    }
    return Figure.UNIT_SQUARE.moved(image(object, tile));
  }

  /** The collision shapes of an object's tile. */
  List<Figure> shapes(TiledObject object) {
    Tile tile = object.tile();
    if (tile == null || tile.shapes().isEmpty()) {
      return List.of();
    }
    AffineTransform image = image(object, tile);
    return isometric
        ? List.of(whole(object))
        : tile.unitShapes(object.gid()).stream().map(shape -> shape.moved(image)).toList();
  }

  /** From a unit square to the ground under a tile object. */
  private AffineTransform image(TiledObject object, Tile tile) {
    double width = object.get("width").number(tile.width() > 0 ? tile.width() : side("tilewidth"));
    double height =
        object.get("height").number(tile.height() > 0 ? tile.height() : side("tileheight"));
    Point2D anchor = tile.anchor(isometric);
    double left =
        tile.offset().getX() * (tile.width() > 0 ? width / tile.width() : 1)
            - anchor.getX() * width;
    double top =
        tile.offset().getY() * (tile.height() > 0 ? height / tile.height() : 1)
            - anchor.getY() * height;
    if (!isometric) {
      AffineTransform image = placing(object);
      image.translate(left, top);
      image.scale(width, height);
      return image;
    }
    // The image stands upright, on a square whose nearest corner is the middle of its lower side.
    double across = (left + width / 2) / side("tilewidth");
    double down = (top + height) / side("tileheight");
    double cells = width / side("tilewidth");
    var square =
        AffineTransform.getTranslateInstance(
            shiftX + object.get("x").number(0) / side("tileheight") + down + across - cells,
            shiftY + object.get("y").number(0) / side("tileheight") + down - across - cells);
    square.scale(cells, cells);
    return square;
  }

  private AffineTransform placing(TiledObject object) {
    AffineTransform transform = pixelsToCells();
    if (!isometric) {
      transform.concatenate(Figure.placing(object::get));
      return transform;
    }
    // Tiled turns an object on the screen, after it has projected it.
    double aspect = side("tilewidth") / side("tileheight");
    transform.translate(object.get("x").number(0), object.get("y").number(0));
    transform.concatenate(new AffineTransform(1 / aspect, -1 / aspect, 1, 1, 0, 0));
    transform.rotate(Math.toRadians(object.get("rotation").number(0)));
    transform.concatenate(new AffineTransform(aspect / 2, 0.5, -aspect / 2, 0.5, 0, 0));
    return transform;
  }

  /** On an isometric map, objects are measured in tile heights along both axes. */
  private AffineTransform pixelsToCells() {
    var transform = AffineTransform.getTranslateInstance(shiftX, shiftY);
    transform.scale(1 / side(isometric ? "tileheight" : "tilewidth"), 1 / side("tileheight"));
    return transform;
  }

  private double side(String field) {
    double pixels = map.get(field).number();
    if (pixels <= 0) {
      throw map.get(field).error("is not above 0", "give the size of a cell in pixels");
    }
    return pixels;
  }
}
