package dev.wayfield.simulation;

import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Mesh;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Turns changes of a grid with a frame into changes of a mesh with a square for each cell. */
final class MeshesFromGrids {
  private MeshesFromGrids() {}

  /** The grid's walls become closed polygons, so that later edits can open them. */
  static EventRecord translate(EventRecord event) {
    if (!(event instanceof MapChange change) || change.getDefine() == null) {
      return event;
    }
    var grid = new ReferenceGrid(change.getDefine().getGrid());
    List<Edit> edits = new ArrayList<>();
    Place[] walls =
        IntStream.range(0, grid.size())
            .filter(grid::startsAsWall)
            .mapToObj(grid::place)
            .toArray(Place[]::new);
    if (walls.length > 0) {
      edits.add(EventBuilders.edit(Op.BLOCK, null, EventBuilders.places(walls)));
    }
    edits.addAll(change.getEdits());
    return MapChange.newBuilder(change)
        .setDefine(MapDefinition.newBuilder().setMesh(squares(grid)).build())
        .setEdits(edits)
        .build();
  }

  private static Mesh squares(ReferenceGrid grid) {
    List<Place> vertices = new ArrayList<>();
    List<List<Integer>> polygons = new ArrayList<>();
    int stride = grid.width + 1;
    for (int row = 0; row <= grid.height; row++) {
      for (int column = 0; column <= grid.width; column++) {
        Place centre = grid.place(column, row);
        vertices.add(
            EventBuilders.at(
                centre.getX() - grid.resolution / 2, centre.getY() + grid.resolution / 2));
        int corner = row * stride + column;
        if (row < grid.height && column < grid.width) {
          polygons.add(List.of(corner, corner + 1, corner + stride + 1, corner + stride));
        }
      }
    }
    return new Mesh(vertices, polygons);
  }
}
