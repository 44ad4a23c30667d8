package dev.wayfield.routing.search.mesh;

import static dev.wayfield.map.mesh.Meshes.JTS;

import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Meshes;
import java.util.List;
import java.util.function.IntPredicate;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.geom.util.LinearComponentExtracter;
import org.locationtech.jts.operation.buffer.BufferOp;
import org.locationtech.jts.operation.buffer.BufferParameters;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

/**
 * Shortest lengths from JTS and JGraphT alone, with no use of how polygons join. The open area is
 * shrunk very slightly, which seals its pinch points and lengthens routes by less than {@link
 * #ERROR}.
 */
final class VisibilityGraph {
  static final double ERROR = 2e-3;
  private static final double HAIR = 1e-6;

  private final MeshLayout layout;
  private final RelateNG free;
  private final Graph<Coordinate, DefaultWeightedEdge> graph =
      new SimpleWeightedGraph<>(DefaultWeightedEdge.class);

  VisibilityGraph(MeshLayout layout, IntPredicate isOpen) {
    this(layout, Meshes.union(layout, isOpen));
  }

  /** The routes within an area. The ends of each must be nodes of the layout. */
  VisibilityGraph(MeshLayout layout, Geometry area) {
    this.layout = layout;
    Geometry open =
        AffineTransformation.translationInstance(-layout.x(0), -layout.y(0)).transform(area);
    var mitred = new BufferParameters(1, BufferParameters.CAP_FLAT, BufferParameters.JOIN_MITRE, 5);
    Geometry shrunk = BufferOp.bufferOp(open, -HAIR, mitred).norm();
    free = RelateNG.prepare(shrunk);
    for (Object ring : LinearComponentExtracter.getLines(shrunk)) {
      Coordinate[] corners = ((LinearRing) ring).getCoordinates();
      for (int i = 1; i < corners.length; i++) {
        Coordinate after = corners[i + 1 < corners.length ? i + 1 : 1];
        if (Orientation.index(corners[i - 1], corners[i], after) == Orientation.LEFT) {
          add(corners[i]);
        }
      }
    }
  }

  /** Infinite if there is no route. */
  double length(Snap from, Snap to) {
    List<Coordinate> ends = List.of(nudgedInside(from), nudgedInside(to));
    ends.forEach(this::add);
    double length = new DijkstraShortestPath<>(graph).getPathWeight(ends.get(0), ends.get(1));
    graph.removeAllVertices(ends);
    return length;
  }

  private void add(Coordinate point) {
    List<Coordinate> others = List.copyOf(graph.vertexSet());
    if (graph.addVertex(point)) {
      for (Coordinate other : others) {
        if (free.evaluate(
            JTS.createLineString(new Coordinate[] {point, other}), RelatePredicate.covers())) {
          Graphs.addEdge(graph, point, other, point.distance(other));
        }
      }
    }
  }

  private Coordinate nudgedInside(Snap snap) {
    Snap centre = layout.centre(snap.node());
    return new Coordinate(
        snap.x() - layout.x(0) + (centre.x() - snap.x()) * 1e-4,
        snap.y() - layout.y(0) + (centre.y() - snap.y()) * 1e-4);
  }
}
