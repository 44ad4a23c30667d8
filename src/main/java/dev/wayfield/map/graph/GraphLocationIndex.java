package dev.wayfield.map.graph;

import dev.wayfield.events.Place;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Layout;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.LocationIndex;
import dev.wayfield.map.NearestNodes;
import dev.wayfield.map.Shapes;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.locationtech.jts.geom.Envelope;

/** Finds a graph's nodes by id, or by coordinates in an R-tree that is built on first use. */
final class GraphLocationIndex extends LocationIndex {
  private final GraphLayout graph;
  private final GraphPoints points;

  private record Reached(int node, double distance) {}

  GraphLocationIndex(GraphLayout graph, GraphPoints points) {
    super(graph);
    this.graph = graph;
    this.points = points;
  }

  @Override
  public int locate(Place place) {
    return locate(place, graph.defaultSnap());
  }

  @Override
  public int locateAccepted(Place place) {
    return locate(place, Double.POSITIVE_INFINITY);
  }

  @Override
  public LocalPlane planeAround(Place place) {
    int named = place.getNode() == null ? Layout.OFF_MAP : graph.node(place.getNode());
    return named == Layout.OFF_MAP
        ? super.planeAround(place)
        : graph.planeAround(graph.x(named), graph.y(named));
  }

  private int locate(Place place, double within) {
    if (place.getNode() != null) {
      return graph.node(place.getNode());
    }
    int[] nearest = nearest(place, within, node -> true).nodes();
    return nearest.length == 0 ? Layout.OFF_MAP : nearest[0];
  }

  @Override
  public NearestNodes nearest(Place place, double within, IntPredicate wanted) {
    int named = place.getNode() == null ? Layout.OFF_MAP : graph.node(place.getNode());
    String floor = named == Layout.OFF_MAP ? place.getFloor() : graph.floorOf(named);
    IntPredicate accept = node -> graph.isOn(node, floor) && wanted.test(node);
    if (named != Layout.OFF_MAP) {
      return points.isPlaced(named)
          ? super.nearest(graph.place(named), within, accept)
          : nearestAlongEdges(named, within, accept);
    }
    return points.isPoint(Shapes.x(place), Shapes.y(place))
        ? super.nearest(place, within, accept)
        : new NearestNodes(within);
  }

  /**
   * For a node with no coordinates, the defined costs of edges serve as their lengths, whichever
   * way they run and whether or not they are closed.
   */
  private NearestNodes nearestAlongEdges(int origin, double within, IntPredicate accept) {
    var nearest = new NearestNodes(within);
    var settled = new IntOpenHashSet();
    var frontier = new PriorityQueue<>(Comparator.comparingDouble(Reached::distance));
    frontier.add(new Reached(origin, 0));
    for (Reached at = frontier.poll(); at != null; at = frontier.poll()) {
      if (at.distance > Math.min(within, nearest.distance()) * (1 + Layout.TIE)) {
        break;
      }
      if (!settled.add(at.node)) {
        continue;
      }
      if (accept.test(at.node)) {
        nearest.offer(at.node, at.distance);
      }
      for (Adjacency.Index arcs : List.of(graph.arcs().leaving(), graph.arcs().entering())) {
        for (int slot = arcs.firstSlot(at.node); slot < arcs.firstSlot(at.node + 1); slot++) {
          double length = graph.definedCost(arcs.arc(slot));
          frontier.add(new Reached(arcs.farEnd(slot), at.distance + length));
        }
      }
    }
    return nearest;
  }

  @Override
  protected double distance(Place place, int node) {
    return points.distance(Shapes.x(place), Shapes.y(place), node);
  }

  /** About the distance between neighbours, if the nodes were spread evenly. */
  @Override
  protected double initialRadius() {
    PackedRTree nodes = nodeTree();
    double spacing = nodes.diameter() / Math.sqrt(nodes.size());
    return spacing > 0 ? spacing : 1;
  }

  @Override
  protected boolean forEachNear(Place place, double radius, IntConsumer visitor) {
    double x = points.toPlaneX(Shapes.x(place), Shapes.y(place));
    double y = points.toPlaneY(Shapes.x(place), Shapes.y(place));
    var window = new Envelope(x - radius, x + radius, y - radius, y + radius);
    nodeTree().forEachIn(window, visitor);
    return nodeTree().isWithin(window);
  }

  private PackedRTree nodeTree() {
    return graph.derived(NodeTree.class, NodeTree::of).tree;
  }

  /** The nodes that have coordinates, on the plane. */
  private record NodeTree(PackedRTree tree) {
    static NodeTree of(Layout graph) {
      return new NodeTree(
          new PackedRTree(
              graph.nodeCount(),
              (node, box) -> {
                if (Double.isNaN(graph.x(node))) {
                  box.setToNull();
                } else {
                  box.init(
                      graph.planeX(node),
                      graph.planeX(node),
                      graph.planeY(node),
                      graph.planeY(node));
                }
              }));
    }
  }
}
