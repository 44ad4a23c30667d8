package dev.wayfield.routing.path;

import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Headings;
import dev.wayfield.map.Link;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Links;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.turn.NodePath;
import dev.wayfield.map.turn.TurnNetwork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a leg with turns can end: at any of a waypoint's nodes, on an edge in one
 * direction, or over a link.
 *
 * @param way the point on the edge, if it is one
 * @param link the link, if it is one
 * @param heading the way that the agent must face at the end
 */
public record LegEnd(
    Waypoint target, @Nullable EdgePoint way, @Nullable Link link, double heading) {
  /**
   * All ways to end at a waypoint. Those that tables serve come first, in the order of the tables.
   */
  public static List<LegEnd> at(Waypoint waypoint, double heading, Network network) {
    List<LegEnd> ends = new ArrayList<>(2);
    if (waypoint.nodes().length > 0) {
      ends.add(new LegEnd(waypoint, null, null, heading));
    }
    for (Snap point : waypoint.points()) {
      EdgePoint edge = point.edge();
      for (EdgePoint way : edge == null ? List.<EdgePoint>of() : edge.directions()) {
        Waypoint target =
            Waypoint.at(network.layout(), List.of(new Snap(way, point.x(), point.y())));
        ends.add(new LegEnd(target, way, null, heading));
      }
    }
    linksInto(waypoint, heading, network)
        .forEach(link -> ends.add(new LegEnd(waypoint, null, link, heading)));
    return ends;
  }

  /**
   * The links that are ends of their own, which no table serves. A link can be left with any
   * heading, but a grid's states face only along its steps.
   */
  public static List<Link> linksInto(Waypoint waypoint, double heading, Network network) {
    if (!(heading % 90 > 0 && network instanceof GridNetwork)) {
      return List.of();
    }
    Links links = network.links();
    return Arrays.stream(waypoint.nodes())
        .flatMap(node -> Arrays.stream(links.entering(node)))
        .mapToObj(links::get)
        .toList();
  }

  /** The states at its last node, each with the weight of the turn there. */
  public Seeds seeds(TurnNetwork states) {
    if (link != null) {
      return states.entering(new int[] {link.from().node()}, Headings.ANY);
    }
    return way == null
        ? states.entering(target.nodes(), heading)
        : states.turningInto(way.from(), way.to());
  }

  /** The weight that is left after that turn; {@link Network#NO_WAY} if the way on is closed. */
  public long rest(TurnNetwork states) {
    if (link != null) {
      return states.nodes().isOpen(link) ? link.weight() : Network.NO_WAY;
    }
    if (way == null) {
      return 0;
    }
    long share = ((ArcNetwork) states.nodes()).share(way.from(), way.to(), way.fraction());
    return Math.min(Network.NO_WAY, share + states.weightOfFacing(way, heading));
  }

  /** Whether a node can be the last that a search for this end reaches. */
  public boolean follows(int node) {
    if (link != null) {
      return link.from().node() == node;
    }
    return way == null ? target.contains(node) : way.from() == node;
  }

  /** A path to such a node, with the link that follows it. */
  public NodePath complete(NodePath path) {
    return link == null ? path : path.then(link);
  }
}
