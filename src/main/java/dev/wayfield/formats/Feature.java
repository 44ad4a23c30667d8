package dev.wayfield.formats;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;

/** One simple shape of a GeoJSON file, with the properties of the feature that holds it. */
record Feature(Shape shape, Tree coordinates, Tree properties) {
  enum Shape {
    POINT("Point", "points"),
    LINE("LineString", "lines"),
    POLYGON("Polygon", "polygons"),
    NONE("None", "features with no geometry");

    private final String type;
    final String plural;

    Shape(String type, String plural) {
      this.type = type;
      this.plural = plural;
    }
  }

  static boolean isGeoJson(Tree tree) {
    return Stream.of("features", "geometry", "geometries", "coordinates")
        .anyMatch(field -> tree.get(field).exists());
  }

  /** Every shape in a document, out of its collections and multi-part geometries. */
  static List<Feature> allIn(Tree document) {
    List<Feature> features = new ArrayList<>();
    collect(document, document.get("properties"), features);
    return features;
  }

  /** The features of one shape. The others are noted as ignored. */
  static List<Feature> allIn(Tree document, Shape shape, Source source) {
    List<Feature> wanted = new ArrayList<>();
    for (Feature feature : allIn(document)) {
      if (feature.shape == shape) {
        wanted.add(feature);
      } else {
        source.ignore(feature.shape.plural);
      }
    }
    if (wanted.isEmpty()) {
      throw source.error("there are no " + shape.plural, "check that this is the right file");
    }
    return wanted;
  }

  static Coordinate position(Tree position) {
    List<Tree> axes = position.items();
    if (axes.size() < 2) {
      throw position.error("is not a position", "write it as [x, y]");
    }
    return new Coordinate(axes.get(0).number(), axes.get(1).number());
  }

  private static void collect(Tree tree, Tree properties, List<Feature> features) {
    Tree type = tree.get("type");
    if (tree.node().isArray()) {
      tree.items().forEach(item -> collect(item, properties, features));
    } else if (!tree.exists()) {
      features.add(new Feature(Shape.NONE, tree, properties));
    } else if (type.is("FeatureCollection") || tree.get("features").exists()) {
      collect(tree.get("features"), properties, features);
    } else if (type.is("Feature")) {
      collect(tree.get("geometry"), tree.get("properties"), features);
    } else if (type.is("GeometryCollection")) {
      collect(tree.get("geometries"), properties, features);
    } else {
      collectGeometry(type, tree.get("coordinates"), properties, features);
    }
  }

  private static void collectGeometry(
      Tree type, Tree coordinates, Tree properties, List<Feature> features) {
    for (Shape shape : Shape.values()) {
      if (type.is(shape.type)) {
        features.add(new Feature(shape, coordinates, properties));
        return;
      }
      if (type.is("Multi" + shape.type)) {
        coordinates.items().forEach(part -> features.add(new Feature(shape, part, properties)));
        return;
      }
    }
    throw type.error("is " + Source.quote(type.text()) + ", which GeoJSON lacks", "fix the type");
  }
}
