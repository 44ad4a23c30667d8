package dev.wayfield.map;

import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Node;
import dev.wayfield.events.Walkable;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.tools.sim.MapGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The kinds of map that property tests run over, each with a generator of awkward examples. */
public enum MapKind {
  OCTILE_GRID,
  CUT_CORNERS_GRID,
  FOUR_WAY_GRID,
  /** Cells of many costs, under any move rule. */
  WEIGHTED_GRID,
  /** One-way and parallel edges and loops, some cheaper than their length. */
  ROAD_GRAPH,
  /** Long roads between few junctions, with dead ends, loops, and rings that have no junction. */
  COUNTRY_ROADS,
  /** No coordinates, and many edges that cost nothing. */
  ABSTRACT_GRAPH,
  MESH;

  public boolean isUniformGrid() {
    return this == OCTILE_GRID || this == CUT_CORNERS_GRID || this == FOUR_WAY_GRID;
  }

  /** A map that is from 2 up to {@code maxSide} nodes across. */
  MapDefinition generate(Random random, int maxSide) {
    int width = 2 + random.nextInt(maxSide - 1);
    int height = 2 + random.nextInt(maxSide - 1);
    return switch (this) {
      case OCTILE_GRID -> grid(random, width, height, Moves.OCTILE, ".");
      case CUT_CORNERS_GRID -> grid(random, width, height, Moves.CUT_CORNERS, ".");
      case FOUR_WAY_GRID -> grid(random, width, height, Moves.FOUR, ".");
      case WEIGHTED_GRID -> grid(random, width, height, anyMoves(random), "....2359");
      case ROAD_GRAPH -> graph(random, width, height, true);
      case COUNTRY_ROADS -> countryRoads(random, width, height);
      case ABSTRACT_GRAPH -> graph(random, width, height, false);
      case MESH -> mesh(random, 20 + width, 20 + height);
    };
  }

  private static Moves anyMoves(Random random) {
    return List.of(Moves.OCTILE, Moves.CUT_CORNERS, Moves.FOUR).get(random.nextInt(3));
  }

  private static MapDefinition grid(
      Random random, int width, int height, Moves moves, String open) {
    double wallShare = 0.1 * random.nextInt(5);
    List<String> rows = new ArrayList<>();
    for (int y = 0; y < height; y++) {
      var row = new StringBuilder();
      for (int x = 0; x < width; x++) {
        boolean wall = random.nextDouble() < wallShare;
        row.append(wall ? '@' : open.charAt(random.nextInt(open.length())));
      }
      rows.add(row.toString());
    }
    return TestMaps.grid(moves, rows);
  }

  private static MapDefinition graph(Random random, int width, int height, boolean placed) {
    List<Node> nodes = new ArrayList<>();
    List<Edge> edges = new ArrayList<>();
    double oneWayShare = 0.3 * random.nextInt(4);
    int count = width * height;
    for (int node = 0; node < count; node++) {
      Double x = placed ? node % width + random.nextDouble() : null;
      Double y = placed ? Math.floorDiv(node, width) + random.nextDouble() : null;
      nodes.add(new Node("n" + node, x, y, null));
      for (int offset : new int[] {1, width, width + 1, random.nextInt(2)}) {
        if (node + offset < count && random.nextInt(10) < 7) {
          int from = random.nextBoolean() ? node : node + offset;
          int to = 2 * node + offset - from;
          double cost = placed ? 0.5 + 3 * random.nextDouble() : random.nextInt(4);
          edges.add(Edges.of("n" + from, "n" + to, cost, random.nextDouble() < oneWayShare, null));
        }
      }
    }
    return TestMaps.graph(nodes, edges);
  }

  private static MapDefinition countryRoads(Random random, int towns, int longestRoad) {
    List<Node> nodes = new ArrayList<>();
    List<Edge> edges = new ArrayList<>();
    Supplier<String> newNode =
        () -> {
          nodes.add(new Node("n" + nodes.size(), random.nextDouble(), random.nextDouble(), null));
          return nodes.get(nodes.size() - 1).getId();
        };
    List<String> junctions = Stream.generate(newNode).limit(1 + towns / 2).toList();
    Supplier<String> anyEnd =
        () ->
            random.nextInt(8) == 0
                ? newNode.get()
                : junctions.get(random.nextInt(junctions.size()));
    for (int road = 0; road < towns; road++) {
      String from = anyEnd.get();
      String end = random.nextInt(4) == 0 ? from : anyEnd.get();
      boolean oneWay = random.nextInt(3) == 0;
      for (int left = random.nextInt(longestRoad); left >= 0; left--) {
        String to = left == 0 ? end : newNode.get();
        oneWay ^= random.nextInt(30) == 0;
        edges.add(Edges.of(from, to, (double) random.nextInt(9), oneWay, null));
        if (random.nextInt(30) == 0) {
          // A loop, or a way back at a cost of its own.
          String back = random.nextBoolean() ? to : from;
          edges.add(Edges.of(to, back, (double) random.nextInt(9), true, null));
        }
        from = to;
      }
    }
    return TestMaps.graph(nodes, edges);
  }

  private static MapDefinition mesh(Random random, int width, int height) {
    Walkable plaza = MapGenerator.PLAZA.generate(width, height, random.nextLong()).getWalkable();
    return MapDefinition.newBuilder()
        .setWalkable(new Walkable(plaza.getOutline(), plaza.getHoles(), 6.0))
        .build();
  }
}
