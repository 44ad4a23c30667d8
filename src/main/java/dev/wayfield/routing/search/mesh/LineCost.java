package dev.wayfield.routing.search.mesh;

import static dev.wayfield.map.mesh.NavMesh.NONE;

import dev.wayfield.map.Factors;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.locationtech.jts.geom.Envelope;

/**
 * What a line across the polygons of a definition costs on a network, whose nodes may be pieces of
 * them. Along a shared side it may use either node, and through a vertex it may pass on either
 * side.
 */
final class LineCost {
  private final Network network;
  private final NavMesh mesh;
  private final MeshLayout layout;
  private final PolygonFilter open;

  private double cost;

  private int previous = NONE;

  LineCost(Network network) {
    var weighted = new WeightedMesh(network);
    this.network = network;
    layout = weighted.layout();
    mesh = weighted.mesh();
    open = weighted.open();
  }

  /**
   * Adds a straight stretch within one polygon. Returns false if it is closed or barred.
   *
   * @param length how much of it is left, up to its end
   */
  boolean add(int polygon, Point2 start, Point2 end, double length) {
    if (!layout.isReshaped(polygon)) {
      int node = cheapestOpen(polygon, start, end);
      if (length <= mesh.epsilon()) {
        // A polygon that is only touched need not be open. An open one joins its neighbours.
        previous = previous != NONE && canEnter(node, start) ? node : previous;
        return true;
      }
      if (!canEnter(node, start)) {
        return false;
      }
      previous = node;
      cost += length * network.factor(node) / Factors.ONE;
      return true;
    }
    return length <= mesh.epsilon() || addAcrossPieces(polygon, start, end, length);
  }

  /** The cost of all stretches, if the line ends here. */
  double total(int polygon, Point2 end) {
    boolean endsInTheOpen =
        previous != NONE
            || PolygonFilter.whole(mesh)
                .around(layout.pieceAt(polygon, end))
                .keySet()
                .intStream()
                .anyMatch(network::isOpen);
    return endsInTheOpen ? cost : Double.POSITIVE_INFINITY;
  }

  private boolean addAcrossPieces(int polygon, Point2 start, Point2 end, double length) {
    Point2 from = end.towards(start, Math.min(1, length / start.distanceTo(end)));
    // Each run of one factor is priced at once, so that other cuts do not change its rounding.
    double runLeft = length;
    int runFactor = 0;
    for (Point2 to : crossings(polygon, from, end)) {
      if (from.distanceTo(to) > 4 * mesh.cutError()) {
        int node = cheapestAlong(polygon, from, to);
        if (!canEnter(node, from)) {
          return false;
        }
        if (runFactor != 0 && network.factor(node) != runFactor) {
          double left = from.distanceTo(end);
          cost += (runLeft - left) * runFactor / Factors.ONE;
          runLeft = left;
        }
        runFactor = network.factor(node);
        previous = node;
        from = to;
      }
    }
    if (runFactor == 0) {
      runFactor = network.factor(previous == NONE ? layout.pieceAt(polygon, end).node() : previous);
    }
    cost += runLeft * runFactor / Factors.ONE;
    return true;
  }

  /** Where a segment crosses a side of a piece or meets a corner, in order, and then its end. */
  private List<Point2> crossings(int polygon, Point2 from, Point2 to) {
    List<Point2> points = new ArrayList<>();
    var box = new Envelope(from.x(), to.x(), from.y(), to.y());
    box.expandBy(mesh.tolerance());
    layout
        .cuts()
        .forEachPieceNear(
            polygon,
            box,
            piece -> {
              for (int side = mesh.firstSide(piece); side < mesh.firstSide(piece + 1); side++) {
                double startOffset = mesh.start(side).offsetFrom(from, to);
                double endOffset = mesh.end(side).offsetFrom(from, to);
                if (Math.abs(startOffset) <= mesh.cutError()) {
                  points.add(mesh.start(side));
                } else if (startOffset < 0 && endOffset > mesh.cutError()) {
                  points.add(
                      mesh.start(side)
                          .towards(mesh.end(side), startOffset / (startOffset - endOffset)));
                }
              }
            });
    points.removeIf(
        point -> point.fractionAlong(from, to) == 0 || point.fractionAlong(from, to) == 1);
    points.sort(Comparator.comparingDouble(point -> point.fractionAlong(from, to)));
    points.add(to);
    return points;
  }

  /** Of the pieces that a step is in or on, the one that allows it and costs least. */
  private int cheapestAlong(int polygon, Point2 from, Point2 to) {
    Snap point = layout.pieceAt(polygon, from.towards(to, 0.5));
    int cheapest = NONE;
    for (int node : PolygonFilter.whole(mesh).around(point, mesh.cutError()).keySet()) {
      if (allows(node, from, to)
          && (cheapest == NONE || network.factor(node) < network.factor(cheapest))) {
        cheapest = node;
      }
    }
    return cheapest;
  }

  /** Whether a node is open, and no one-way area bars a step across it. */
  private boolean allows(int node, Point2 from, Point2 to) {
    return network.isOpen(node) && Flow.of(network, node, 4 * mesh.cutError()).allows(from, to);
  }

  private boolean canEnter(int node, Point2 point) {
    return node != NONE && (previous == NONE || open.joins(previous, node, point));
  }

  /** Of a node and the neighbour along whose side a segment runs, the open one that costs less. */
  private int cheapestOpen(int node, Point2 start, Point2 end) {
    boolean isOpen = allows(node, start, end);
    if (isOpen && network.factor(node) == network.cheapestFactor()) {
      return node;
    }
    int neighbour = neighbourAlong(node, start, end);
    if (neighbour == NONE || !allows(neighbour, start, end)) {
      return isOpen ? node : NONE;
    }
    return isOpen && network.factor(node) <= network.factor(neighbour) ? node : neighbour;
  }

  private int neighbourAlong(int node, Point2 start, Point2 end) {
    for (int side = mesh.firstSide(node); side < mesh.firstSide(node + 1); side++) {
      if (mesh.isOnSide(side, start) && mesh.isOnSide(side, end)) {
        return mesh.neighbour(side);
      }
    }
    return NONE;
  }
}
