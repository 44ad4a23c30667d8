package dev.wayfield.tools.picture;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.mesh.MeshLayout;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.geom.Point2D;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one kind of map is drawn, with its top left at the origin. */
interface MapDrawing {
  /** A drawing whose longer side has about this many pixels. */
  static MapDrawing of(LiveMap map, int pixels) {
    if (map.layout() instanceof GridLayout grid) {
      return new GridDrawing(map, grid, pixels);
    }
    if (map.layout() instanceof GraphLayout graph) {
      return new GraphDrawing(map, graph, pixels);
    }
    return new MeshDrawing(map, (MeshLayout) map.layout(), pixels);
  }

  /** The note for a drawing that has each floor below the one before. */
  static List<String> floorNotes(Layout layout) {
    return layout.hasSeveralFloors()
        ? List.of("floors, from top to bottom: " + String.join(", ", layout.floors()))
        : List.of();
  }

  Dimension size();

  void paint(Graphics2D graphics, Shading shading);

  /** Null for a place that is not drawn. */
  @Nullable Point2D pixel(Place place);

  /** The same for any point of the plane, which is not moved to a cell's middle or to an edge. */
  default @Nullable Point2D exactPixel(Place point) {
    return pixel(point);
  }

  /** Notes for the caption, such as that some nodes are not drawn. */
  default List<String> notes() {
    return List.of();
  }
}
