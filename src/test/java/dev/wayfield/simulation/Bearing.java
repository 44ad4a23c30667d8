package dev.wayfield.simulation;

import java.util.List;
import java.util.stream.Stream;

/**
 * How an agent came to where it is, as far as its next turn depends on that.
 *
 * @param trail its last nodes, up to the one at which it stands or that its edge leads to
 * @param heading the way that it faces, or NaN if it may face any
 */
record Bearing(List<String> trail, double heading) {
  static final Bearing UNKNOWN = new Bearing(List.of(), Double.NaN);

  /** No scenario has a sequence that needs more. */
  private static final int NODES_REMEMBERED = 4;

  Bearing facing(double reported) {
    return Double.isNaN(reported) ? this : new Bearing(trail, reported);
  }

  /** The trail of an agent that stands on a node. */
  List<String> trailAt(String node) {
    return endsWith(trail, List.of(node)) ? trail : List.of(node);
  }

  /** The trail of an agent that is on an edge. It has come along that edge, if nothing else. */
  List<String> trailAlong(String tail, String head) {
    return endsWith(trail, List.of(tail, head)) ? trail : List.of(tail, head);
  }

  /** After a move between two cells, or two points of one edge. */
  Bearing after(ReferenceLayout layout, int from, int to) {
    if (from == to) {
      return this;
    }
    double direction = Points.heading(layout.place(from), layout.place(to));
    if (!(layout instanceof ReferenceGraph graph)) {
      return new Bearing(List.of(), direction);
    }
    List<String> edge = graph.endsOfMove(from, to);
    List<String> longer =
        layout.isOnEdge(from)
            ? trailAlong(edge.get(0), edge.get(1))
            : plus(trailAt(edge.get(0)), edge.get(1));
    return new Bearing(
        longer.subList(Math.max(0, longer.size() - NODES_REMEMBERED), longer.size()), direction);
  }

  static List<String> plus(List<String> trail, String node) {
    return Stream.concat(trail.stream(), Stream.of(node)).toList();
  }

  static boolean endsWith(List<String> trail, List<String> end) {
    return trail.size() >= end.size()
        && trail.subList(trail.size() - end.size(), trail.size()).equals(end);
  }
}
