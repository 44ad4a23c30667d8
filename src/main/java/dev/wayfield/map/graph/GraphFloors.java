package dev.wayfield.map.graph;

import dev.wayfield.events.Node;
import dev.wayfield.map.Floors;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The floors that a graph's nodes are on. */
final class GraphFloors {
  private final List<String> names;

  /** Empty if no node has a floor. */
  private final @Nullable String[] byNode;

  GraphFloors(List<Node> nodes) {
    Map<String, String> shared = new LinkedHashMap<>();
    for (Node node : nodes) {
      if (node.getFloor() != null) {
        shared.putIfAbsent(node.getFloor(), node.getFloor());
      }
    }
    names = Floors.checked(List.copyOf(shared.keySet()));
    byNode = new String[names.isEmpty() ? 0 : nodes.size()];
    for (int node = 0; node < byNode.length; node++) {
      byNode[node] = shared.get(nodes.get(node).getFloor());
    }
  }

  /** In the order in which nodes first name them. */
  List<String> names() {
    return names;
  }

  @Nullable String of(int node) {
    return byNode.length == 0 ? null : byNode[node];
  }
}
