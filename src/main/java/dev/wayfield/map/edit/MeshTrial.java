package dev.wayfield.map.edit;

import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tries a mesh with other closures, links and one-way areas than it has. It takes the present
 * pieces as a definition of their own, which a radius then cuts further.
 */
public final class MeshTrial {
  /** Searches from point to point, which this package cannot do. */
  public interface Search {
    /** The polygons of the definition that a route passes; null if there is none. */
    @Nullable BitSet route(Network network, Snap start, List<Snap> goalPoints, int[] goalPieces);
  }

  private final MeshLayout present;
  private final LiveMap map;
  private final Profile profile;
  private final Search search;

  MeshTrial(MeshLayout present, Profile profile, Search search) {
    this.present = present;
    this.profile = profile;
    this.search = search;
    map = new LiveMap(new MeshLayout(present.mesh().asDefinition()));
  }

  Layout layout() {
    return map.layout();
  }

  /** Gives it just these walls and overlays. */
  void set(BitSet walls, List<ResolvedEdit> overlays) {
    List<ResolvedEdit> edits = new ArrayList<>();
    for (String name : map.named().keySet()) {
      edits.add(
          new ResolvedEdit(
              map.layout(), Edit.newBuilder().setOp(Op.LIFT).setName(name).build(), 0, true));
    }
    overlays.forEach(
        overlay ->
            edits.add(overlay.onPolygons(overlay.links().stream().map(this::moved).toList())));
    map.setWalls(walls);
    map.applyUnchecked(edits);
  }

  /** The present pieces on a route to a point, or with none to any of the goals; null if none. */
  @Nullable BitSet route(Snap start, BitSet goals, @Nullable Snap goalPoint) {
    Network network = map.network(profile);
    var pieces = (MeshLayout) network.layout();
    UnaryOperator<Snap> inTheOpen =
        point ->
            pieces.pieceAt(point.node(), Point2.of(point), piece -> network.isOpen(piece) ? 0 : 1);
    Snap from = inTheOpen.apply(start);
    int[] whole =
        IntStream.range(0, goalPoint == null ? pieces.nodeCount() : 0)
            .filter(piece -> network.isOpen(piece) && goals.get(pieces.cuts().polygonOf(piece)))
            .toArray();
    return network.isOpen(from.node())
        ? search.route(network, from, Stream.ofNullable(goalPoint).map(inTheOpen).toList(), whole)
        : null;
  }

  private Link moved(Link link) {
    return Link.on(
        map.layout(),
        link.name(),
        present.pieceAt(link.from().node(), Point2.of(link.from())),
        present.pieceAt(link.to().node(), Point2.of(link.to())),
        link.cost());
  }
}
