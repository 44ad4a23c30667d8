package dev.wayfield.tools.sim;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.mesh.MeshLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Counts how often an agent enters a cell, a node or an edge where another is. It goes by where the
 * agents truly are, and by nothing that the service says.
 */
final class CollisionCounter {
  /** An edge by its ends, lowest first. A cell or a node is both ends. */
  private record Room(int low, int high) {}

  private final Layout layout;
  private final Map<String, Room> rooms = new HashMap<>();
  private final Map<Room, Integer> occupants = new HashMap<>();
  private long collisions;

  CollisionCounter(Layout layout) {
    this.layout = layout;
  }

  /**
   * An agent is at a place on its way to {@code target}, or has come to it. Its first place does
   * not count.
   */
  void move(String agent, Place at, Place target) {
    int node = layout.locate(at);
    // Between the nodes of a graph, a place names the last one.
    boolean onEdge =
        layout instanceof GraphLayout && !at.equals(target) && target.getLink() == null;
    int other = onEdge ? layout.locate(target) : node;
    var room = new Room(Math.min(node, other), Math.max(node, other));
    Room before = rooms.put(agent, room);
    if (room.equals(before)) {
      return;
    }
    int crowd = occupants.merge(room, 1, Integer::sum);
    if (before != null) {
      occupants.computeIfPresent(before, (left, count) -> count == 1 ? null : count - 1);
      collisions += crowd > 1 ? 1 : 0;
    }
  }

  /** Empty on a mesh, where one polygon has room for many. */
  OptionalLong collisions() {
    return layout instanceof MeshLayout ? OptionalLong.empty() : OptionalLong.of(collisions);
  }
}
