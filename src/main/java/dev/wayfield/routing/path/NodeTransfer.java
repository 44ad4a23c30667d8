package dev.wayfield.routing.path;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.routing.leg.Leg;
import java.util.Arrays;
import java.util.Optional;

/** Finds the nodes of a leg again on a grid or graph that has replaced its own. */
final class NodeTransfer {
  private NodeTransfer() {}

  /** The new nodes from an offset on. Empty unless each is exactly the place that it was. */
  static Optional<int[]> samePlaces(Leg leg, double offset, Layout old, Layout replacement) {
    int[] nodes = Arrays.copyOfRange(leg.nodes(), (int) offset, leg.nodes().length);
    for (int i = 0; i < nodes.length; i++) {
      Place place = old.place(nodes[i]);
      nodes[i] = replacement.locate(place);
      if (nodes[i] == Layout.OFF_MAP || !replacement.place(nodes[i]).equals(place)) {
        return Optional.empty();
      }
    }
    return Optional.of(nodes);
  }
}
