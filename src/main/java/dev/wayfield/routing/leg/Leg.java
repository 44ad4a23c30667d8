package dev.wayfield.routing.leg;

import dev.wayfield.events.Place;
import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * A path between two points of a map, in the shape that the agent is sent. It is immutable.
 *
 * <p>An <em>offset</em> says how far along the leg a point is. It is 0 at the start and grows up to
 * {@link #end}, in a unit that each implementation chooses.
 */
public interface Leg extends Polyline {
  /** Measures a leg from an offset on. */
  interface Measure {
    double from(Leg leg, double offset);
  }

  /** The offset of the last point. */
  double end();

  /** The offset of an agent that stands here, or NaN if it is not on the leg. */
  double offsetOf(Snap snap);

  /** The same for an agent that was last at an offset. It decides if the leg comes here twice. */
  default double offsetOf(Snap snap, double last) {
    return offsetOf(snap);
  }

  /** The rest as a leg of its own. A smooth leg is cut at the last corner before the offset. */
  Leg from(double offset);

  /** The offset on {@code from(offset)} of the same point: 0 if the leg can be cut just there. */
  default double offsetAfterCut(double offset) {
    return 0;
  }

  Snap last();

  /** The same line for an agent of another radius. */
  default Leg withRadius(double radius) {
    return this;
  }

  /** The same leg, with the lengths that its links and edges have on a network. */
  default Leg measuredOn(Network network) {
    return this;
  }

  default boolean takesLinkAfter(double offset) {
    return false;
  }

  /** What the rest costs now; infinite if any of it is closed. */
  double cost(Network network, double offset);

  /** How long the rest is. */
  double length(double offset);

  /** The same as answers give it, along the edges that an agent on this network takes. */
  default double length(Network network, double offset) {
    return length(offset);
  }

  /**
   * What the rest costs more when it is priced as the distance that an agent could cover in the
   * same time at its {@linkplain Layout#topSpeed top speed}. NaN if a step has no known speed.
   */
  default double delay(Network network, double offset, AgentSpec agent) {
    return 0;
  }

  /** Whether it goes from node to neighbouring node, and leaves none out. */
  default boolean listsEveryNode() {
    return false;
  }

  /**
   * The index in {@link #nodes} of the first that is at or after an offset, if it lists them all.
   */
  default int indexAhead(double offset) {
    return (int) offset;
  }

  /** The node that the point at an offset lies in, or on an edge the one before it. */
  default int nodeAt(double offset) {
    var nodes = new IntArrayList();
    forEachNode(offset, nodes::add);
    return nodes.getInt(0);
  }

  /** False if an agent counts as on the leg, but an obstacle hides the next corner from it. */
  default boolean seesNextCorner(Network network, Snap snap, double offset) {
    return true;
  }

  /**
   * Adds the places that come after an offset, up to the first that is at least {@code length}
   * further on. That is at least one place, unless the offset is the end.
   */
  void addPlaces(double offset, double length, List<Place> places);

  /** Visits the nodes that the rest passes through, starting with the one at the offset. */
  void forEachNode(double offset, IntConsumer visitor);

  /** With {@link #numbers}, all that is needed to restore the leg. Callers must not change it. */
  int[] nodes();

  double[] numbers();
}
