package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Factors;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.network.Network;

/** A mesh with the closures and factors of one network. */
record WeightedMesh(Network network) {
  MeshLayout layout() {
    return (MeshLayout) network.layout();
  }

  NavMesh mesh() {
    return layout().mesh();
  }

  /** In hundredths. */
  int factor(int polygon) {
    return network.factor(polygon);
  }

  /** What a unit of length costs at the cheapest factor. */
  double leastCostPerLength() {
    return (double) network.cheapestFactor() / Factors.ONE;
  }

  /** Whether the shortest route is sure to be the cheapest, and to be allowed. */
  boolean hasOnlyLengths() {
    return network.isUniform() && !network.hasOneWays();
  }

  PolygonFilter open() {
    return new PolygonFilter(mesh(), network::isOpen);
  }

  /** The open polygons whose factors are in a range, both ends included. */
  PolygonFilter between(int lowest, int highest) {
    return new PolygonFilter(
        mesh(),
        polygon ->
            network.isOpen(polygon) && factor(polygon) >= lowest && factor(polygon) <= highest);
  }

  Flow flow(int polygon) {
    return Flow.of(network, polygon, mesh().epsilon());
  }

  /** It is infinite if the path goes against a one-way area. */
  double cost(MeshLine path) {
    for (int i = 0; network.hasOneWays() && i < path.stretches().size(); i++) {
      MeshLine.Stretch stretch = path.stretches().get(i);
      if (!flow(stretch.polygon()).allows(path.startOf(i), stretch.end())) {
        return Double.POSITIVE_INFINITY;
      }
    }
    return path.cost(this::factor) / Factors.ONE;
  }
}
