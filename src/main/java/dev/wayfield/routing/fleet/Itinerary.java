package dev.wayfield.routing.fleet;

import dev.wayfield.map.network.Network;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnCosts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a member may travel its map now, and where its trip leads. It is derived from logical state.
 */
public interface Itinerary {
  /** The map for its profile and size, without what its trip avoids. Ask again after each edit. */
  Network network();

  /** The same with only the permanent walls, for getting out of a closure. */
  Network withoutClosures();

  /** Null if all its turns are free. */
  @Nullable TurnCosts turns();

  /**
   * A cheapest route from where it last reported to its next stop, with no regard to traffic. The
   * first spot is where it is. Empty if it has no route.
   */
  List<Spot> route();

  /**
   * The same from an open node that it will come to in this way, which takes a search. Empty if
   * there is no route from there.
   */
  List<Spot> routeFrom(Spot start, Approach approach);
}
