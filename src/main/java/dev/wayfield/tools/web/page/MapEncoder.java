package dev.wayfield.tools.web.page;

import dev.wayfield.events.Frame;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Factors;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profiles;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridFloor;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.NavMesh;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  record ProfileView(String name, double radius, @Nullable Double speed, double turnCost) {}

  private MapEncoder() {}

  /** Leaves the terrain out if the page has it at {@code knownTerrain} already. */
  static Map<String, Object> of(
      MapCache.CachedMap view, @Nullable String floor, @Nullable Double knownTerrain) {
    MapCache.Summary summary = view.summary();
    LiveMap map = view.now().cut();
    Map<String, Object> drawing = new HashMap<>();
    drawing.put("version", summary.version());
    drawing.put("terrainVersion", summary.terrainVersion());
    var page = new PageNodes(map.layout(), floor);
    drawing.put("profiles", profiles(view.now().profiles()));
    drawing.put("layers", LayerView.all(view, page));
    if (knownTerrain == null || knownTerrain.longValue() != summary.terrainVersion()) {
      drawing.put("terrain", terrain(view, page));
    }
    return drawing;
  }

  private static List<ProfileView> profiles(Profiles profiles) {
    return profiles.all().stream()
        .map(
            each ->
                new ProfileView(
                    each.getName(), each.getRadius(), each.getSpeed(), each.getTurnCost()))
        .toList();
  }

  private static Map<String, Object> terrain(MapCache.CachedMap view, PageNodes page) {
    LiveMap map = view.now().cut();
    Layout layout = map.layout();
    Map<String, Object> terrain = new HashMap<>();
    GridFloor cells = page.cells();
    if (cells != null) {
      addGrid(terrain, cells);
    } else if (layout instanceof GraphLayout graph) {
      addNodes(terrain, graph, page);
      addArcs(terrain, map, view.profile(), page);
    } else {
      addMesh(terrain, ((MeshLayout) layout).mesh());
    }
    terrain.put("kind", layout.kind());
    if (page.floor() != null) {
      terrain.put("floor", page.floor());
    }
    terrain.put("ground", bytes(page.size(), index -> ground(map, page.node(index))));
    return terrain;
  }

  private static void addGrid(Map<String, Object> terrain, GridFloor grid) {
    if (Math.max(grid.width(), grid.height()) > MAX_GRID_SIDE) {
      throw new MapException("The viewer draws grids of up to 16,384 cells a side.");
    }
    terrain.put("width", grid.width());
    terrain.put("height", grid.height());
    Frame frame = grid.frame();
    if (frame != null) {
      terrain.put(
          "frame",
          Map.of(
              "originX",
              frame.getOriginX(),
              "originY",
              frame.getOriginY(),
              "resolution",
              frame.getResolution(),
              "yaw",
              frame.getYaw()));
    }
  }

  private static void addNodes(Map<String, Object> terrain, GraphLayout graph, PageNodes page) {
    if (graph.arcs().arcCount() > MAX_ARCS) {
      throw new MapException("The viewer draws graphs of up to a million two-way edges.");
    }
    int[] nodes = IntStream.range(0, page.size()).map(page::node).toArray();
    terrain.put("geographic", graph.isGeographic());
    terrain.put("ids", Arrays.stream(nodes).mapToObj(graph::id).toList());
    if (Arrays.stream(nodes).noneMatch(node -> Double.isNaN(graph.x(node)))) {
      DoubleStream points =
          Arrays.stream(nodes)
              .boxed()
              .flatMapToDouble(node -> DoubleStream.of(graph.x(node), graph.y(node)));
      terrain.put("points", PageEncoding.doubles(points));
    }
  }

  /** An arc that the agent may never use is drawn as a wall is. */
  private static void addArcs(
      Map<String, Object> terrain, LiveMap map, @Nullable String profile, PageNodes page) {
    var graph = (GraphLayout) map.layout();
    Adjacency arcs = graph.arcs();
    int[] shown =
        IntStream.range(0, arcs.arcCount()).filter(arc -> isShown(arcs, arc, page)).toArray();
    terrain.put("arcs", PageEncoding.ints(endpoints(graph, Arrays.stream(shown), page)));
    terrain.put(
        "arcGround",
        bytes(
            shown.length,
            i -> {
              int arc = shown[i];
              return map.isWall(arcs.tail(arc))
                      || map.isWall(arcs.head(arc))
                      || !graph.joins(arcs.tail(arc), arcs.head(arc), profile)
                  ? WALL
                  : ground(map, graph.nodeCount() + arc);
            }));
    IntStream oneWays =
        IntStream.range(0, shown.length)
            .filter(
                i ->
                    graph.joins(arcs.tail(shown[i]), arcs.head(shown[i]), profile)
                        && !graph.joins(arcs.head(shown[i]), arcs.tail(shown[i]), profile));
    terrain.put("oneWays", PageEncoding.ints(oneWays));
    IntStream landings =
        IntStream.range(0, arcs.arcCount())
            .filter(arc -> !graph.isSameFloor(arcs.tail(arc), arcs.head(arc)))
            .flatMap(arc -> IntStream.of(arcs.tail(arc), arcs.head(arc)));
    terrain.put("landings", page.indexes(landings).distinct().toArray());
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
    if (mesh.hasHeights()) {
      terrain.put(
          "heights",
          PageEncoding.doubles(
              IntStream.range(0, mesh.sideCount())
                  .mapToDouble(side -> mesh.heightAt(mesh.polygonOf(side), mesh.start(side)))));
    }
  }

  /** The two ends of each of some arcs that lies on the page's floor. */
  static IntStream endpoints(GraphLayout graph, IntStream arcs, PageNodes page) {
    Adjacency all = graph.arcs();
    return arcs.filter(arc -> isShown(all, arc, page))
        .flatMap(arc -> IntStream.of(page.index(all.tail(arc)), page.index(all.head(arc))));
  }

  private static boolean isShown(Adjacency arcs, int arc, PageNodes page) {
    return page.shows(arcs.tail(arc)) && page.shows(arcs.head(arc));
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
