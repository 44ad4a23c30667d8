package dev.wayfield.search.mesh;

import dev.wayfield.map.Factors;
import dev.wayfield.map.Network;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;

/** A mesh with the closures and factors of one network. */
record Terrain(Network network) {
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

  Floor open() {
    return new Floor(mesh(), network::isOpen);
  }

  /** The open polygons whose factors are in a range, both ends included. */
  Floor between(int lowest, int highest) {
    return new Floor(
        mesh(),
        polygon ->
            network.isOpen(polygon) && factor(polygon) >= lowest && factor(polygon) <= highest);
  }

  double cost(Track path) {
    return path.cost(this::factor) / Factors.ONE;
  }
}
