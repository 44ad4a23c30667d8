package dev.wayfield.formats.tiled;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.grid.GridBuilder;
import dev.wayfield.formats.source.AreaCollector;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.map.Shapes;
import java.awt.Rectangle;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** The cells of a Tiled map, by the map's own tile coordinates, as its layers are laid on them. */
final class TiledCanvas {
  private final Rectangle bounds;
  private final BitSet walls = new BitSet();
  private final AreaCollector areas = new AreaCollector();

  /** Null until some cell has a cost. */
  private double @Nullable [] factors;

  TiledCanvas(Rectangle bounds) {
    this.bounds = bounds;
  }

  boolean contains(Rectangle extent) {
    return bounds.contains(extent);
  }

  boolean hasWalls() {
    return !walls.isEmpty();
  }

  /** A wall stays whatever is laid over it, but a later cost replaces an earlier one. */
  void paint(int x, int y, boolean wall, @Nullable Double cost) {
    int cell = (y - bounds.y) * bounds.width + x - bounds.x;
    if (wall) {
      walls.set(cell);
    }
    if (cost != null) {
      if (factors == null) {
        factors = new double[bounds.width * bounds.height];
        Arrays.fill(factors, 1);
      }
      factors[cell] = cost;
    }
  }

  void paint(Figure figure, boolean wall, @Nullable Double cost) {
    if (wall || cost != null) {
      figure.forEachCell(bounds, (x, y) -> paint(x, y, wall, cost));
    }
  }

  /** Adds a figure's cells to a named area. Returns whether it has any on the map. */
  boolean name(AreaCollector.Use use, String name, Figure figure) {
    Set<Place> cells = new LinkedHashSet<>();
    figure.forEachCell(
        bounds, (x, y) -> cells.add(Places.at((double) (x - bounds.x), (double) (y - bounds.y))));
    if (!cells.isEmpty()) {
      areas.area(use, name).getPlaces().addAll(cells);
    }
    return !cells.isEmpty();
  }

  MapDefinition build(MapSource source) {
    GridBuilder grid = new GridBuilder();
    for (int cell = 0; cell < bounds.width * bounds.height; cell++) {
      grid.add(walls.get(cell) ? GridBuilder.WALL : factors == null ? 1 : factors[cell]);
      if ((cell + 1) % bounds.width == 0) {
        grid.endRow();
      }
    }
    MapDefinition definition = areas.addTo(source, grid.build(null));
    definition.getAreas().forEach(named -> makeBoxIfFull(named.getArea()));
    return definition;
  }

  /** Most objects are rectangles, and a large one would list thousands of cells. */
  private static void makeBoxIfFull(Area area) {
    var box = new Envelope();
    area.getPlaces().forEach(cell -> box.expandToInclude(Shapes.x(cell), Shapes.y(cell)));
    if (area.getPlaces().size() > 1
        && area.getPlaces().size() == (box.getWidth() + 1) * (box.getHeight() + 1)) {
      area.setBox(new Box(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()));
      area.setPlaces(List.of());
    }
  }
}
