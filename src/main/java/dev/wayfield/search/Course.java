package dev.wayfield.search;

import dev.wayfield.events.Place;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * A route between two spots, in the shape that an agent is given it. It can be followed, priced
 * again after the map changes, and stored. It is immutable, and passes no spot twice.
 *
 * <p>A <em>mark</em> is a point along it: 0 at the start, growing up to {@link #end}.
 */
public interface Course {
  double end();

  /** The mark at which an agent at this spot stands, or NaN if it is not on the course. */
  double markOf(Spot spot);

  /** The rest as a course of its own. A smooth course can be cut only at a corner. */
  Course from(double mark);

  /** The spot at the end. */
  Spot last();

  /** What the rest costs from a mark on; infinite if any of it is closed. */
  double cost(Network network, double mark);

  /** How long the rest is from a mark on. */
  double length(double mark);

  /**
   * Adds the places that come after a mark, up to the first that is at least {@code length} along
   * from it. That is at least one, unless the mark is the end.
   */
  void addPlaces(double mark, double length, List<Place> places);

  /** Visits the nodes that the rest passes through from a mark on, the one at the mark included. */
  void forEachNode(double mark, IntConsumer visitor);

  /** With {@link #numbers}, all that its class needs to make it again. Not to be changed. */
  int[] nodes();

  double[] numbers();
}
