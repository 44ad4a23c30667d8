package dev.wayfield.vda5050.message;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order, or an update of one. Edge {@code i} leads from node {@code i} to the next. */
public record VehicleOrder(String id, long update, List<OrderNode> nodes, List<OrderEdge> edges) {
  /** The vehicle has passed it once it is within {@code deviation} metres. */
  public record OrderNode(
      String id,
      long sequence,
      boolean released,
      double x,
      double y,
      String mapId,
      double deviation,
      List<OrderAction> actions) {}

  /** It is released if its end is. */
  public record OrderEdge(String id, @Nullable Double maxSpeed) {}

  /** {@code parameters} is the JSON text of its {@code actionParameters}. */
  public record OrderAction(String id, String type, String blocking, String parameters) {}

  /** The last node of the base, with which the next update must start. */
  public OrderNode decisionPoint() {
    return nodes.get(nodes.size() - horizon().size() - 1);
  }

  public List<OrderNode> horizon() {
    return nodes.stream().filter(node -> !node.released).toList();
  }
}
