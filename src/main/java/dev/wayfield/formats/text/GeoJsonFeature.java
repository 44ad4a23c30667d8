package dev.wayfield.formats.text;

import dev.wayfield.formats.source.MapSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;

/** One simple shape of a GeoJSON file, with the properties of the feature that holds it. */
public record GeoJsonFeature(Shape shape, DocumentNode coordinates, DocumentNode properties) {
  public enum Shape {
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

  public static boolean isGeoJson(DocumentNode tree) {
    return Stream.of("features", "geometry", "geometries", "coordinates")
        .anyMatch(field -> tree.get(field).exists());
  }

  /** Every shape in a document, out of its collections and multi-part geometries. */
  public static List<GeoJsonFeature> allIn(DocumentNode document) {
    List<GeoJsonFeature> features = new ArrayList<>();
    collect(document, document.get("properties"), features);
    return features;
  }

  /** The features of one shape. The others are noted as ignored, unless they name a place. */
  public static List<GeoJsonFeature> allIn(DocumentNode document, Shape shape, MapSource source) {
    List<GeoJsonFeature> wanted = new ArrayList<>();
    for (GeoJsonFeature feature : allIn(document)) {
      if (feature.shape == shape) {
        wanted.add(feature);
      } else if (!feature.namesPlace()) {
        source.ignore(feature.shape.plural);
      }
    }
    if (wanted.isEmpty()) {
      throw source.error("there are no " + shape.plural, "check that this is the right file");
    }
    return wanted;
  }

  /** The points and polygons that have a name. */
  public static List<GeoJsonFeature> namedIn(DocumentNode document) {
    return allIn(document).stream().filter(GeoJsonFeature::namesPlace).toList();
  }

  private boolean namesPlace() {
    return (shape == Shape.POINT || shape == Shape.POLYGON) && !name().isEmpty();
  }

  /** Its z is NaN if it has no height. */
  public static Coordinate position(DocumentNode position) {
    List<DocumentNode> axes = position.items();
    if (axes.size() < 2) {
      throw position.error("is not a position", "write it as [x, y]");
    }
    double height = axes.size() > 2 ? axes.get(2).number(Double.NaN) : Double.NaN;
    // Adding zero turns -0.0 into 0.0, which hashes differently.
    return new Coordinate(axes.get(0).number() + 0.0, axes.get(1).number() + 0.0, height + 0.0);
  }

  /** Its {@code name} property, or an empty text. */
  public String name() {
    DocumentNode name = properties.get("name");
    return name.node().isValueNode() ? name.text("") : "";
  }

  private static void collect(
      DocumentNode tree, DocumentNode properties, List<GeoJsonFeature> features) {
    DocumentNode type = tree.get("type");
    if (tree.node().isArray()) {
      tree.items().forEach(item -> collect(item, properties, features));
    } else if (!tree.exists()) {
      features.add(new GeoJsonFeature(Shape.NONE, tree, properties));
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
      DocumentNode type,
      DocumentNode coordinates,
      DocumentNode properties,
      List<GeoJsonFeature> features) {
    for (Shape shape : Shape.values()) {
      if (type.is(shape.type)) {
        features.add(new GeoJsonFeature(shape, coordinates, properties));
        return;
      }
      if (type.is("Multi" + shape.type)) {
        coordinates
            .items()
            .forEach(part -> features.add(new GeoJsonFeature(shape, part, properties)));
        return;
      }
    }
    throw type.error(
        "is " + MapSource.quote(type.text()) + ", which GeoJSON lacks", "fix the type");
  }
}
