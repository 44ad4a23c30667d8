package dev.wayfield.routing.path;

import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.leg.LinkedLeg;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Splits paths at their links, so that a {@link PathShaper} only sees the parts in between. */
public final class LinkedPaths {
  private LinkedPaths() {}

  /** Turns the nodes that a search or a table chose into a leg. */
  public static Leg shape(
      Network network, int[] nodes, Snap from, Waypoint to, PathOptions options) {
    return network.links().isEmpty()
        ? PathShaper.of(network.layout()).shape(network, nodes, from, to, options)
        : shape(network, nodes, i -> network.linkTaken(nodes[i - 1], nodes[i]), from, to, options);
  }

  /**
   * The same, where {@code linkInto} gives the link to the node at an index, or null for a step.
   */
  public static Leg shape(
      Network network,
      int[] nodes,
      IntFunction<@Nullable Link> linkInto,
      Snap from,
      Waypoint to,
      PathOptions options) {
    Layout layout = network.layout();
    PathShaper shaper = PathShaper.of(layout);
    List<Leg> parts = new ArrayList<>();
    List<LinkedLeg.Ride> rides = new ArrayList<>();
    Snap start = from;
    int first = 0;
    for (int i = 1; i < nodes.length; i++) {
      Link link = linkInto.apply(i);
      if (link != null) {
        Waypoint entrance = Waypoint.at(layout, List.of(link.from()));
        parts.add(
            shaper.shape(network, Arrays.copyOfRange(nodes, first, i), start, entrance, options));
        rides.add(new LinkedLeg.Ride(link.name(), link.cost()));
        start = link.to();
        first = i;
      }
    }
    parts.add(
        shaper.shape(network, Arrays.copyOfRange(nodes, first, nodes.length), start, to, options));
    return LinkedLeg.of(layout, parts, rides);
  }

  /** {@link PathShaper#transfer} for any leg. Whether its links still exist shows in its cost. */
  public static Optional<Leg> transfer(Leg leg, double offset, Layout old, Layout replacement) {
    PathShaper shaper = PathShaper.of(replacement);
    if (!(leg instanceof LinkedLeg linked)) {
      return shaper.transfer(leg, offset, old);
    }
    int first = linked.partAt(offset);
    List<Leg> parts = new ArrayList<>();
    for (int i = first; i < linked.parts().size(); i++) {
      Optional<Leg> moved = shaper.transfer(linked.parts().get(i), linked.offsetIn(i, offset), old);
      if (moved.isEmpty()) {
        return Optional.empty();
      }
      parts.add(moved.get());
    }
    List<LinkedLeg.Ride> rides = linked.rides();
    return Optional.of(LinkedLeg.of(replacement, parts, rides.subList(first, rides.size())));
  }
}
