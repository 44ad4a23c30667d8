package dev.wayfield.routing.search.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.maps.MapRepository;
import dev.wayfield.events.Area;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.edit.MapDelta;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Meshes;
import dev.wayfield.map.mesh.NavMesh;
import dev.wayfield.map.mesh.Point2;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.NetworkBudget;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.overlayng.OverlayNG;

/** Holds cut meshes, and the routes across them, against JTS and a visibility graph. */
class CutMeshTest {
  private static final int SEEDS = Integer.getInteger("seeds", 25);
  private static final double AREA_ERROR = 2e-3;

  static IntStream seeds() {
    return IntStream.range(0, SEEDS);
  }

  static Random random(int seed) {
    return new Random(new SplittableRandom(seed).nextLong());
  }

  static DrawnMesh drawn(Random random, boolean factors) {
    var mesh = new DrawnMesh(random);
    for (int edits = 1 + random.nextInt(10); edits > 0; edits--) {
      mesh.edit(factors);
    }
    return mesh;
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void takesJustTheGroundThatWasDrawn(int seed) {
    Random random = random(seed);
    DrawnMesh mesh = drawn(random, true);
    Area avoid = mesh.area();

    Network network = mesh.map.avoiding(avoid, Profile.POINT);

    assertWellFormed(network);
    Geometry difference =
        DrawnMesh.overlay(open(network), mesh.open(avoid), OverlayNG.SYMDIFFERENCE);
    assertThat(difference.getArea()).isLessThan(AREA_ERROR);
    for (int i = 0; i < 50; i++) {
      Point2 point = mesh.point();
      int node = network.layout().locate(Meshes.at(point.x(), point.y()));
      if (network.isOpen(node)) {
        assertThat(network.factor(node) / 100.0).as("at %s", point).isEqualTo(mesh.factor(point));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void polyanyaFindsTheLengthOfTheVisibilityGraph(int seed) {
    Random random = random(seed);
    DrawnMesh mesh = drawn(random, false);
    var router = new MeshRouterFixture(mesh.map);
    var reference = new VisibilityGraph((MeshLayout) router.network.layout(), mesh.open(null));

    for (List<Snap> ends : openPairs(router.network, random)) {
      MeshLeg leg = router.shortest(ends.get(0), ends.get(1));

      double cost = leg == null ? Double.POSITIVE_INFINITY : leg.cost(router.network, 0);
      assertThat(cost)
          .as("%s", ends)
          .isCloseTo(reference.length(ends.get(0), ends.get(1)), within(VisibilityGraph.ERROR));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRouteCostsWhatItCrossesHoweverTheMeshIsCutLater(int seed) {
    Random random = random(seed);
    DrawnMesh mesh = drawn(random, true);
    var router = new MeshRouterFixture(mesh.map);
    Network otherCut = mesh.map.cutFor(Profile.POINT, mesh.area()).network();
    Geometry open = mesh.open(null).buffer(1e-4);

    for (List<Snap> ends : openPairs(router.network, random)) {
      MeshLeg leg = router.along(ends.get(0), ends.get(1));
      if (leg != null) {
        double cost = leg.cost(router.network, 0);
        MeshLeg restored = MeshLeg.restore(mesh.layout, leg.nodes(), leg.numbers());

        assertThat(open.covers(MeshRouterFixture.line(router.places(ends.get(0), leg)))).isTrue();
        assertThat(cost)
            .as("%s", ends)
            .isBetween(
                leg.length(0) - 1e-6, new WeightedMesh(router.network).cost(leg.line()) + 1e-6);
        assertThat(restored.cost(otherCut, 0)).as("%s", ends).isCloseTo(cost, within(1e-6));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRadiusKeepsTheDiscOffEveryObstacleAndLittleMore(int seed) {
    Random random = random(seed);
    DrawnMesh mesh = drawn(random, false);
    double radius = 0.05 * (1 + random.nextInt(15));
    Area avoid = mesh.area();
    Geometry ground = mesh.open(avoid);

    Network network = mesh.map.avoiding(avoid, mesh.layout.profile(radius));

    assertWellFormed(network);
    Geometry open = open(network);
    Geometry lost =
        DrawnMesh.overlay(ground.buffer(-1.021 * radius, 32), open, OverlayNG.DIFFERENCE);
    assertThat(lost.getArea()).isLessThan(AREA_ERROR);
    if (!open.isEmpty()) {
      assertThat(open.distance(ground.getBoundary()))
          .isGreaterThan(radius - 3 * mesh.layout.mesh().tolerance());
    }
    var reference =
        new VisibilityGraph(
            (MeshLayout) network.layout(), seed % 5 == 0 ? open : Meshes.JTS.createPolygon());
    for (List<Snap> ends : openPairs(network, random)) {
      var outcome =
          MeshRouter.shortest(network, ends.get(0), ends.subList(1, 2), 1_000_000, node -> {});
      assertThat(outcome).isNotInstanceOf(MeshRouter.OverBudget.class);
      if (outcome instanceof MeshRouter.Reached found) {
        assertThat(found.leg().cost(network, 0))
            .as("%s", ends)
            .isCloseTo(found.leg().length(0), within(1e-6));
        assertThat(found.leg().length(0))
            .isLessThan(reference.length(ends.get(0), ends.get(1)) + VisibilityGraph.ERROR);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theCutDependsOnlyOnTheStoredState(int seed) {
    Random random = random(seed);
    var mesh = new DrawnMesh(random);
    Profile wide = mesh.layout.profile(0.3);
    for (int i = 0; i < 8; i++) {
      mesh.edit(true);
      mesh.map.network(random.nextBoolean() ? wide : Profile.POINT);
    }

    for (Profile profile : List.of(Profile.POINT, wide)) {
      assertThat(describe(mesh.map.network(profile)))
          .isEqualTo(describe(mesh.restored().network(profile)));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aDeltaListsEachPolygonWhoseGroundChanged(int seed) {
    Random random = random(seed);
    DrawnMesh mesh = drawn(random, true);
    for (int edits = 0; edits < 5; edits++) {
      Network before = mesh.restored().network();

      MapDelta delta = mesh.edit(true);

      for (int i = 0; i < 200; i++) {
        Point2 point = mesh.point();
        Place place = Meshes.at(point.x(), point.y());
        double rise = price(mesh.map.network(), place) - price(before, place);
        if (rise != 0) {
          assertThat(rise < 0 ? delta.improved() : delta.changed())
              .contains(mesh.layout.locate(place));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aDescriptionOfTheMapDrawsTheSameGround(int seed) {
    DrawnMesh mesh = drawn(random(seed), true);
    var maps =
        new MapRepository(new BufferedStore(new MemoryStore()), BufferedStore.Snapshot.EMPTY);
    maps.apply(
        MapChange.newBuilder()
            .setMap("m")
            .setDefine(mesh.definition())
            .setEdits(mesh.edits())
            .build(),
        1);
    maps.apply(MapChange.newBuilder(maps.describe("m")).setMap("copy").build(), 2);
    for (int i = 0; i < 300; i++) {
      Point2 point = mesh.point();
      Place place = Meshes.at(point.x(), point.y());
      assertThat(price(maps.get("copy").network(), place))
          .as("at %s", point)
          .isEqualTo(price(mesh.map.network(), place));
    }
  }

  private static double price(Network network, Place place) {
    int node = network.layout().locate(place);
    return network.isOpen(node) ? network.factor(node) : Integer.MAX_VALUE;
  }

  /** Twins have the same two corners, and neighbours share just one side. */
  static void assertWellFormed(Network network) {
    NavMesh mesh = ((MeshLayout) network.layout()).mesh();
    for (int side = 0; side < mesh.sideCount(); side++) {
      int twin = mesh.twin(side);
      assertThat(mesh.start(side)).isNotEqualTo(mesh.end(side));
      if (twin != NavMesh.NONE) {
        assertThat(
                List.of(
                    mesh.twin(twin),
                    mesh.end(twin),
                    mesh.sideBetween(mesh.polygonOf(side), mesh.neighbour(side))))
            .isEqualTo(List.of(side, mesh.start(side), side));
      }
    }
  }

  private static List<String> describe(Network network) {
    var layout = (MeshLayout) network.layout();
    return IntStream.range(0, layout.nodeCount())
        .mapToObj(
            node ->
                layout.corners(node)
                    + (network.isOpen(node) ? " " + network.factor(node) : " closed"))
        .toList();
  }

  private static Geometry open(Network network) {
    return Meshes.union((MeshLayout) network.layout(), network::isOpen);
  }

  /** Centres of open pieces, and corners of those that are large enough for the reference. */
  static List<List<Snap>> openPairs(Network network, Random random) {
    NavMesh mesh = ((MeshLayout) network.layout()).mesh();
    List<Snap> points =
        IntStream.range(0, network.nodeCount())
            .filter(network::isOpen)
            .boxed()
            .flatMap(
                node ->
                    Stream.of(mesh.centre(node), mesh.corners(node).get(0))
                        .limit(mesh.area(node) > 0.3 ? 2 : 1)
                        .map(point -> point.in(node)))
            .toList();
    return Stream.generate(() -> random.ints(2, 0, points.size()).mapToObj(points::get).toList())
        .limit(points.isEmpty() ? 0 : 10)
        .toList();
  }

  @Test
  void theCutsForEachRadiusShareTheBudgetOfNetworks() {
    var budget = new NetworkBudget();
    var views = new MapViews(Meshes.layout(List.of(Meshes.rectangle(0, 0, 100, 100))), budget);
    LiveMap map = views.seenBy(null);
    for (int i = 0; i < 200; i++) {
      map.network(map.layout().profile(1 + i % 100 * 0.1));
    }
    assertThat(budget.builds()).isEqualTo(100);
    assertThat(budget.usedBytes()).isPositive();
    views.discard();
    assertThat(budget.usedBytes()).isZero();
  }
}
