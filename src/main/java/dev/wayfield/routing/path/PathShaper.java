package dev.wayfield.routing.path;

import dev.wayfield.events.Area;
import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;

/**
 * All that differs between the kinds of map once a search has chosen nodes: how they become a leg,
 * when a leg has reached its waypoint, and how it is stored. The defaults suit a map on which
 * agents stand only on nodes.
 */
public sealed interface PathShaper permits GridPathShaper, GraphPathShaper, MeshPathShaper {
  /** A search from point to point that is not bound to the arcs between nodes. */
  interface AnyAngleSearch {
    LegResult find(Network network, Snap from, Waypoint to, IntConsumer observer, WorkMeter meter);
  }

  /** The legs that lead out of a closure, cheapest first. */
  interface ExitLegs {
    /** The next legs that all cost the same; none when there are no more. */
    List<Leg> next();
  }

  /** The one place that tells the kinds of map apart. */
  static PathShaper of(Layout layout) {
    if (layout instanceof GridLayout grid) {
      return new GridPathShaper(grid);
    }
    return layout instanceof MeshLayout mesh
        ? new MeshPathShaper(mesh)
        : new GraphPathShaper((GraphLayout) layout);
  }

  default boolean supportsJumpPoints() {
    return false;
  }

  default boolean supportsPolyanya() {
    return false;
  }

  /** The any-angle search that finds cheapest legs on this network, if there is one. */
  default Optional<AnyAngleSearch> anyAngleSearch(Network network) {
    return Optional.empty();
  }

  /** Turns the nodes that a search or a table chose into a leg. */
  Leg shape(Network network, int[] nodes, Snap from, Waypoint to, PathOptions options);

  /** The work of shaping and sending so many nodes: four of them count as one expansion. */
  default long shapingWork(int nodeCount) {
    return 1L + nodeCount / 4;
  }

  /** Whether legs keep every node that they are given, and so cost what a table says. */
  boolean keepsEveryNode(PathOptions options);

  /** The legs to the exits that a search finds. */
  ExitLegs exitLegs(ClosureExits.Search search, PathOptions options, WorkMeter meter);

  /** The exact points that a named goal's area singles out within its nodes. */
  default List<Snap> goalPoints(Area area) {
    return List.of();
  }

  /** Whether a leg that ends here has reached the waypoint. */
  default boolean reaches(Snap end, Waypoint waypoint) {
    return waypoint.contains(end.node());
  }

  /** Replaces a leg that was chosen by its nodes, if those do not show all that matters to it. */
  default LegResult amend(
      Network network, LegResult.Found found, Snap from, Waypoint to, WorkMeter meter) {
    return found;
  }

  /** The leg between two points that passes no node, if there is one. */
  default Optional<Leg> direct(Network network, Snap from, Waypoint to) {
    return Optional.empty();
  }

  /** Whether agents can go straight to any point that they {@linkplain #sees see}. */
  default boolean movesFreely() {
    return true;
  }

  /**
   * Whether no wall or closure lies between a place and a point of the map. One that the place
   * itself lies in does not count.
   */
  boolean sees(Network network, Place place, Snap point);

  /** Two costs from about here that differ by no more than this are equal. */
  default double costTolerance(Network network, Snap snap) {
    return 0;
  }

  /**
   * The rest of a leg on this map, which has replaced {@code old} and is of the same kind. Empty if
   * the leg does not lie on this map.
   */
  Optional<Leg> transfer(Leg leg, double offset, Layout old);

  LegFormat formatOf(Leg leg);

  /** Makes a leg again from its {@link Leg#nodes} and {@link Leg#numbers}. */
  Leg restore(LegFormat format, int[] nodes, double[] numbers);
}
