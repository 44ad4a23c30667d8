package dev.wayfield.map.turn;

import dev.wayfield.map.Headings;
import dev.wayfield.map.Layout;
import dev.wayfield.map.graph.GraphLayout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;

/**
 * The way that an agent came to where it is, as far as the cost of its next turn depends on it.
 *
 * @param trail the last nodes of its way on a graph. They end with the node at which it stands, or
 *     with the one that its edge leads to.
 * @param heading the way that it faces
 */
public record Approach(IntList trail, double heading) {
  public static final Approach UNKNOWN = new Approach(IntList.of(), Headings.ANY);

  /** The same for an agent that has reported a heading, if it has. */
  public Approach facing(double reported) {
    return Double.isNaN(reported) ? this : new Approach(trail, reported);
  }

  /** The same on a layout that has replaced its own, as far back as that has its nodes. */
  public Approach transfer(Layout old, Layout replacement) {
    var nodes = new IntArrayList();
    for (int i = 0; i < trail.size() && replacement instanceof GraphLayout; i++) {
      int node = replacement.locate(old.place(trail.getInt(i)));
      if (node == Layout.OFF_MAP) {
        nodes.clear();
      } else {
        nodes.add(node);
      }
    }
    return new Approach(nodes, heading);
  }
}
