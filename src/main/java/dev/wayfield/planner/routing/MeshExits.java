package dev.wayfield.planner.routing;

import dev.wayfield.map.Factors;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.search.Course;
import dev.wayfield.search.mesh.MeshRoutes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The ways out of a closure on a mesh, by what they cost from where the agent stands. The dual
 * graph would rank them from the centre of its polygon, and send it across a large one.
 */
final class MeshExits implements Exits.Ways {
  /** Until its way is worked out, an exit waits under the least that it could cost. */
  private record Exit(int node, double cost, @Nullable Course way) {}

  private final Exits.Search search;
  private final Network open;
  private final Network inside;
  private final Spot start;
  private final WorkMeter meter;
  private final PriorityQueue<Exit> exits =
      new PriorityQueue<>(Comparator.comparingDouble(Exit::cost).thenComparingInt(Exit::node));

  MeshExits(Ends ends, Exits.Search search, WorkMeter meter) {
    this.search = search;
    this.open = ends.network();
    this.inside = ends.withoutClosures();
    this.start = ends.starts().get(0);
    this.meter = meter;
    var layout = inside.layout();
    var place = layout.place(start);
    for (int[] equal = search.next(); equal.length > 0; equal = search.next()) {
      for (int node : equal) {
        double distance = Stop.distance(start, layout.locations().snapToNode(node, place));
        exits.add(new Exit(node, distance * inside.cheapestFactor() / Factors.ONE, null));
      }
    }
  }

  @Override
  public List<Course> next() {
    List<Course> ways = new ArrayList<>();
    double limit = Double.POSITIVE_INFINITY;
    while (!exits.isEmpty() && exits.element().cost() <= limit) {
      Exit exit = exits.remove();
      if (exit.way() == null) {
        int[] path = search.pathTo(exit.node());
        meter.add((long) path.length * Courses.WORK_PER_POLYGON);
        Course way = MeshRoutes.wayOut(inside, open::isOpen, path, start);
        exits.add(new Exit(exit.node(), way.cost(inside, 0), way));
      } else {
        ways.add(exit.way());
        limit = Math.min(limit, exit.cost() + Courses.noise(inside, start));
      }
    }
    return ways;
  }
}
