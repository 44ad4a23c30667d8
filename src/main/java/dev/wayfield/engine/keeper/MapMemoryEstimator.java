package dev.wayfield.engine.keeper;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.events.Area;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Estimates the memory of the maps, for the limit on all of them. The estimates are fixed numbers,
 * so the state of the heap decides nothing. They are about what the keeper and four planners hold
 * in one instance.
 */
final class MapMemoryEstimator {
  private static final int MAP_BYTES = 32_768;
  private static final int CELL_BYTES = 160;
  private static final int NODE_BYTES = 384;
  private static final int ARC_BYTES = 208;
  private static final int POLYGON_BYTES = 1024;
  private static final int OVERLAY_BYTES = 4096;
  private static final int COVERED_ELEMENT_BYTES = 20;
  private static final int LISTED_PLACE_BYTES = 512;
  private static final int ID_CHARACTER_BYTES = 4;
  private static final int LISTED_CHARACTER_BYTES = 16;

  private final Map<String, Long> byMap = new HashMap<>();
  private long total;

  MapMemoryEstimator(MapRepository maps) {
    for (String name : maps.names()) {
      LiveMap map = requireNonNull(maps.get(name));
      set(
          name,
          of(map.layout()) + map.named().values().stream().mapToLong(MapMemoryEstimator::of).sum());
    }
  }

  long total() {
    return total;
  }

  long get(String map) {
    return byMap.getOrDefault(map, 0L);
  }

  /** 0 bytes forgets the map. */
  void set(String map, long bytes) {
    total += bytes - get(map);
    byMap.compute(map, (name, before) -> bytes == 0 ? null : bytes);
  }

  static long of(Layout layout) {
    long nodes = layout.nodeCount();
    if (layout instanceof GraphLayout graph) {
      long idCharacters =
          IntStream.range(0, graph.nodeCount()).mapToLong(node -> graph.id(node).length()).sum();
      long arcs = graph.elementCount() - nodes;
      return MAP_BYTES + nodes * NODE_BYTES + arcs * ARC_BYTES + idCharacters * ID_CHARACTER_BYTES;
    }
    return MAP_BYTES + nodes * (layout instanceof GridLayout ? CELL_BYTES : POLYGON_BYTES);
  }

  /** An overlay or goal is held twice: as the elements that it covers, and as it was sent. */
  static long of(ResolvedEdit named) {
    Area area = requireNonNull(named.edit().getArea());
    long listed =
        (long) area.getPlaces().size() + area.getPolygon().size() + area.getEdges().size();
    long characters =
        Stream.concat(area.getPlaces().stream(), area.getPolygon().stream())
                .mapToLong(Places::nameLength)
                .sum()
            + area.getEdges().stream()
                .mapToLong(edge -> (long) edge.getFrom().length() + edge.getTo().length())
                .sum()
            + StringUtils.length(named.name());
    return OVERLAY_BYTES
        + (long) named.elements().length * COVERED_ELEMENT_BYTES
        + listed * LISTED_PLACE_BYTES
        + characters * LISTED_CHARACTER_BYTES;
  }
}
