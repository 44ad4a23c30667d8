package dev.wayfield.engine.router;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.events.Place;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.routing.path.Waypoint;
import java.util.stream.Stream;

/** On a mesh, a place is an exact point, in one of the pieces that the agent's searches see. */
final class MeshPlaceMatcher extends PlaceMatcher {
  private final MeshLayout pieces;

  MeshPlaceMatcher(ValidatedRequest validated, LiveMap cut) {
    super(validated, cut);
    pieces = (MeshLayout) layout;
  }

  /** A route runs along the rims of obstacles, where a point is in a closed piece too. */
  @Override
  public Snap matchTo(Snap point, Place place) {
    return network.isOpen(point.node())
        ? point
        : requireNonNullElse(pieces.locations().snap(pieces.place(point), network::isOpen), point);
  }

  @Override
  Stream<Snap> pointsOf(Waypoint goal) {
    Stream<Snap> corners =
        goal.wholeNodes()
            .boxed()
            .flatMap(
                piece -> pieces.mesh().corners(piece).stream().map(corner -> corner.in(piece)));
    return Stream.concat(goal.points().stream(), corners);
  }
}
