package dev.wayfield.routing.search.mesh;

import static dev.wayfield.map.mesh.Meshes.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.SharedData;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.ScenarioRow;
import dev.wayfield.map.mesh.MeshLayout;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Published scenarios, through the planner. {@code -Dstride=1} takes every row in every test. */
class SharedMeshesTest {
  private static final int STRIDE = Integer.getInteger("stride", 50);
  private static final String SCENE = "meshes/scene_mp_2p_01.mesh";

  private FullPath answer;
  private final LocalRun run =
      new LocalRun(event -> answer = event instanceof FullPath path ? path : answer);

  @Test
  void polyanyaMatchesEveryPublishedLength() {
    load(SCENE);
    List<ScenarioRow> rows = rows(SCENE + ".scen", 1);
    assertThat(rows).hasSize(2000);
    for (ScenarioRow row : rows) {
      FullPath path = route(row.from(), row.to(), "polyanya");
      assertThat(path.getCost()).as("line %d", row.line()).isCloseTo(row.length(), within(1e-9));
      assertThat(path.getExact()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"polyanya", "auto", "table", "astar"})
  void routesStayOnTheMeshAndNearThePublishedLengths(String algorithm) {
    var ground = new OpenGround(load(SCENE), polygon -> true);
    var ratios = new DoubleSummaryStatistics();
    for (ScenarioRow row : rows(SCENE + ".scen", STRIDE)) {
      FullPath path = route(row.from(), row.to(), algorithm);
      assertThat(ground.straying(path.getPath())).as("line %d", row.line()).isLessThan(1e-7);
      assertThat(path.getCost())
          .isCloseTo(MeshRouterFixture.line(path.getPath()).getLength(), within(1e-6));
      ratios.accept(path.getCost() / row.length());
    }
    assertThat(ratios.getMin()).isGreaterThan(1 - 1e-9);
    assertThat(ratios.getAverage()).isLessThan(1.03);
  }

  @ParameterizedTest
  @CsvSource({
    "meshes/arena.mesh, meshes/arena.octile.scen",
    "meshes/arena-merged.mesh, meshes/arena.octile.scen",
    "meshes/den520d-merged.mesh, movingai/den520d.map.scen",
    "meshes/aurora-merged.mesh, meshes/aurora.octile.scen"
  })
  void polyanyaNeverExceedsAnOctileLength(String mesh, String scenario) {
    var ground = new OpenGround(load(mesh), polygon -> true);
    for (ScenarioRow row : rows(scenario, STRIDE)) {
      // From the cells' centres, and from their corners, which often lie on walls and vertices.
      for (double shift : new double[] {0.5, 0}) {
        FullPath path = route(shifted(row.from(), shift), shifted(row.to(), shift), "polyanya");
        assertThat(path.getCost())
            .as("line %d", row.line())
            .isLessThan(row.length() * (1 + 1e-5) + 0.005 + (shift == 0 ? Math.sqrt(2) : 0));
        assertThat(ground.straying(path.getPath())).as("line %d", row.line()).isLessThan(1e-7);
      }
    }
  }

  @Test
  void searchesAgreeOnALevelWhoseFloorsOverlap() {
    MeshLayout level = load("meshes/level.nav.obj");
    var random = new Random(1);
    int routed = 0;
    for (int query = 0; query < 200; query++) {
      Place from = level.place(random.nextInt(level.nodeCount()));
      Place to = level.place(random.nextInt(level.nodeCount()));
      FullPath shortest = route(from, to, "polyanya");
      FullPath near = route(from, to, "astar");
      assertThat(shortest.getStatus()).as("query %d", query).isEqualTo(near.getStatus());
      if (shortest.getStatus() == Status.OK) {
        routed++;
        assertThat(shortest.getPath()).startsWith(from).endsWith(to);
        assertThat(shortest.getCost()).as("query %d", query).isLessThan(near.getCost() + 1e-9);
        assertThat(route(to, from, "polyanya").getCost())
            .isCloseTo(shortest.getCost(), within(1e-9));
      }
    }
    assertThat(routed).isGreaterThan(50);
  }

  private MeshLayout load(String file) {
    run.accept(
        MapChange.newBuilder()
            .setMap("m")
            .setDefine(MapFiles.read(SharedData.path(file)).definition())
            .build());
    return (MeshLayout) run.planner().map("m").layout();
  }

  private static List<ScenarioRow> rows(String file, int stride) {
    List<ScenarioRow> rows = ScenarioRow.read(SharedData.path(file));
    return IntStream.range(0, rows.size())
        .filter(i -> i % stride == 0)
        .mapToObj(rows::get)
        .toList();
  }

  private FullPath route(Place from, Place to, String algorithm) {
    answer = null;
    run.accept(
        RouteRequest.newBuilder()
            .setAgent("a")
            .setMap("m")
            .setFrom(from)
            .setTo(to)
            .setAlgorithm(algorithm)
            .build());
    return answer;
  }

  private static Place shifted(Place place, double shift) {
    return at(place.getX() + shift, place.getY() + shift);
  }
}
