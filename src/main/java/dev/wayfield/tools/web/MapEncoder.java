package dev.wayfield.tools.web;

import dev.wayfield.events.Frame;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.ResolvedEdit;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Encodes a map for the page. types.js describes the fields. */
final class MapEncoder {
  /** Browsers refuse larger canvases. */
  private static final int MAX_GRID_SIDE = 16_384;

  private static final int MAX_ARCS = 2_000_000;

  private static final int WALL = 0;
  private static final int FAST = 1;
  private static final int PLAIN = 2;

  /** Ground is drawn one shade rougher for each of these cost factors that it exceeds. */
  private static final int[] ROUGHNESS = {
    Factors.ONE, 2 * Factors.ONE, 4 * Factors.ONE, 8 * Factors.ONE
  };

  private MapEncoder() {}

  /** Leaves the terrain out if the page has it at {@code knownTerrain} already. */
  static Map<String, Object> of(MapCache.CachedMap view, @Nullable Double knownTerrain) {
    MapCache.Summary summary = view.summary();
    LiveMap map = view.now().cut();
    Map<String, Object> drawing = new HashMap<>();
    drawing.put("version", summary.version());
    drawing.put("terrainVersion", summary.terrainVersion());
    drawing.put(
        "layers",
        view.named().stream().map(overlay -> layer(map, overlay, view.profile())).toList());
    if (knownTerrain == null || knownTerrain.longValue() != summary.terrainVersion()) {
      drawing.put("terrain", terrain(map, summary.kind(), view.profile()));
    }
    return drawing;
  }

  /** An overlay or goal that is for other profiles is listed, and covers nothing. */
  private static Map<String, Object> layer(
      LiveMap map, ResolvedEdit overlay, @Nullable String profile) {
    Layout layout = map.layout();
    int nodeCount = layout.nodeCount();
    boolean applies = overlay.audience().includes(profile);
    int[] elements =
        applies ? Objects.requireNonNull(map.named().get(overlay.name())).elements() : new int[0];
    IntStream nodes = Arrays.stream(elements).filter(element -> element < nodeCount);
    IntStream arcs = Arrays.stream(elements).filter(element -> element >= nodeCount);
    String kind =
        switch (overlay.op()) {
          case GOAL -> "goal";
          case COST -> "slow";
          default -> "closure";
        };
    return Map.of(
        "name",
        String.valueOf(overlay.name()),
        "kind",
        kind,
        "applies",
        applies,
        "audience",
        Descriptions.audience(overlay.edit().getOnly(), overlay.edit().getExcept()),
        "factor",
        overlay.edit().getFactor(),
        "runs",
        PageEncoding.runs(nodes.map(node -> PageEncoding.index(layout, node))),
        "arcs",
        layout instanceof GraphLayout graph
            ? endpoints(graph.arcs(), arcs.map(element -> element - nodeCount)).toArray()
            : List.of());
  }

  private static Map<String, Object> terrain(LiveMap map, String kind, @Nullable String profile) {
    Layout layout = map.layout();
    Map<String, Object> terrain = new HashMap<>();
    if (layout instanceof GridLayout grid) {
      addGrid(terrain, grid);
    } else if (layout instanceof GraphLayout graph) {
      addGraph(terrain, graph, map, profile);
    } else {
      addMesh(terrain, ((MeshLayout) layout).mesh());
    }
    terrain.put("kind", kind);
    terrain.put(
        "ground",
        bytes(PageEncoding.size(layout), index -> ground(map, PageEncoding.node(layout, index))));
    return terrain;
  }

  private static void addGrid(Map<String, Object> terrain, GridLayout grid) {
    if (Math.max(grid.width(), grid.height()) > MAX_GRID_SIDE) {
      throw new MapException("The viewer draws grids of up to 16,384 cells a side.");
    }
    terrain.put("width", grid.width());
    terrain.put("height", grid.height());
    Frame frame = grid.floors().size() > 1 ? null : grid.gridFloors().get(0).frame();
    if (frame != null) {
      terrain.put(
          "frame",
          Map.of(
              "originX", frame.getOriginX(),
              "originY", frame.getOriginY(),
              "resolution", frame.getResolution()));
    }
  }

  private static void addGraph(
      Map<String, Object> terrain, GraphLayout graph, LiveMap map, @Nullable String profile) {
    Adjacency arcs = graph.arcs();
    int size = graph.nodeCount();
    if (arcs.arcCount() > MAX_ARCS) {
      throw new MapException("The viewer draws graphs of up to a million two-way edges.");
    }
    terrain.put("geographic", graph.isGeographic());
    terrain.put("ids", IntStream.range(0, size).mapToObj(graph::id).toList());
    terrain.put("arcs", PageEncoding.ints(endpoints(arcs, IntStream.range(0, arcs.arcCount()))));
    terrain.put(
        "arcGround",
        bytes(
            arcs.arcCount(),
            arc ->
                map.isWall(arcs.tail(arc))
                        || map.isWall(arcs.head(arc))
                        || !graph.joins(arcs.tail(arc), arcs.head(arc), profile)
                    ? WALL
                    : ground(map, size + arc)));
    if (IntStream.range(0, size).noneMatch(node -> Double.isNaN(graph.x(node)))) {
      DoubleStream points =
          IntStream.range(0, 2 * size)
              .mapToDouble(i -> i % 2 == 0 ? graph.x(i / 2) : graph.y(i / 2));
      terrain.put("points", PageEncoding.doubles(points));
    }
  }

  private static void addMesh(Map<String, Object> terrain, NavMesh mesh) {
    int count = mesh.polygonCount();
    IntStream firstCorners = IntStream.range(0, count).map(mesh::firstSide);
    terrain.put(
        "firstCorner",
        PageEncoding.ints(IntStream.concat(firstCorners, IntStream.of(mesh.sideCount()))));
    terrain.put(
        "points",
        PageEncoding.doubles(
            IntStream.range(0, mesh.sideCount())
                .mapToObj(mesh::start)
                .flatMapToDouble(corner -> DoubleStream.of(corner.x(), corner.y()))));
  }

  private static IntStream endpoints(Adjacency adjacency, IntStream arcs) {
    return arcs.flatMap(arc -> IntStream.of(adjacency.tail(arc), adjacency.head(arc)));
  }

  private static int ground(LiveMap map, int element) {
    if (map.isWall(element)) {
      return WALL;
    }
    int factor = map.permanentFactor(element);
    int ground = factor < Factors.ONE ? FAST : PLAIN;
    for (int threshold : ROUGHNESS) {
      ground += factor > threshold ? 1 : 0;
    }
    return ground;
  }

  private static byte[] bytes(int count, IntUnaryOperator value) {
    byte[] bytes = new byte[count];
    for (int i = 0; i < count; i++) {
      bytes[i] = (byte) value.applyAsInt(i);
    }
    return bytes;
  }
}
