package dev.wayfield.map.graph;

import dev.wayfield.events.Node;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.List;

/**
 * The ids of a graph's nodes, joined into one string, and a hash table from each to its node. That
 * takes a quarter of the memory of a string for each. It is immutable.
 */
final class NodeIds {
  /** A string of any characters can be this long. */
  private static final int MAX_CHARACTERS = 1_000_000_000;

  private static final float LOAD_FACTOR = 0.7f;

  private final String joined;

  /** Where each id starts, and then where the last one ends. */
  private final int[] starts;

  /** With linear probing. A free slot has {@link Layout#OFF_MAP}. */
  private final int[] table;

  NodeIds(List<Node> nodes) {
    long characters = nodes.stream().mapToLong(node -> node.getId().length()).sum();
    if (characters > MAX_CHARACTERS) {
      throw new MapException("the ids of the nodes have over " + MAX_CHARACTERS + " characters");
    }
    var text = new StringBuilder((int) characters);
    starts = new int[nodes.size() + 1];
    for (int node = 0; node < nodes.size(); node++) {
      starts[node + 1] = text.append(nodes.get(node).getId()).length();
    }
    joined = text.toString();
    table = new int[HashCommon.arraySize(nodes.size(), LOAD_FACTOR)];
    Arrays.fill(table, Layout.OFF_MAP);
    for (int node = 0; node < nodes.size(); node++) {
      String id = nodes.get(node).getId();
      int slot = slotOf(id);
      if (table[slot] != Layout.OFF_MAP) {
        throw new MapException("two nodes have the id '" + id + "'");
      }
      table[slot] = node;
    }
  }

  int count() {
    return starts.length - 1;
  }

  String of(int node) {
    return joined.substring(starts[node], starts[node + 1]);
  }

  /** The node with this id, or {@link Layout#OFF_MAP}. */
  int node(String id) {
    return table[slotOf(id)];
  }

  private int slotOf(String id) {
    int slot = HashCommon.mix(id.hashCode()) & (table.length - 1);
    while (table[slot] != Layout.OFF_MAP && !has(table[slot], id)) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  private boolean has(int node, String id) {
    return starts[node + 1] - starts[node] == id.length() && joined.startsWith(id, starts[node]);
  }
}
