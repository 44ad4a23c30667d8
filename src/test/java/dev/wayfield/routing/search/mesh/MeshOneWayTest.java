package dev.wayfield.routing.search.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.Walkable;
import dev.wayfield.map.mesh.Meshes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultDirectedWeightedGraph;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.locationtech.jts.algorithm.RectangleLineIntersector;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.geom.util.NoninvertibleTransformationException;

/**
 * Holds routes through one-way areas against a plain search over a lattice of points. Walls and
 * areas have whole coordinates and headings are multiples of 45 degrees, and no route may be much
 * worse than the lattice's. The mesh is turned, so that nothing is parallel to its axes.
 */
class MeshOneWayTest {
  private static final int SIZE = 12;

  /** The lattice has two points to a unit, and steps of up to three of them. */
  private static final double PITCH = 0.5;

  private static final int REACH = 3;
  private static final double HAIR = 1e-6;

  private record Zone(Envelope box, int heading) {}

  private final List<Envelope> walls = new ArrayList<>();
  private final List<Zone> zones = new ArrayList<>();
  private AffineTransformation turn;

  /** The last few have goals deep inside areas that overlap, or a start that can go nowhere. */
  static IntStream seeds() {
    return IntStream.concat(CutMeshTest.seeds(), IntStream.of(59, 97, 257, 277, 288, 363))
        .distinct();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void routesObeyEveryAreaAndAreAboutAsShortAsThoseOfALattice(int seed)
      throws NoninvertibleTransformationException {
    Random random = CutMeshTest.random(seed);
    MeshRun run = draw(random, 17 * (seed % 3));
    Graph<Coordinate, DefaultWeightedEdge> lattice = lattice();
    List<Coordinate> points =
        lattice.vertexSet().stream().filter(point -> point.x % 1 != 0 && point.y % 1 != 0).toList();
    for (int i = 0; i < 4; i++) {
      Coordinate from = points.get(random.nextInt(points.size()));
      var reference = new DijkstraShortestPath<>(lattice).getPaths(from);
      for (String algorithm : List.of("polyanya", "table", "astar", "auto")) {
        Coordinate to = points.get(random.nextInt(points.size()));
        FullPath answer =
            run.ask(
                RouteRequest.newBuilder()
                    .setFrom(place(from))
                    .setTo(place(to))
                    .setAlgorithm(algorithm)
                    .setPartial(true));
        List<Coordinate> path = new ArrayList<>();
        for (Place place : answer.getPath()) {
          path.add(
              turn.getInverse()
                  .transform(new Coordinate(place.getX(), place.getY()), new Coordinate()));
        }
        String label =
            "%s to %s by %s: %s in %s and %s".formatted(from, to, algorithm, path, walls, zones);
        assertThat(path).as(label).isNotEmpty();
        for (int step = 1; step < path.size(); step++) {
          assertThat(isAllowed(path.get(step - 1), path.get(step))).as(label).isTrue();
        }
        assertThat(answer.getCost())
            .as(label)
            .isCloseTo(run.length(answer.getPath()), within(HAIR));
        double nearest =
            lattice.vertexSet().stream()
                .filter(point -> Double.isFinite(reference.getWeight(point)))
                .mapToDouble(to::distance)
                .min()
                .orElseThrow();
        assertThat(path.get(path.size() - 1).distance(to))
            .as(label)
            .isLessThan(nearest + 100 * HAIR);
        assertThat(answer.getCost())
            .as(label)
            .isLessThan(reference.getWeight(to) * (answer.getExact() ? 1 : 1.1) + HAIR);
      }
    }
  }

  /** Two areas leave only lines straight across them, or within a narrow wedge of that. */
  @ParameterizedTest
  @MethodSource("gapSeeds")
  void aNarrowGapIsFoundBehindAreasThatOverlap(int seed) {
    Random random = CutMeshTest.random(seed);
    int degrees = 17 * (seed % 3);
    turn = AffineTransformation.rotationInstance(Math.toRadians(degrees));
    var walkable =
        new Walkable(
            ring(new Envelope(0, SIZE, 0, SIZE)), List.of(), random.nextBoolean() ? 0.0 : 3.0);
    var run = new MeshRun(MapDefinition.newBuilder().setWalkable(walkable).build(), List.of());
    double gap = 1 + 10 * random.nextDouble();
    run.edit(overlay("below", Op.BLOCK, new Envelope(8, 9, -1, gap)));
    run.edit(overlay("above", Op.BLOCK, new Envelope(8, 9, gap + 0.02, SIZE + 1)));
    var band = new Envelope(4, 8, -1, SIZE + 1);
    run.edit(overlay("up", Op.ONE_WAY, band).setHeading(90.0 + degrees));
    run.edit(overlay("down", Op.ONE_WAY, band).setHeading(270.0 + degrees + 5 * (seed % 2)));

    FullPath answer =
        run.ask(
            RouteRequest.newBuilder()
                .setFrom(place(new Coordinate(1, 1)))
                .setTo(place(new Coordinate(11, 11))));

    assertThat(answer.getStatus()).isEqualTo(Status.OK);
    double straightAcross = Math.hypot(3, gap - 1) + 5 + Math.hypot(2, 11 - gap);
    assertThat(answer.getCost()).isCloseTo(straightAcross, within(0.5));
  }

  static IntStream gapSeeds() {
    return IntStream.range(0, 12);
  }

  private Edit.Builder overlay(String name, Op op, Envelope box) {
    return Edit.newBuilder()
        .setName(name)
        .setOp(op)
        .setArea(Area.newBuilder().setPolygon(ring(box)).build());
  }

  private MeshRun draw(Random random, int degrees) {
    turn = AffineTransformation.rotationInstance(Math.toRadians(degrees));
    var walkable =
        new Walkable(
            ring(new Envelope(0, SIZE, 0, SIZE)), List.of(), random.nextBoolean() ? 0.0 : 3.0);
    var run = new MeshRun(MapDefinition.newBuilder().setWalkable(walkable).build(), List.of());
    for (int i = 0; i < 8; i++) {
      int x = random.nextInt(SIZE);
      int y = random.nextInt(SIZE);
      int longest = i < 2 ? 3 : 9;
      var box =
          new Envelope(x - random.nextInt(longest), x + 1, y - random.nextInt(longest), y + 1);
      Edit.Builder edit =
          Edit.newBuilder()
              .setName("n" + i)
              .setArea(Area.newBuilder().setPolygon(ring(box)).build());
      if (i < 2) {
        walls.add(box);
        run.edit(edit.setOp(Op.BLOCK));
      } else if (random.nextInt(3) > 0) {
        zones.add(new Zone(box, 45 * random.nextInt(8)));
        run.edit(
            edit.setOp(Op.ONE_WAY)
                .setHeading((double) zones.get(zones.size() - 1).heading + degrees));
      }
    }
    return run;
  }

  private Graph<Coordinate, DefaultWeightedEdge> lattice() {
    var lattice =
        new DefaultDirectedWeightedGraph<Coordinate, DefaultWeightedEdge>(
            DefaultWeightedEdge.class);
    for (int column = 0; column <= SIZE / PITCH; column++) {
      for (int row = 0; row <= SIZE / PITCH; row++) {
        var point = new Coordinate(column * PITCH, row * PITCH);
        if (walls.stream().noneMatch(wall -> wall.contains(point))) {
          lattice.addVertex(point);
        }
      }
    }
    for (Coordinate from : lattice.vertexSet()) {
      for (int dx = -REACH; dx <= REACH; dx++) {
        for (int dy = -REACH; dy <= REACH; dy++) {
          var to = new Coordinate(from.x + dx * PITCH, from.y + dy * PITCH);
          if ((dx != 0 || dy != 0) && lattice.containsVertex(to) && isAllowed(from, to, -HAIR)) {
            Graphs.addEdge(lattice, from, to, from.distance(to));
          }
        }
      }
    }
    return lattice;
  }

  private boolean isAllowed(Coordinate from, Coordinate to) {
    return isAllowed(from, to, 30 * HAIR);
  }

  /** Each box is first shrunk by a margin. The lattice's grow, so it finds no gap of no width. */
  private boolean isAllowed(Coordinate from, Coordinate to, double margin) {
    for (Zone zone : zones) {
      double angle = Math.toRadians(zone.heading);
      if ((to.x - from.x) * Math.cos(angle) + (to.y - from.y) * Math.sin(angle) < -HAIR
          && crosses(zone.box, margin, from, to)) {
        return false;
      }
    }
    return walls.stream().noneMatch(wall -> crosses(wall, margin, from, to));
  }

  private static boolean crosses(Envelope box, double margin, Coordinate from, Coordinate to) {
    var inner = new Envelope(box);
    inner.expandBy(-margin);
    return new RectangleLineIntersector(inner).intersects(from, to);
  }

  private List<Place> ring(Envelope box) {
    return Meshes.rectangle(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()).stream()
        .map(corner -> place(new Coordinate(corner.getX(), corner.getY())))
        .toList();
  }

  private Place place(Coordinate point) {
    Coordinate turned = turn.transform(point, new Coordinate());
    return Meshes.at(turned.x, turned.y);
  }
}
