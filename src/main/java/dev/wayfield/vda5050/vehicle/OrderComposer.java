package dev.wayfield.vda5050.vehicle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.vda5050.message.VehicleOrder;
import dev.wayfield.vda5050.message.VehicleOrder.OrderAction;
import dev.wayfield.vda5050.message.VehicleOrder.OrderEdge;
import dev.wayfield.vda5050.message.VehicleOrder.OrderNode;
import dev.wayfield.vda5050.message.VehicleState;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Turns a stretch of a path into the nodes and edges of an order. */
record OrderComposer(GrantedPath path, SiteMap site, VehicleRule rule, VehicleState state) {
  /** A place between nodes becomes a temporary node. */
  static String nodeId(GrantedPath path, int index, String orderId) {
    return requireNonNullElse(path.place(index).node(), temporaryId(orderId, path.sequence(index)));
  }

  private static String temporaryId(String orderId, long sequence) {
    return StringUtils.right(orderId, 9) + sequence;
  }

  /**
   * The last place up to {@code limit} that an order can have, for a vehicle that takes so many
   * nodes.
   */
  int reach(int limit, int maxNodes) {
    int index = path.baseEnd();
    while (index < limit && index + 2 - path.anchor() <= maxNodes && isKnown(index + 1)) {
      index++;
    }
    return index;
  }

  /** False while the bridge has not read the map that a grant is for. */
  private boolean isKnown(int index) {
    return path.link(index) != null || path.laneTo(index, site, rule.profile()) != null;
  }

  /** A new order from the end of the base, where the vehicle stands. */
  VehicleOrder start(String id, int baseEnd, int horizonEnd) {
    path.startOrder();
    int first = path.baseEnd();
    return compose(
        id,
        0,
        node(nodeId(path, first, id), 0, true, path.place(first), List.of()),
        baseEnd,
        horizonEnd);
  }

  /** An update, which must start with the very node on which the base ended. */
  VehicleOrder update(VehicleOrder last, int baseEnd, int horizonEnd) {
    return compose(last.id(), last.update() + 1, last.decisionPoint(), baseEnd, horizonEnd);
  }

  /** An order that moves nothing, but has a vehicle act where it stands. */
  VehicleOrder work(String id, SitePoint place, List<OrderAction> actions) {
    OrderNode node =
        node(requireNonNullElse(place.node(), temporaryId(id, 0)), 0, true, place, actions);
    return new VehicleOrder(id, 0, List.of(node), List.of());
  }

  private VehicleOrder compose(
      String id, long update, OrderNode first, int baseEnd, int horizonEnd) {
    List<OrderNode> nodes = new ArrayList<>(List.of(first));
    List<OrderEdge> edges = new ArrayList<>();
    for (int index = path.baseEnd() + 1; index <= horizonEnd; index++) {
      long sequence = path.sequence(index);
      nodes.add(
          node(nodeId(path, index, id), sequence, index <= baseEnd, path.place(index), List.of()));
      SiteMap.Lane lane = path.laneTo(index, site, rule.profile());
      if (lane == null) {
        edges.add(new OrderEdge(requireNonNull(path.link(index)), null));
      } else {
        // A vehicle may look an edge up by its id, and would then find other ends than these.
        boolean whole = path.place(index - 1).node() != null && path.place(index).node() != null;
        edges.add(
            new OrderEdge(
                whole ? lane.id() : temporaryId(id, sequence - 1), lane.edge().getSpeed()));
      }
    }
    return new VehicleOrder(id, update, nodes, edges);
  }

  private OrderNode node(
      String id, long sequence, boolean released, SitePoint place, List<OrderAction> actions) {
    String ownMap = state.location() == null ? rule.map() : state.location().mapId();
    return new OrderNode(
        id,
        sequence,
        released,
        place.x(),
        place.y(),
        requireNonNullElse(place.floor(), ownMap),
        rule.tolerance(),
        actions);
  }
}
