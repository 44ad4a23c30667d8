package dev.wayfield.routing.leg;

import dev.wayfield.events.Place;
import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.Snap;
import dev.wayfield.map.Speeds;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.TravelTimes;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.Network;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A leg along the edges of a graph. It may start and end part of the way along an edge, and its
 * nodes then include both ends of that edge. An offset is the number of edges done, with fractions.
 */
public final class GraphLeg implements Leg {
  private final GraphLayout graph;
  private final int[] path;

  /** How much of the first edge lies before the start. */
  private final double skipped;

  private final Snap last;

  private @Nullable KnownLength known;

  /**
   * Says which of several parallel edges it takes. Without it, each step counts as the shortest.
   */
  private @Nullable ArcNetwork measuredOn;

  /**
   * A leg over some nodes.
   *
   * @param last the last node, or a point on the edge into it that has only that direction
   */
  public GraphLeg(GraphLayout graph, int[] path, double skipped, Snap last) {
    this.graph = graph;
    this.path = path;
    this.skipped = skipped;
    this.last = last;
  }

  /** Makes a leg again from its {@link #nodes} and {@link #numbers}. */
  public static GraphLeg restore(GraphLayout graph, int[] path, double[] numbers) {
    int end = path[path.length - 1];
    Snap last =
        numbers.length > 1
            ? new Snap(
                new EdgePoint(path[path.length - 2], end, numbers[1], false),
                numbers[2],
                numbers[3])
            : graph.centre(end);
    return new GraphLeg(graph, path, numbers.length > 0 ? numbers[0] : 0, last);
  }

  @Override
  public int[] nodes() {
    return path;
  }

  /** The share skipped, and then the last point's fraction, x and y, as far as they are needed. */
  @Override
  public double[] numbers() {
    EdgePoint edge = last.edge();
    if (edge != null) {
      return new double[] {skipped, edge.fraction(), last.x(), last.y()};
    }
    return skipped > 0 ? new double[] {skipped} : ArrayUtils.EMPTY_DOUBLE_ARRAY;
  }

  @Override
  public double end() {
    return lastIndex() - skipped;
  }

  /** Where it ends, as an index into its nodes with a fraction. */
  private double lastIndex() {
    EdgePoint edge = last.edge();
    return edge == null ? path.length - 1 : path.length - 2 + edge.fraction();
  }

  @Override
  public Snap last() {
    return last;
  }

  @Override
  public double offsetOf(Snap snap) {
    return offsetOf(snap, 0);
  }

  /** Takes the first pass from the agent's last edge on, or else the latest one before that. */
  @Override
  public double offsetOf(Snap snap, double lastOffset) {
    int current = vertexAt(lastOffset);
    double found = Double.NaN;
    for (int i = 0; i < path.length; i++) {
      double index = i + fractionOf(snap, i);
      if (index >= skipped && index <= lastIndex()) {
        found = index - skipped;
        if (i >= current) {
          break;
        }
      }
    }
    return found;
  }

  /** Where a point is from the node at an index to the next; NaN if it is not there. */
  private double fractionOf(Snap snap, int index) {
    EdgePoint edge = snap.edge();
    if (edge == null) {
      return snap.node() == path[index] ? 0 : Double.NaN;
    }
    return index + 1 < path.length ? edge.fractionAlong(path[index], path[index + 1]) : Double.NaN;
  }

  @Override
  public Leg from(double offset) {
    int first = vertexAt(offset);
    return new GraphLeg(
        graph, Arrays.copyOfRange(path, first, path.length), skipped + offset - first, last);
  }

  @Override
  public double cost(Network network, double offset) {
    var arcs = (ArcNetwork) network;
    int first = vertexAt(offset);
    long sum = network.isOpen(path[first]) ? 0 : Network.NO_WAY;
    double lengthUnits = 0;
    double from = skipped + offset;
    double to = lastIndex();
    for (int i = first; i + 1 < path.length && sum < Network.NO_WAY; i++) {
      int arc = arcs.arcTaken(path[i], path[i + 1]);
      long weight = arc < 0 ? Network.NO_WAY : arcs.weightInto(path[i + 1], arc);
      if (weight >= Network.NO_WAY) {
        return Double.POSITIVE_INFINITY;
      }
      if (i >= from && i + 1 <= to) {
        sum += weight;
        lengthUnits += graph.lengthUnits(arc);
      } else {
        sum += graph.costs().share(weight, shareOf(i, offset));
        lengthUnits += shareOf(i, offset) * graph.lengthUnits(arc);
      }
    }
    known =
        sum < Network.NO_WAY
            ? new KnownLength(network, offset, GraphLayout.lengthOf(lengthUnits))
            : null;
    return network.cost(sum);
  }

