package dev.wayfield.planner.routing;

import dev.wayfield.map.Layout;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.search.Course;
import dev.wayfield.search.NodeCourse;
import java.util.Optional;

/** On a graph, a leg lists its nodes. Each of them is a corner, so there is nothing to smooth. */
record GraphPathShaper(Layout graph) implements PathShaper {
  @Override
  public Course shape(Network network, int[] nodes, Spot from, Stop to, PathOptions options) {
    return leg(nodes);
  }

  @Override
  public boolean keepsEveryNode(PathOptions options) {
    return true;
  }

  @Override
  public ExitLegs exitLegs(Exits.Search search, PathOptions options, WorkMeter meter) {
    return () -> search.nextLegs(this::leg);
  }

  @Override
  public Optional<Course> transfer(Course leg, double offset, Layout old) {
    return NodeTransfer.samePlaces(leg, offset, old, graph).map(this::leg);
  }

  @Override
  public LegFormat formatOf(Course leg) {
    return LegFormat.NODES;
  }

  @Override
  public Course restore(LegFormat format, int[] nodes, double[] numbers) {
    return leg(nodes);
  }

  private Course leg(int[] nodes) {
    return new NodeCourse(graph, nodes);
  }
}
