package dev.wayfield.formats.grid;

import dev.wayfield.formats.text.DocumentNode;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import org.jspecify.annotations.Nullable;

/** The areas that the objects of a Tiled map cover. */
final class TiledObjects {
  private TiledObjects() {}

  /** An object's area in pixels. Null for a point, a line or a template, which have no area. */
  static @Nullable Shape area(DocumentNode object) {
    Shape shape = outline(object);
    if (shape.getBounds2D().isEmpty()) {
      return null;
    }
    AffineTransform placing =
        AffineTransform.getTranslateInstance(object.get("x").number(0), object.get("y").number(0));
    placing.rotate(Math.toRadians(object.get("rotation").number(0)));
    return placing.createTransformedShape(shape);
  }

  private static Shape outline(DocumentNode object) {
    if (object.get("polygon").exists()) {
      Path2D polygon = new Path2D.Double();
      for (DocumentNode corner : object.get("polygon").items()) {
        if (polygon.getCurrentPoint() == null) {
          polygon.moveTo(corner.get("x").number(), corner.get("y").number());
        } else {
          polygon.lineTo(corner.get("x").number(), corner.get("y").number());
        }
      }
      return polygon;
    }
    double width = object.get("width").number(0);
    double height = object.get("height").number(0);
    if (object.get("ellipse").flag(false)) {
      return new Ellipse2D.Double(0, 0, width, height);
    }
    // A tile object is anchored at its lower left corner.
    return new Rectangle2D.Double(0, object.get("gid").exists() ? -height : 0, width, height);
  }
}
