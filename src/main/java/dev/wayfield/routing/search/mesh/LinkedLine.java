package dev.wayfield.routing.search.mesh;

import dev.wayfield.map.Link;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.leg.LinkedLeg;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Lines across a mesh, each joined to the next by a link. */
record LinkedLine(List<MeshLine> walks, List<Link> links) {
  static LinkedLine of(MeshLine walk) {
    return new LinkedLine(List.of(walk), List.of());
  }

  /** The same, after a walk to a link and a ride over it. */
  LinkedLine after(MeshLine walk, Link link) {
    return new LinkedLine(
        Stream.concat(Stream.of(walk), walks.stream()).toList(),
        Stream.concat(Stream.of(link), links.stream()).toList());
  }

  LinkedLine withWalks(UnaryOperator<MeshLine> change) {
    return new LinkedLine(walks.stream().map(change).toList(), links);
  }

  Leg toLeg(MeshLayout layout) {
    return LinkedLeg.of(
        layout,
        walks.stream().<Leg>map(walk -> new MeshLeg(layout, walk)).toList(),
        links.stream().map(link -> new LinkedLeg.Ride(link.name(), link.cost())).toList());
  }
}
