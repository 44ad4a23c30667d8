package dev.wayfield.tools.web.page;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.wayfield.engine.maps.MapEdits;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.mesh.MeshLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a named edit would do to the viewer's copy of a map. types.js describes the fields.
 *
 * @param refusal why the service would refuse it
 * @param layer what it would lay; null if it lifts, or is refused
 * @param nodes how many nodes it would take, on all floors and leaving out walls
 * @param edges likewise for a graph's edges, in whichever direction
 * @param existing what has its name now
 */
record EditPreview(
    @Nullable String refusal,
    @Nullable LayerView layer,
    long nodes,
    long edges,
    @Nullable Existing existing) {
  /**
   * An overlay or a goal that an edit would replace or lift.
   *
   * @param restore the map change that lays it again, with no timer
   * @param agents how many trips lead to it
   */
  record Existing(
      String kind,
      long version,
      long ttlMs,
      @Nullable Long expiresAt,
      RawValue restore,
      int agents) {}

  static EditPreview of(
      MapCache.CachedMap view, Edit edit, @Nullable String floor, ToIntFunction<String> tripsTo) {
    Existing existing =
        view.named().stream()
            .filter(laid -> Objects.equals(laid.name(), edit.getName()))
            .findAny()
            .map(laid -> existing(view, laid, tripsTo))
            .orElse(null);
    LiveMap map = view.now();
    ResolvedEdit resolved;
    try {
      resolved = map.tryOut(edit);
    } catch (MapException refusal) {
      return new EditPreview(refusal.getMessage(), null, 0, 0, existing);
    }
    if (edit.getOp() == Op.LIFT) {
      return new EditPreview(null, null, 0, 0, existing);
    }
    int nodeCount = map.layout().nodeCount();
    int[] open = Arrays.stream(resolved.elements()).filter(each -> !map.isWall(each)).toArray();
    var page = new PageNodes(map.cut().layout(), floor);
    return new EditPreview(
        null,
        LayerView.planned(resolved, piecesOf(open, page.layout()), map, page),
        Arrays.stream(open).filter(element -> element < nodeCount).count(),
        map.layout() instanceof GraphLayout graph ? edgeCount(graph, open) : 0,
        existing);
  }

  private static Existing existing(
      MapCache.CachedMap view, ResolvedEdit laid, ToIntFunction<String> tripsTo) {
    MapChange restore =
        MapChange.newBuilder()
            .setMap(view.summary().name())
            .setEdits(List.of(MapEdits.layingAgain(laid, view.now().layout())))
            .build();
    return new Existing(
        LayerView.kind(laid.op()),
        laid.version(),
        laid.edit().getTtlMs(),
        view.expiresAt(laid),
        new RawValue(EventJson.format(restore)),
        laid.op() == Op.GOAL ? tripsTo.applyAsInt(requireNonNull(laid.name())) : 0);
  }

  /** The page draws a mesh's polygons in the pieces that its overlays cut them into. */
  private static int[] piecesOf(int[] elements, Layout shown) {
    if (!(shown instanceof MeshLayout mesh)) {
      return elements;
    }
    IntStream.Builder pieces = IntStream.builder();
    Arrays.stream(elements).forEach(polygon -> mesh.cuts().forEachPiece(polygon, pieces));
    return pieces.build().sorted().toArray();
  }

  private static long edgeCount(GraphLayout graph, int[] elements) {
    Adjacency arcs = graph.arcs();
    return Arrays.stream(elements)
        .map(element -> element - graph.nodeCount())
        .filter(arc -> arc >= 0)
        .mapToLong(
            arc ->
                (long) Math.min(arcs.tail(arc), arcs.head(arc)) * graph.nodeCount()
                    + Math.max(arcs.tail(arc), arcs.head(arc)))
        .distinct()
        .count();
  }
}
