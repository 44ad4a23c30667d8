package dev.wayfield.search.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Place;
import dev.wayfield.map.AsJGraphT;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Meshes;
import dev.wayfield.map.mesh.Point;
import dev.wayfield.search.mesh.MeshRoutes.Shortest;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jgrapht.Graph;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.locationtech.jts.geom.Geometry;

/** Both kinds of route on one map as it is now. Each is null if there is none. */
final class Routing {
  final Network network;
  private final Graph<Integer, DefaultWeightedEdge> dual;

  Routing(LiveMap map) {
    network = map.network();
    dual = AsJGraphT.of(network);
  }

  Spot spot(Place place) {
    return network.layout().locations().snap(place, network::isOpen);
  }

  MeshCourse shortest(Spot from, Spot to) {
    var outcome = MeshRoutes.shortest(network, from, List.of(to), 1_000_000, polygon -> {});
    assertThat(outcome).as("from %s to %s", from, to).isNotInstanceOf(MeshRoutes.OverBudget.class);
    return outcome instanceof Shortest found ? found.course() : null;
  }

  MeshCourse along(Spot from, Spot to) {
    int[] path = dualPath(from, to);
    return path == null ? null : MeshRoutes.along(network, path, from, to);
  }

  /** The funnel alone. */
  static MeshCourse taut(Network network, int[] path, Spot from, Spot to) {
    var layout = (MeshLayout) network.layout();
    return new MeshCourse(
        layout, Funnel.pull(layout.mesh(), IntList.of(path), Point.of(from), Point.of(to)));
  }

  int[] dualPath(Spot from, Spot to) {
    var path = DijkstraShortestPath.findPathBetween(dual, from.node(), to.node());
    return path == null ? null : path.getVertexList().stream().mapToInt(node -> node).toArray();
  }

  List<Place> places(Spot from, MeshCourse course) {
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
