package dev.wayfield.routing.search.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Place;
import dev.wayfield.map.AsJGraphT;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Meshes;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.mesh.MeshRouter.Reached;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jgrapht.Graph;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.locationtech.jts.geom.Geometry;

/** Both kinds of route on one map as it is now. Each is null if there is none. */
final class MeshRouterFixture {
  final Network network;
  private final Graph<Integer, DefaultWeightedEdge> dual;

  MeshRouterFixture(LiveMap map) {
    network = map.network();
    dual = AsJGraphT.of(network);
  }

  Snap snap(Place place) {
    return network.layout().locations().snap(place, network::isOpen);
  }

  MeshLeg shortest(Snap from, Snap to) {
    var outcome = MeshRouter.shortest(network, from, List.of(to), 1_000_000, polygon -> {});
    assertThat(outcome).as("from %s to %s", from, to).isNotInstanceOf(MeshRouter.OverBudget.class);
    return outcome instanceof Reached found ? (MeshLeg) found.leg() : null;
  }

  MeshLeg along(Snap from, Snap to) {
    int[] path = dualPath(from, to);
    return path == null ? null : MeshRouter.along(network, path, from, to);
  }

  /** The funnel alone. */
  static MeshLeg taut(Network network, int[] path, Snap from, Snap to) {
    var layout = (MeshLayout) network.layout();
    return new MeshLeg(
        layout, Funnel.pull(layout.mesh(), IntList.of(path), Point2.of(from), Point2.of(to)));
  }

  int[] dualPath(Snap from, Snap to) {
    var path = DijkstraShortestPath.findPathBetween(dual, from.node(), to.node());
    return path == null ? null : path.getVertexList().stream().mapToInt(node -> node).toArray();
  }

  List<Place> places(Snap from, MeshLeg course) {
    List<Place> places = new ArrayList<>(List.of(network.layout().place(from)));
    course.addPlaces(0, Double.POSITIVE_INFINITY, places);
    return places;
  }

  static Geometry line(List<Place> places) {
    return places.size() == 1
        ? Meshes.JTS.createPoint(Meshes.coordinates(places)[0])
        : Meshes.JTS.createLineString(Meshes.coordinates(places));
  }
}
