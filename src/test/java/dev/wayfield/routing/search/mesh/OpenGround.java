package dev.wayfield.routing.search.mesh;

import dev.wayfield.events.Place;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Meshes;
import java.util.List;
import java.util.function.IntPredicate;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

/** The open polygons as one JTS area, to check that routes stay on them. */
final class OpenGround {
  private final Geometry area;
  private final RelateNG prepared;

  OpenGround(MeshLayout layout, IntPredicate isOpen) {
    area = Meshes.union(layout, isOpen);
    prepared = RelateNG.prepare(area);
  }

  Geometry walls() {
    return area.getBoundary();
  }

  /** How far the line through these places strays, at the middle of each piece that is outside. */
  double straying(List<Place> places) {
    Geometry line = MeshRouterFixture.line(places);
    if (prepared.evaluate(line, RelatePredicate.covers())) {
      return 0;
    }
    Geometry outside = OverlayNGRobust.overlay(line, area, OverlayNG.DIFFERENCE);
    double farthest = 0;
    for (int part = 0; part < outside.getNumGeometries(); part++) {
      Coordinate[] points = outside.getGeometryN(part).getCoordinates();
      for (int i = 1; i < points.length; i++) {
        Geometry middle = Meshes.JTS.createPoint(LineSegment.midPoint(points[i - 1], points[i]));
        farthest = Math.max(farthest, area.distance(middle));
      }
    }
    return farthest;
  }
}