  @Override
  public double length(double offset) {
    double length = 0;
    for (int i = vertexAt(offset); i + 1 < path.length; i++) {
      length += lengthOf(i, offset);
    }
    return length;
  }

  @Override
  public double length(Network network, double offset) {
    return known != null && known.isOf(network, offset)
        ? known.length()
        : GraphLayout.lengthOf(sumOverArcs((ArcNetwork) network, offset, graph::lengthUnits));
  }

  @Override
  public double delay(Network network, double offset, AgentSpec agent) {
    var arcs = (ArcNetwork) network;
    TravelTimes times = graph.travelTimes(agent);
    return sumOverArcs(
        arcs,
        offset,
        arc ->
            agent.speed() == Speeds.UNKNOWN && Double.isInfinite(graph.speedLimit(arc, network))
                ? Double.NaN
                : graph.cost(times.weight(arc, network)) - graph.cost(graph.weight(arc, network)));
  }

  /** Sums a value of each arc of the rest, times the share of it that the leg travels. */
  private double sumOverArcs(ArcNetwork network, double offset, IntToDoubleFunction ofArc) {
    double from = skipped + offset;
    double to = lastIndex();
    double sum = 0;
    for (int i = vertexAt(offset); i + 1 < path.length; i++) {
      double share = i >= from && i + 1 <= to ? 1 : shareOf(i, offset);
      if (share > 0) {
        sum += share * ofArc.applyAsDouble(network.arcTaken(path[i], path[i + 1]));
      }
    }
    return sum;
  }

  @Override
  public Leg measuredOn(Network network) {
    var measured = new GraphLeg(graph, path, skipped, last);
    measured.measuredOn = (ArcNetwork) network;
    measured.known = known;
    return measured;
  }

  private double lengthOf(int edge, double fromOffset) {
    int arc = measuredOn == null ? -1 : measuredOn.arcTaken(path[edge], path[edge + 1]);
    double whole =
        arc < 0
            ? graph.stepLength(path[edge], path[edge + 1])
            : GraphLayout.lengthOf(graph.lengthUnits(arc));
    return whole * shareOf(edge, fromOffset);
  }

  /** How much of an edge the leg travels from an offset on. */
  private double shareOf(int edge, double fromOffset) {
    return Math.min(edge + 1, lastIndex()) - Math.max(edge, skipped + fromOffset);
  }

  @Override
  public boolean listsEveryNode() {
    return true;
  }

  @Override
  public int indexAhead(double offset) {
    return (int) Math.ceil(skipped + offset);
  }

  @Override
  public int nodeAt(double offset) {
    return path[vertexAt(offset)];
  }

  @Override
  public void addPlaces(double offset, double length, List<Place> places) {
    double left = length;
    for (int i = vertexAt(offset); offset < end() && i + 1 < path.length; i++) {
      places.add(i + 2 == path.length ? graph.place(last) : graph.place(path[i + 1]));
      if (Double.isFinite(left)) {
        left -= lengthOf(i, offset);
        if (left <= 1e-9 * length) {
          return;
        }
      }
    }
  }

  @Override
  public void forEachNode(double offset, IntConsumer visitor) {
    for (int i = vertexAt(offset); i < path.length; i++) {
      visitor.accept(path[i]);
    }
  }

  @Override
  public int vertexCount() {
    return path.length;
  }

  @Override
  public double x(int vertex) {
    return isNode(vertex) ? graph.x(path[vertex]) : endPoint(vertex).x();
  }

  @Override
  public double y(int vertex) {
    return isNode(vertex) ? graph.y(path[vertex]) : endPoint(vertex).y();
  }

  private boolean isNode(int vertex) {
    return vertex < path.length - 1 && (vertex > 0 || skipped == 0);
  }

  private Snap endPoint(int vertex) {
    return vertex == path.length - 1 ? last : pointAt(0);
  }

  @Override
  public boolean isContinuous(int segment) {
    return graph.isSameFloor(path[segment], path[segment + 1]);
  }

  @Override
  public int vertexAt(double offset) {
    return (int) (skipped + offset);
  }

  @Override
  public double offsetAt(int segment, double fraction, LocalPlane plane) {
    // A share of part of an edge would round to another point than the place is matched to.
    double ofEdge =
        isContinuous(segment) && fraction > 0 && fraction < 1
            ? graph.fractionNearest(plane, path[segment], path[segment + 1])
            : fraction;
    return Math.max(skipped, Math.min(segment + ofEdge, lastIndex())) - skipped;
  }

  @Override
  public Snap pointAt(double offset) {
    if (offset >= end()) {
      return last;
    }
    int vertex = vertexAt(offset);
    return graph.pointBetween(path[vertex], path[vertex + 1], skipped + offset - vertex);
  }
}
