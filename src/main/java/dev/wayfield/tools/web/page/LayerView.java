package dev.wayfield.tools.web.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.map.graph.GraphLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An overlay or a goal as the page gets it. types.js describes the fields. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@SuppressWarnings("ArrayRecordComponent") // It is only written out.
record LayerView(
    String name,
    String kind,
    long version,
    long ttlMs,
    @Nullable Long expiresAt,
    @Nullable String floor,
    double factor,
    String audience,
    boolean applies,
    int[] runs,
    int[] arcs,
    @Nullable Double heading,
    @Nullable Integer capacity,
    int @Nullable [] arrows,
    @Nullable LinkView link) {

  record LinkView(PlaceView from, PlaceView to, double cost, boolean oneWay, boolean open) {}

  /** All overlays and goals of a map, of which those for other profiles cover nothing. */
  static List<LayerView> all(MapCache.CachedMap view, PageNodes page) {
    LiveMap map = view.now().cut();

    List<LayerView> layers = new ArrayList<>();
    for (ResolvedEdit laid : view.named()) {
      ResolvedEdit overlay = map.named().getOrDefault(laid.name(), laid);
      boolean applies = overlay.audience().includes(view.profile());
      layers.add(
          of(overlay, applies ? overlay.elements() : null, view.expiresAt(overlay), map, page));
    }
    return layers;
  }

  /** An overlay that has not been laid, and the elements that it would take. */
  static LayerView planned(ResolvedEdit overlay, int[] elements, LiveMap map, PageNodes page) {
    return of(overlay, elements, null, map, page);
  }

  /** With no {@code covered}, it is for other profiles. */
  private static LayerView of(
      ResolvedEdit overlay,
      int @Nullable [] covered,
      @Nullable Long expiresAt,
      LiveMap map,
      PageNodes page) {
    Edit edit = overlay.edit();
    int nodeCount = page.layout().nodeCount();
    boolean applies = covered != null;
    int[] elements = covered == null ? new int[0] : covered;
    int[] arcs =
        Arrays.stream(elements)
            .filter(element -> element >= nodeCount)
            .map(element -> element - nodeCount)
            .toArray();
    GraphLayout graph = map.layout() instanceof GraphLayout layout ? layout : null;
    return new LayerView(
        String.valueOf(overlay.name()),
        kind(overlay.op()),
        overlay.version(),
        edit.getTtlMs(),
        expiresAt,
        elements.length == 0 ? null : floorOf(elements[0], page.layout()),
        edit.getFactor(),
        Descriptions.audience(edit.getOnly(), edit.getExcept()),
        applies,
        PageEncoding.runs(
            page.indexes(Arrays.stream(elements).filter(element -> element < nodeCount))),
        graph == null
            ? new int[0]
            : MapEncoder.endpoints(graph, Arrays.stream(arcs), page).toArray(),
        edit.getHeading(),
        overlay.op() == Op.ZONE ? edit.getCapacity() : null,
        graph != null && overlay.op() == Op.ONE_WAY
            ? MapEncoder.endpoints(graph, waysBack(graph, arcs, map), page).toArray()
            : null,
        overlay.links().isEmpty() ? null : link(overlay, map));
  }

  private static @Nullable String floorOf(int element, Layout layout) {
    int arc = element - layout.nodeCount();
    int node = arc >= 0 && layout instanceof GraphLayout graph ? graph.arcs().tail(arc) : element;
    return layout.hasSeveralFloors() ? layout.floorOf(node) : null;
  }

  static String kind(Op op) {
    return switch (op) {
      case GOAL -> "goal";
      case COST, SPEED -> "slow";
      case ONE_WAY -> "one-way";
      case LINK -> "link";
      case ZONE -> "zone";
      default -> "closure";
    };
  }

  /** The arcs that are left beside some barred ones. */
  private static IntStream waysBack(GraphLayout graph, int[] barred, LiveMap map) {
    return Arrays.stream(barred)
        .flatMap(arc -> graph.arcsBetween(graph.arcs().head(arc), graph.arcs().tail(arc)))
        .filter(arc -> !map.isOneWay(graph.nodeCount() + arc));
  }

  private static LinkView link(ResolvedEdit overlay, LiveMap map) {
    Link link = overlay.links().get(0);
    // A link for other profiles has the nodes of the map before it was cut.
    Layout layout = map.named().containsKey(overlay.name()) ? map.layout() : map.layout().uncut();
    boolean open =
        Stream.of(link.from(), link.to())
            .noneMatch(end -> map.isClosed(map.layout().sameNode(layout, end.node())));
    return new LinkView(
        PlaceView.of(layout.place(link.from())),
        PlaceView.of(layout.place(link.to())),
        link.cost(),
        overlay.edit().getOneWay(),
        open);
  }
}
