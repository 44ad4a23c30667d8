package dev.wayfield.engine.keeper;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.events.Area;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Audience;
import dev.wayfield.map.Layout;
import dev.wayfield.map.NamedAreas;
import dev.wayfield.map.edit.MapViews;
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
  private static final int TURN_STATE_BYTES = 384;

  /** The planners share a graph's turn states, of which each class of profiles has its own. */
  private static final int MOVE_BYTES = 96;

  private static final int POLYGON_BYTES = 1024;

  /** Each corner of a shape that cuts a mesh polygon makes one or two more pieces. */
  private static final int PATCH_CORNER_BYTES = 2 * POLYGON_BYTES;

  private static final int OVERLAY_BYTES = 4096;
  private static final int COVERED_ELEMENT_BYTES = 20;
  private static final int LISTED_PLACE_BYTES = 512;
  private static final int EDGE_ID_BYTES = 384;
  private static final int ID_CHARACTER_BYTES = 4;
  private static final int LISTED_CHARACTER_BYTES = 16;
  private static final int PROFILE_BYTES = 4096;
  private static final int LISTED_PROFILE_BYTES = 512;
  private static final int VIEW_ELEMENT_BYTES = 96;
  private static final int VIEW_OVERLAY_BYTES = 256;

  private final Map<String, Long> byMap = new HashMap<>();
  private long total;

  MapMemoryEstimator(MapRepository maps) {
    for (String name : maps.names()) {
      MapViews map = requireNonNull(maps.views(name));
      set(
          name,
          of(map.layout())
              + ofProfiles(map)
              + ofPatches(map.seenBy(null).permanentCorners())
              + map.named().values().stream().mapToLong(MapMemoryEstimator::of).sum());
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
    return ofGround(layout) + ofNames(layout.namedAreas());
  }

  private static long ofNames(NamedAreas names) {
    long areas =
        names.areas().stream()
            .mapToLong(
                area ->
                    LISTED_PLACE_BYTES
                        + ofListed(area)
                        + (long) StringUtils.length(area.getName()) * LISTED_CHARACTER_BYTES)
            .sum();
    return areas
        + names.edgeIds().stream()
            .mapToLong(id -> EDGE_ID_BYTES + (long) id.length() * ID_CHARACTER_BYTES)
            .sum();
  }

  private static long ofGround(Layout layout) {
    long nodes = layout.nodeCount();
    if (layout instanceof GraphLayout graph) {
      long idCharacters =
          IntStream.range(0, graph.nodeCount()).mapToLong(node -> graph.id(node).length()).sum();
      long arcs = graph.elementCount() - nodes;
      long audiences =
          layout.audiences().audiences().stream().mapToLong(MapMemoryEstimator::of).sum();
      return MAP_BYTES
          + nodes * NODE_BYTES
          + arcs * ARC_BYTES
          + (graph.turns().stateCount() - nodes) * TURN_STATE_BYTES
          + (graph.hasTurnRules() ? arcs * layout.audiences().count() * MOVE_BYTES : 0)
          + idCharacters * ID_CHARACTER_BYTES
          + audiences;
    }
    return MAP_BYTES + nodes * (layout instanceof GridLayout ? CELL_BYTES : POLYGON_BYTES);
  }

  static long ofPatches(long corners) {
    return corners * PATCH_CORNER_BYTES;
  }

  /** An overlay or goal is held twice: as the elements that it covers, and as it was sent. */
  static long of(ResolvedEdit named) {
    return OVERLAY_BYTES
        + (long) named.elements().length * COVERED_ELEMENT_BYTES
        + ofPatches(named.cover().cornerCount())
        + ofListed(requireNonNull(named.site()))
        + (long) StringUtils.length(named.name()) * LISTED_CHARACTER_BYTES
        + of(named.audience());
  }

  private static long ofListed(Area area) {
    long listed =
        (long) area.getPlaces().size() + area.getPolygon().size() + area.getEdges().size();
    long characters =
        Stream.concat(area.getPlaces().stream(), area.getPolygon().stream())
                .mapToLong(Places::nameLength)
                .sum()
            + area.getEdges().stream()
                .mapToLong(
                    edge ->
                        (long) edge.getFrom().length()
                            + edge.getTo().length()
                            + StringUtils.length(edge.getId()))
                .sum()
            + StringUtils.length(area.getFloor());
    return listed * LISTED_PLACE_BYTES + characters * LISTED_CHARACTER_BYTES;
  }

  private static long of(Audience audience) {
    return audience
        .names()
        .mapToLong(name -> LISTED_PROFILE_BYTES + (long) name.length() * LISTED_CHARACTER_BYTES)
        .sum();
  }

  static long ofProfiles(MapViews map) {
    return ofProfiles(
        map.profiles().names().size(),
        map.views().size(),
        map.layout().elementCount(),
        map.named().size());
  }

  /** The first view is in the price of the layout and the overlays. */
  static long ofProfiles(long profiles, long views, long elements, long overlays) {
    long viewBytes = MAP_BYTES + elements * VIEW_ELEMENT_BYTES + overlays * VIEW_OVERLAY_BYTES;
    return profiles * PROFILE_BYTES + (views - 1) * viewBytes;
  }
}
