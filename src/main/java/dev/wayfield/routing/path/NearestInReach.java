package dev.wayfield.routing.path;

import dev.wayfield.events.Place;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.mesh.PortalRouter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a partial route ends on a mesh with one-way areas. An agent may reach only part of a
 * polygon there, so this compares points and not nodes.
 */
public final class NearestInReach {
  private final MeshLayout layout;
  private final List<Place> goals;
  private @Nullable Snap nearest;
  private double least = Double.POSITIVE_INFINITY;

  private NearestInReach(MeshLayout layout, List<Place> goals) {
    this.layout = layout;
    this.goals = goals;
  }

  /** The point nearest to a goal that a route leads to from a start; none if there is no start. */
  public static List<Snap> find(
      Network network, List<Snap> starts, List<Place> goals, WorkMeter meter) {
    var finder = new NearestInReach((MeshLayout) network.layout(), goals);
    MeshPathShaper.count(PortalRouter.forEachRimInReach(network, starts, finder::offer), meter);
    return finder.nearest == null ? List.of() : List.of(finder.nearest);
  }

  private void offer(Snap start, Point2 end) {
    NavMesh mesh = layout.mesh();
    for (Place goal : goals) {
      var flat = new Point2(Shapes.x(goal), Shapes.y(goal));
      Point2 point = flat.nearestOn(Point2.of(start), end);
      double rise = goal.getZ() == null ? 0 : goal.getZ() - mesh.heightAt(start.node(), point);
      double distance = new Point2(point.distanceTo(flat), rise).length();
      if (distance < least - mesh.epsilon()) {
        least = distance;
        nearest = point.in(start.node());
      }
    }
  }
}
