package dev.wayfield.map;

/**
 * One direction of a link: an arc that an overlay lays between any two places of a map.
 *
 * @param cost what answers add for it, and also its length
 * @param weight the cost as searches and tables count it. It is at least 1, and on a grid rounded.
 */
public record Link(String name, Snap from, Snap to, double cost, long weight) {
  /** Searches over nodes go from centre to centre, so its weight includes the way to its ends. */
  public static Link on(Layout layout, String name, Snap from, Snap to, double cost) {
    double approach = layout.distanceFromCentre(from) + layout.distanceFromCentre(to);
    return new Link(
        name, from, to, cost, Math.max(1, Math.round(layout.weightOf(cost + approach))));
  }

  public Link reversed() {
    return new Link(name, to, from, cost, weight);
  }

  public boolean joins(int fromNode, int toNode) {
    return from.node() == fromNode && to.node() == toNode;
  }
}
