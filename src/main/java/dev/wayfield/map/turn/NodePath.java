package dev.wayfield.map.turn;

import dev.wayfield.map.Link;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of a path of states. With turns, a link can be better than a lighter step between the
 * same two nodes, so the nodes alone do not say which was taken.
 *
 * @param linkInto gives the link to the node at an index, or null for a step
 */
public record NodePath(IntList nodes, IntFunction<@Nullable Link> linkInto) {
  public static NodePath at(int node) {
    return new NodePath(IntList.of(node), index -> null);
  }

  public NodePath then(Link link) {
    var longer = new IntArrayList(nodes);
    longer.add(link.to().node());
    return new NodePath(longer, index -> index == nodes.size() ? link : linkInto.apply(index));
  }
}
