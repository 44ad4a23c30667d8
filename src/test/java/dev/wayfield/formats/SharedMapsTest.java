package dev.wayfield.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.SharedData;
import dev.wayfield.engine.trips.SearchTracer;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.source.ReadOptions;
import dev.wayfield.formats.source.ReadOptions.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.connectivity.ConnectedComponents;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every public sample map has the size and the components that come with the data, and routes. */
class SharedMapsTest extends MapFileFixture {
  private static final int NODES_TO_ROUTE_ACROSS = 2000;

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          movingai/32room_000.map,              512,  512,  240671,  1
          movingai/AR0011SR.map,                512,  512,  120458,  2
          movingai/Aftershock.map,              512,  512,  166076,  6
          movingai/Berlin_0_1024.map,           1024, 1024, 794748,  25
          movingai/Berlin_0_256.map,            256,  256,  48147,   31
          movingai/TheFrozenSea.map,            1024, 1024, 754304,  254
          movingai/arena.map,                   49,   49,   2054,    1
          movingai/battleground.map,            512,  512,  92268,   2
          movingai/brc202d.map,                 530,  481,  43151,   1
          movingai/den520d.map,                 256,  257,  28178,   1
          movingai/lak303d.map,                 194,  194,  14784,   1
          movingai/maze512-8-0.map,             512,  512,  232931,  1
          movingai/orz900d.map,                 1491, 656,  96603,   1
          movingai/random512-25-0.map,          512,  512,  195313,  1
          movingai/warehouse-10-20-10-2-1.map,  161,  63,   5699,    1
          movingai/warehouse-20-40-10-2-2.map,  340,  164,  38756,   1
          ros/depot.yaml,                       604,  307,  170587,  216
          ros/depot_speed.yaml,                 604,  307,  181693,  88
          ros/tb3_sandbox.yaml,                 384,  384,  7903,    6
          ros/warehouse.yaml,                   1006, 1674, 1422292, 323
          tiled/desert.tmx,                     40,   40,   1600,    1
          tiled/orthogonal-outside.tmx,         45,   31,   1395,    1
          tiled/all_layer_types/map.tmx,        8,    6,    48,      1
          tiled/all_layer_types/map.json,       8,    6,    48,      1
          tiled/b64_zlib/map.tmx,               8,    6,    48,      1
          tiled/b64_zlib/map.json,              8,    6,    48,      1
          """)
  void grids(String name, int width, int height, long open, int components) {
    LiveMap map = joinedAndRoutable(MapFiles.read(SharedData.path(name)), components);
    var grid = (GridLayout) map.layout();
    assertThat(grid.width()).isEqualTo(width);
    assertThat(grid.height()).isEqualTo(height);
    assertThat(openNodes(map).count()).isEqualTo(open);
  }

  @Test
  void aTiledLayerAsWalls() {
    var options = new ReadOptions().wallLayer("Fringe");
    MapFile file = MapFiles.read(SharedData.path("tiled/orthogonal-outside.tmx"), options);
    assertThat(openNodes(joinedAndRoutable(file, 2)).count()).isEqualTo(1205);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          DE.gr,                        49109, 121024, 82
          rome99.gr,                    3353,  8870,   1
          nav2_aws_graph.geojson,       40,    84,     1
          nav2_depot_graph.geojson,     34,    78,     1
          nav2_sample_graph.geojson,    9,     24,     1
          nav2_warehouse_graph.geojson, 96,    172,    1
          example.lif.json,             3,     2,      2
          roads_network.geojson,        890,   889,    4
          andorra.osm.pbf,              38556, 38991,  29
          bautzen.osm,                  317,   326,    1
          monaco.osm.gz,                4770,  5178,   17
          """)
  void graphs(String name, int nodes, int edges, int components) {
    var options = new ReadOptions().profiles(List.of(Profile.ALL));
    MapFile file = MapFiles.read(SharedData.path("graphs/" + name), options);
    assertThat(file.definition().getGraph().getNodes()).hasSize(nodes);
    assertThat(file.definition().getGraph().getEdges()).hasSize(edges);
    joinedAndRoutable(file, components);
  }

  @ParameterizedTest
  @CsvSource({
    "DE.gr, 1, 49109, 69204",
    "rome99.gr, 1, 3353, 30305",
    "example.lif.json, node-001, node-002, 1414.21"
  })
  void knownCosts(String name, String from, String to, double cost) {
    var map = new LiveMap(MapFiles.read(SharedData.path("graphs/" + name)).layout());
    FullPath route = route(map, Places.node(from), Places.node(to));
    assertThat(route.getCost()).isCloseTo(cost, within(0.005));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          arena.mesh,          120,   2054,     1
          arena-merged.mesh,   55,    2054,     1
          aurora-merged.mesh,  19244, 493772,   143
          den520d-merged.mesh, 917,   28178,    1
          scene_mp_2p_01.mesh, 3860,  35111.69, 24
          cube.mesh,           3,     75,       1
          level.nav.obj,       552,   ,         24
          """)
  void meshes(String name, int faces, Double area, int components) {
    MapFile file = MapFiles.read(SharedData.path("meshes/" + name));
    assertThat(joinedAndRoutable(file, components).layout().nodeCount()).isEqualTo(faces);
    if (area != null) {
      assertThat(area(file)).isCloseTo(area, within(0.005));
    }
  }

  private static LiveMap joinedAndRoutable(MapFile file, int components) {
    var map = new LiveMap(file.layout());
    assertThat(ConnectedComponents.of(map.network()).count()).isEqualTo(components);
    var arcs = new ArcBuffer();
    int start =
        openNodes(map).filter(node -> hasArcs(map.network(), node, arcs)).findFirst().orElseThrow();
    Place goal = map.layout().place(someWayFrom(map.network(), start));
    FullPath route = route(map, map.layout().place(start), goal);
    assertThat(route.getStatus()).isEqualTo(Status.OK);
    assertThat(route.getCost()).isPositive();
    return map;
  }

  private static boolean hasArcs(Network network, int node, ArcBuffer arcs) {
    network.arcsFrom(node, arcs);
    return arcs.count() > 0;
  }

  /** The last node of a short breadth-first walk, which is surely within reach. */
  private static int someWayFrom(Network network, int start) {
    var found = IntArrayList.of(start);
    var seen = new IntOpenHashSet(found);
    var arcs = new ArcBuffer();
    for (int next = 0; next < found.size() && found.size() < NODES_TO_ROUTE_ACROSS; next++) {
      network.arcsFrom(found.getInt(next), arcs);
      IntStream.range(0, arcs.count()).map(arcs::node).filter(seen::add).forEach(found::add);
    }
    return found.topInt();
  }

  private static FullPath route(LiveMap map, Place from, Place to) {
    var request = RouteRequest.newBuilder().setAgent("a").setMap("m").setFrom(from).setTo(to);
    return SearchTracer.route(map, request.build(), (layout, node) -> {});
  }

  private static IntStream openNodes(LiveMap map) {
    return IntStream.range(0, map.layout().nodeCount()).filter(node -> !map.isClosed(node));
  }

  @ParameterizedTest
  @CsvSource({"Demo-01.xml,59,75", "office.building.yaml,29,30", "lif/example-10.11.json,5,8"})
  void sites(String name, int nodes, int edges) {
    MapFile file = MapFiles.read(SharedData.path("sites/" + name));
    assertThat(file.definition().getGraph().getNodes()).hasSize(nodes);
    assertThat(file.definition().getGraph().getEdges()).hasSize(edges);
    assertThat(MapViews.of(file.definition()).layout().nodeCount()).isEqualTo(nodes);
  }
}
