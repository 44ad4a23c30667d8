package dev.wayfield.simulation;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.queries.ReachShapes;
import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Reach;
import dev.wayfield.events.Walkable;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.mesh.Meshes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;

/** Queries in rooms with pillars and closures, beside shortest routes from a visibility graph. */
class MeshQueriesTest {
  private static final int SEEDS = Integer.getInteger("wayfield.queries.seeds", 12);
  private static final double SIDE = 12;

  private SeededRandom choices;
  private LocalService service;
  private ReferenceGround ground;

  @Test
  void aMatrixHasTheLengthsOfTheShortestLines() {
    for (int seed = 0; seed < SEEDS; seed++) {
      defineRoom(seed);
      List<Place> places = choices.several(9, 9, this::onTheFloor);
      QueryAnswer answer = ask(Query.newBuilder().setSources(places).setTargets(places));

      for (int row = 0; row < places.size(); row++) {
        for (int column = 0; column < Math.min(row, 2); column++) {
          assertThat(
                  requireNonNullElse(
                      answer.getCosts().get(row).get(column), Double.POSITIVE_INFINITY))
              .as("seed %d", seed)
              .isCloseTo(ground.bound(List.of(places.get(row), places.get(column))), within(0.02));
        }
      }
    }
  }

  @Test
  void aReachHasThePolygonsThatARouteCanEnterWithinItsCost() {
    int inside = 0;
    int outside = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      defineRoom(seed);
      Place source = onTheFloor();
      double within = choices.real(1, 8);
      Reach reach =
          ask(Query.newBuilder().setSources(List.of(source)).setWithin(within)).getReach();
      var outlines = new ReachShapes(reach);

      LiveMap map = service.run.planner().map("m").cut();
      var pieces = (MeshLayout) map.layout();
      Set<Integer> polygons = new HashSet<>();
      for (int piece = 0; piece < pieces.nodeCount(); piece++) {
        boolean isReached = outlines.contain(pieces.place(piece));
        double cost =
            map.isClosed(piece) ? Double.POSITIVE_INFINITY : costOfEntering(pieces, piece, source);
        if (isReached) {
          // The points that are tried lie a little apart, so the best one may be missed.
          assertThat(cost).as("seed %d, piece %d", seed, piece).isLessThan(within + 0.25);
          polygons.add(pieces.cuts().polygonOf(piece));
          inside++;
        } else {
          assertThat(cost).as("seed %d, piece %d", seed, piece).isGreaterThan(within);
          outside++;
        }
      }
      assertThat(reach.getCount()).isEqualTo(polygons.size());
    }
    assertThat(List.of(inside, outside)).allMatch(count -> count > 5 * SEEDS);
  }

  /** The least cost in a matrix to points all round a piece's rim. */
  private double costOfEntering(MeshLayout pieces, int piece, Place source) {
    List<Place> corners = pieces.corners(piece);
    if (Meshes.shape(corners)
        .contains(Meshes.JTS.createPoint(new Coordinate(source.getX(), source.getY())))) {
      return 0;
    }
    List<Place> rim = new ArrayList<>();
    for (int i = 0; i < corners.size(); i++) {
      for (double share = 0; share < 1; share += 0.125) {
        rim.add(
            Points.between(
                Points.between(corners.get(i), corners.get((i + 1) % corners.size()), share),
                pieces.place(piece),
                1e-3));
      }
    }
    return ask(Query.newBuilder().setSources(List.of(source)).setTargets(rim).setWithin(9.0))
        .getCosts()
        .get(0)
        .stream()
        .filter(Objects::nonNull)
        .reduce(Double.POSITIVE_INFINITY, Math::min);
  }

  private void defineRoom(long seed) {
    choices = new SeededRandom(seed);
    service = new LocalService();
    var room =
        new Walkable(
            Meshes.rectangle(0, 0, SIDE, SIDE),
            choices.several(1, 4, () -> Points.corners(box())),
            3.0);
    Edit closure = EventBuilders.edit(Op.BLOCK, "crate", Area.newBuilder().setBox(box()).build());
    service.send(EventBuilders.define("m", MapDefinition.newBuilder().setWalkable(room).build()));
    service.send(EventBuilders.change("m", closure));
    ground = new ReferenceGround(room, List.of(closure), ReferenceAgent.PLAIN);
  }

  private Box box() {
    double x = choices.real(1, SIDE - 4);
    double y = choices.real(1, SIDE - 4);
    return new Box(x, y, x + choices.real(0.1, 3), y + choices.real(0.1, 3));
  }

  private Place onTheFloor() {
    return Stream.generate(() -> EventBuilders.at(choices.real(0, SIDE), choices.real(0, SIDE)))
        .filter(ground::canStandAt)
        .findFirst()
        .orElseThrow();
  }

  private QueryAnswer ask(Query.Builder query) {
    return (QueryAnswer) service.send(query.setMap("m").build()).get(0);
  }
}
