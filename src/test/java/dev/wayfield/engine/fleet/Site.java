package dev.wayfield.engine.fleet;

import dev.wayfield.engine.JsonEvents;
import dev.wayfield.events.Edge;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Floor;
import dev.wayfield.events.Frame;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Node;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Floors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A random map for a simulated fleet.
 *
 * @param places where robots start and are sent; all are open to the widest robot
 * @param radii the sizes of its robots
 * @param noise how far each coordinate of a position may be off
 * @param step about the length of a step
 */
record Site(MapChange change, List<Place> places, List<Double> radii, double noise, double step) {
  enum Kind {
    FOUR_WAY,
    EIGHT_WAY,
    LANES,
    FLOORS,
    FINE_GRID
  }

  static Site of(Kind kind, Random random) {
    return switch (kind) {
      case FOUR_WAY -> grid(random, Moves.FOUR, List.of(0.0, 0.3, 0.5));
      case EIGHT_WAY ->
          grid(
              random,
              random.nextBoolean() ? Moves.OCTILE : Moves.CUT_CORNERS,
              List.of(0.0, 0.3, 0.45));
      case LANES -> lanes(random);
      case FLOORS -> floors(random);
      case FINE_GRID -> fineGrid(random);
    };
  }

  private static Site grid(Random random, Moves moves, List<Double> radii) {
    List<Place> places = new ArrayList<>();
    Grid grid = cells(random, moves, null, places);
    return new Site(
        define(MapDefinition.newBuilder().setGrid(grid), List.of()), places, radii, 0, 1);
  }

  private static Site floors(Random random) {
    List<Place> places = new ArrayList<>();
    List<Floor> floors =
        Stream.of("G", "U")
            .map(name -> new Floor(name, cells(random, Moves.FOUR, name, places)))
            .toList();
    List<Edit> lifts = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      lifts.add(
          Edit.newBuilder()
              .setOp(Op.LINK)
              .setName("lift" + i)
              .setCost(2)
              .setFrom(places.get(5 * i))
              .setTo(places.get(places.size() - 1 - 5 * i))
              .build());
    }
    return new Site(
        define(MapDefinition.newBuilder().setFloors(floors), lifts),
        places,
        List.of(0.0, 0.4),
        0,
        1);
  }

  private static Grid cells(Random random, Moves moves, String floor, List<Place> open) {
    List<String> rows = new ArrayList<>();
    for (int y = 0; y < 6; y++) {
      var row = new StringBuilder();
      for (int x = 0; x < 8; x++) {
        boolean wall = random.nextInt(8) == 0;
        row.append(wall ? '@' : '.');
        if (!wall) {
          open.add(Floors.orOn(JsonEvents.at(x, y), floor));
        }
      }
      rows.add(row.toString());
    }
    return new Grid(rows, moves, List.of(), null);
  }

  /** A jittered lattice, with diagonals that cross one another at no node. */
  private static Site lanes(Random random) {
    List<Node> nodes = new ArrayList<>();
    List<Edge> edges = new ArrayList<>();
    for (int i = 0; i < 25; i++) {
      int row = i / 5;
      nodes.add(
          new Node(
              "n" + i, 2.0 * (i % 5) + random.nextDouble(), 2.0 * row + random.nextDouble(), null));
      for (int next :
          new int[] {
            i % 5 < 4 ? i + 1 : -1, i + 5, i % 5 < 4 ? i + 6 : -1, i % 5 > 0 ? i + 4 : -1
          }) {
        if (next >= 0 && next < 25 && random.nextInt(4) > 0) {
          edges.add(Edges.of("n" + i, "n" + next, null, random.nextInt(8) == 0, null));
        }
      }
    }
    List<Place> places =
        nodes.stream()
            .map(node -> Places.of(node.getX(), node.getY(), null, node.getId()))
            .toList();
    Graph graph = Graph.newBuilder().setNodes(nodes).setEdges(edges).build();
    return new Site(
        define(MapDefinition.newBuilder().setGraph(graph), List.of()),
        places,
        List.of(0.1, 0.3, 0.45),
        0,
        2);
  }

  /** A hall of 5 m by 4 m in cells of 5 cm, with a pillar. */
  private static Site fineGrid(Random random) {
    int pillar = 40 + random.nextInt(15);
    List<String> rows = new ArrayList<>();
    for (int y = 0; y < 80; y++) {
      rows.add(
          y >= 36 && y < 44
              ? ".".repeat(pillar) + "@".repeat(8) + ".".repeat(92 - pillar)
              : ".".repeat(100));
    }
    List<Place> places = new ArrayList<>();
    for (double y : new double[] {0.525, 1.225, 2.775, 3.475}) {
      for (int column = 0; column < 5; column++) {
        places.add(JsonEvents.at((525 + 1000.0 * column) / 1000, y));
      }
    }
    var grid = new Grid(rows, Moves.OCTILE, List.of(), new Frame(0.0, 0.0, 0.05, 0.0));
    return new Site(
        define(MapDefinition.newBuilder().setGrid(grid), List.of()),
        places,
        List.of(0.15, 0.25),
        0.04,
        0.05);
  }

  private static MapChange define(MapDefinition.Builder definition, List<Edit> edits) {
    return MapChange.newBuilder().setMap("m").setDefine(definition.build()).setEdits(edits).build();
  }

  /** The longest that noise can be. */
  double tolerance() {
    return 1.5 * noise;
  }

  static double distance(Place one, Place other) {
    return Objects.equals(one.getFloor(), other.getFloor())
        ? Math.hypot(one.getX() - other.getX(), one.getY() - other.getY())
        : Double.POSITIVE_INFINITY;
  }
}
