package dev.wayfield.formats.text;

import dev.wayfield.events.Area;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.source.AreaCollector;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.map.AreaSelector;
import dev.wayfield.map.MapException;
import dev.wayfield.map.edit.Layouts;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;

/** Makes goals of the points and polygons of a GeoJSON file that have a name. */
public final class GeoJsonAreas {
  private GeoJsonAreas() {}

  /** Gives the definition that was read from a document its areas, and returns it. */
  public static MapDefinition addTo(
      MapSource source, DocumentNode document, MapDefinition definition) {
    List<GeoJsonFeature> named = GeoJsonFeature.namedIn(document);
    if (named.isEmpty()) {
      return definition;
    }
    AreaSelector map = Layouts.of(definition).areas();
    var areas = new AreaCollector();
    for (GeoJsonFeature feature : named) {
      boolean point = feature.shape() == GeoJsonFeature.Shape.POINT;
      List<DocumentNode> rings = feature.coordinates().items();
      List<Place> places =
          (point ? List.of(feature.coordinates()) : rings.isEmpty() ? rings : rings.get(0).items())
              .stream().map(GeoJsonAreas::place).toList();
      Area area =
          (point ? Area.newBuilder().setPlaces(places) : Area.newBuilder().setPolygon(places))
              .build();
      if (!liesOn(map, area)) {
        source.ignore("named points and polygons that mark no part of the map");
      } else if (point) {
        areas.area(AreaCollector.Use.GOAL, feature.name()).getPlaces().addAll(places);
      } else {
        areas.addPolygon(source, AreaCollector.Use.GOAL, feature.name(), places);
      }
    }
    return areas.addTo(source, definition);
  }

  private static boolean liesOn(AreaSelector map, Area area) {
    try {
      map.checkNear(area);
      return map.select(area, Op.GOAL, true).length > 0;
    } catch (MapException e) {
      return false;
    }
  }

  private static Place place(DocumentNode position) {
    Coordinate at = GeoJsonFeature.position(position);
    return Places.of(at.x, at.y, Double.isNaN(at.z) ? null : at.z, null);
  }
}
