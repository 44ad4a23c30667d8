package dev.wayfield.map.mesh;

import dev.wayfield.events.Mesh;
import dev.wayfield.events.Walkable;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.MapException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.TopologyException;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.triangulate.polygon.ConstrainedDelaunayTriangulator;
import org.locationtech.jts.triangulate.tri.Tri;

/**
 * Cuts a walkable area into convex polygons: a constrained Delaunay triangulation, then merged.
 * With a maximum size the area is first cut into square tiles, from its lowest x and y, and each
 * tile is tessellated alone. Open floor then becomes a plain grid that boxes can close exactly.
 */
public final class Tessellator {
  private static final int MAX_TILES = 250_000;

  /** The triangulator's time grows with the square of this, so an area with more is halved. */
  private static final int MAX_HOLES_AT_ONCE = 200;

  private final MeshTolerance tolerances;
  private final Envelope bounds;
  private final double tileSize;
  private final Map<Point2, Integer> vertexNumbers = new HashMap<>();
  private final Mesh mesh = new Mesh(new ArrayList<>(), new ArrayList<>());

  private Tessellator(WalkableArea area, double tileSize) {
    this.tolerances = area.tolerances();
    this.bounds = area.geometry().getEnvelopeInternal();
    this.tileSize = tileSize;
  }

  /**
   * Returns convex polygons that cover exactly the outline less its holes.
   *
   * @throws MapException if a ring crosses itself, a hole is outside the outline, or a limit is
   *     exceeded
   */
  public static Mesh tessellate(Walkable walkable) {
    double maxSize = walkable.getMaxPolygonSize();
    if (!Double.isFinite(maxSize) || maxSize < 0) {
      throw new MapException(
          "maxPolygonSize is " + maxSize + ", but must be 0 or a positive number");
    }
    try {
      WalkableArea area = WalkableArea.of(walkable);
      Tessellator tessellator = new Tessellator(area, maxSize);
      if (maxSize == 0) {
        tessellator.addConvexParts(area.geometry());
      } else {
        tessellator.addTiles(area.geometry());
      }
      if (tessellator.mesh.getPolygons().isEmpty()) {
        throw new MapException("the outline encloses no area");
      }
      return tessellator.mesh;
    } catch (TopologyException | IllegalStateException e) {
      // JTS gives up in these two ways on borders that almost coincide.
      throw new MapException("the walkable area cannot be tessellated: " + e.getMessage());
    }
  }

  private void addTiles(Geometry area) {
    double columns = tilesAcross(bounds.getWidth());
    double rows = tilesAcross(bounds.getHeight());
    if (columns * rows > MAX_TILES) {
      throw new MapException(
          String.format(
              Locale.ROOT,
              "maxPolygonSize %s cuts the area into %,.0f squares, but the limit is %,d; raise it",
              Descriptions.plain(tileSize),
              columns * rows,
              MAX_TILES));
    }
    addTiles(area, 0, 0, (int) columns, (int) rows);
  }

  private double tilesAcross(double extent) {
    return Math.max(1, Math.ceil((extent - tolerances.epsilon()) / tileSize));
  }

  /** Halves the block of tiles each time, so that no cut has to look at the whole area. */
  private void addTiles(Geometry around, int column, int row, int columns, int rows) {
    Envelope block = new Envelope(x(column), x(column + columns), y(row), y(row + rows));
    Geometry part = clip(around, block);
    if (part.isEmpty()) {
      return;
    }
    if (columns == 1 && rows == 1) {
      addConvexParts(part);
    } else if (columns >= rows) {
      addTiles(part, column, row, columns / 2, rows);
      addTiles(part, column + columns / 2, row, columns - columns / 2, rows);
    } else {
      addTiles(part, column, row, columns, rows / 2);
      addTiles(part, column, row + rows / 2, columns, rows - rows / 2);
    }
  }

  private double x(int column) {
    return bounds.getMinX() + column * tileSize;
  }

  private double y(int row) {
    return bounds.getMinY() + row * tileSize;
  }

  private static Geometry clip(Geometry area, Envelope block) {
    Envelope shared = area.getEnvelopeInternal().intersection(block);
    if (shared.getArea() == 0) {
      return area.getFactory().createPolygon();
    }
    if (area.isRectangle()) {
      return area.getFactory().toGeometry(shared);
    }
    Geometry box = area.getFactory().toGeometry(shared);
    List<Polygon> pieces =
        WalkableArea.polygons(OverlayNGRobust.overlay(area, box, OverlayNG.INTERSECTION));
    return area.getFactory().buildGeometry(pieces);
  }

  private void addConvexParts(Geometry area) {
    for (Polygon piece : WalkableArea.polygons(area)) {
      if (piece.isRectangle()) {
        add(List.of(piece.getCoordinates()).subList(0, 4).stream().map(Point2::of).toList());
      } else if (piece.getNumInteriorRing() > MAX_HOLES_AT_ONCE) {
        halves(piece.getEnvelopeInternal()).forEach(half -> addConvexParts(clip(piece, half)));
      } else {
        List<Tri> triangles = new ConstrainedDelaunayTriangulator(piece).getTriangles();
        ConvexMerge.merge(triangles).forEach(this::add);
      }
    }
  }

  private static List<Envelope> halves(Envelope box) {
    Coordinate middle = box.centre();
    return box.getWidth() >= box.getHeight()
        ? List.of(
            new Envelope(box.getMinX(), middle.x, box.getMinY(), box.getMaxY()),
            new Envelope(middle.x, box.getMaxX(), box.getMinY(), box.getMaxY()))
        : List.of(
            new Envelope(box.getMinX(), box.getMaxX(), box.getMinY(), middle.y),
            new Envelope(box.getMinX(), box.getMaxX(), middle.y, box.getMaxY()));
  }

  private void add(List<Point2> corners) {
    // A cut that grazes a wall leaves a sliver as thin as rounding.
    if (!new PolygonRing(corners).isFlat(2 * tolerances.epsilon())) {
      mesh.getPolygons().add(corners.stream().map(this::vertexNumber).toList());
    }
  }

  private int vertexNumber(Point2 point) {
    int number = vertexNumbers.computeIfAbsent(point, unused -> mesh.getVertices().size());
    if (number == mesh.getVertices().size()) {
      mesh.getVertices().add(Places.at(point.x(), point.y()));
    }
    return number;
  }
}
