package dev.wayfield.routing.search.mesh;

import dev.wayfield.events.Place;
import dev.wayfield.map.LocationIndex;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;

/** Whether a wall or closure hides a point of a mesh. The margins of a radius hide nothing. */
public final class MeshSight {
  private MeshSight() {}

  /** A place in an obstacle or off the mesh also looks from the nearest free ground. */
  public static boolean exists(Network network, Place place, Snap point) {
    var layout = (MeshLayout) network.layout();
    LocationIndex locations = layout.locations();
    var free = new PolygonFilter(layout.mesh(), piece -> !network.isWall(piece));
    // With a height, the ground under a place may be a floor far below it.
    Snap eye = place.getZ() == null ? locations.snap(place, free.isOpen()) : null;
    if (eye != null && !network.isWall(eye.node())) {
      return CorridorOptimizer.straightLine(free, eye, point) != null;
    }
    for (int piece : locations.nearest(place, Double.POSITIVE_INFINITY, any -> true).nodes()) {
      if (seesOutOfObstacle(free, locations.snapToNode(piece, place), point)) {
        return true;
      }
    }
    for (int piece : locations.nearest(place, Double.POSITIVE_INFINITY, free.isOpen()).nodes()) {
      if (CorridorOptimizer.straightLine(free, locations.snapToNode(piece, place), point) != null) {
        return true;
      }
    }
    return false;
  }

  /** Whether the line between two points enters no obstacle once it has been in the open. */
  private static boolean seesOutOfObstacle(PolygonFilter free, Snap eye, Snap point) {
    MeshLine line = CorridorOptimizer.straightLine(PolygonFilter.whole(free.mesh()), eye, point);
    return line != null
        && line.corridor().intStream().dropWhile(free.isOpen().negate()).allMatch(free.isOpen());
  }
}
