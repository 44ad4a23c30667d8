package dev.wayfield.planner.routing;

import dev.wayfield.map.Arcs;
import dev.wayfield.map.Network;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.queue.NodeHeap;
import dev.wayfield.search.Course;
import dev.wayfield.search.SearchTree;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The open nodes that an agent inside a closure can get out to, cheapest first. It crosses only
 * what is closed, and stops at the first open node, since a closure keeps agents out but never in.
 */
final class Exits {
  private final SearchTree tree = new SearchTree();
  private final NodeHeap frontier = new NodeHeap();
  private final Arcs arcs = new Arcs();
  private final WorkMeter meter;

  Exits(WorkMeter meter) {
    this.meter = meter;
  }

  interface Ways {
    /** The next ways out that all cost the same; none when there are no more. */
    List<Course> next();
  }

  /** The ways to the exits. They are good until the next search starts. */
  Ways waysFrom(Ends ends) {
    Search search = from(ends);
    if (ends.network().layout() instanceof MeshLayout) {
      return new MeshExits(ends, search, meter);
    }
    return () ->
        Arrays.stream(search.next())
            .mapToObj(exit -> Courses.byNodes(ends.wish(), search.inside, search.pathTo(exit)))
            .toList();
  }

  /** Starts a search, which is good until the next one starts. */
  Search from(Ends ends) {
    return new Search(ends);
  }

  final class Search {
    private final Network open;
    private final Network inside;

    private Search(Ends ends) {
      open = ends.network();
      inside = ends.withoutClosures();
      int start = ends.starts().get(0).node();
      tree.reset(inside.nodeCount(), start);
      frontier.clear();
      frontier.add(start, 0, 0);
    }

    /** The next exits that all cost the same; none when there are no more. */
    int[] next() {
      var exits = new IntArrayList();
      double cost = Double.POSITIVE_INFINITY;
      while (!frontier.isEmpty() && inside.cost(frontier.firstKey()) <= cost) {
        int node = frontier.pop();
        if (!tree.settle(node)) {
          continue;
        }
        meter.add(1);
        if (open.isOpen(node)) {
          exits.add(node);
          cost = inside.cost(tree.weight(node));
        } else {
          spread(node);
        }
      }
      return exits.toIntArray();
    }

    int[] pathTo(int exit) {
      return tree.pathTo(exit);
    }

    private void spread(int node) {
      inside.arcsFrom(node, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        long weight = tree.weight(node) + arcs.weight(i);
        if (tree.improve(arcs.node(i), weight, node)) {
          frontier.add(arcs.node(i), weight, 0);
        }
      }
    }
  }
}
