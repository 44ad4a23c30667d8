package dev.wayfield.simulation;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Frame;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Node;
import dev.wayfield.events.internal.Edges;
import java.util.ArrayList;
import java.util.List;

/** Small maps of one style, so that a map's replacement still suits the trips on it. */
final class RandomMaps {
  /** The side of the square on which graphs lie. */
  static final double GRAPH_SIDE = 10;

  enum Kind {
    GRID,
    /**
     * A grid that {@link MeshesFromGrids} can translate: with a frame, no factors and no diagonals.
     */
    TILES,
    /** A graph whose edges cost their length. */
    ROADS,
    /** A graph with coordinates, and costs that have nothing to do with them. */
    PRICED_ROADS,
    /** A graph with no coordinates. */
    NETWORK
  }

  final Kind kind;

  /** Whether every factor stays 1, which lets the planner take its fastest paths. */
  final boolean uniform;

  private final SeededRandom choices;
  private final Frame frame;
  private final int width;
  private final int height;
  private final double wallShare;

  RandomMaps(SeededRandom choices, Kind kind) {
    this.choices = choices;
    this.kind = kind;
    uniform = choices.chance(0.45);
    frame =
        kind == Kind.TILES || choices.chance(0.3)
            ? new Frame(
                choices.oneOf(0.0, -3.0, 12.4),
                choices.oneOf(0.0, -1.7, 5.0),
                choices.oneOf(0.05, 0.5, 1.0, 2.0))
            : null;
    int shape = choices.below(16);
    // Rows and columns past 64 cells cross a word of the planner's bit sets.
    width =
        shape == 0
            ? choices.between(63, 135)
            : shape == 1 ? choices.between(3, 5) : choices.between(3, 16);
    height =
        shape == 0
            ? choices.between(2, 5)
            : shape == 1 ? choices.between(63, 70) : choices.between(2, 13);
    wallShare = choices.oneOf(0.0, 0.03, 0.08, 0.15, 0.3) / (shape <= 1 ? 3 : 1);
  }

  /** None is a multiple of 5, so no product falls half way between two roundings. */
  double factor() {
    return choices.chance(0.08)
        ? choices.oneOf(0.01, 10_000.0)
        : choices.oneOf(0.3, 0.9, 1.0, 1.1, 1.2, 2.0, 3.0, 9.0);
  }

  MapDefinition next() {
    return kind == Kind.GRID || kind == Kind.TILES
        ? MapDefinition.newBuilder().setGrid(grid()).build()
        : MapDefinition.newBuilder().setGraph(graph(width + height)).build();
  }

  private Grid grid() {
    int columns = width + choices.oneOf(0, 0, 0, 1, -1);
    int rowCount = height + choices.oneOf(0, 0, 0, 1, -1);
    boolean plain = uniform || kind == Kind.TILES;
    boolean listsFactors = !plain && choices.chance(0.3);
    String ground = plain || listsFactors ? "......GS" : "........2379";
    List<String> rows = new ArrayList<>();
    List<Double> factors = new ArrayList<>();
    for (int y = 0; y < rowCount; y++) {
      var row = new StringBuilder();
      for (int x = 0; x < columns; x++) {
        boolean wall = choices.chance(wallShare);
        String letters = wall ? "@@@@@@OTW#" : ground;
        row.append(letters.charAt(choices.below(letters.length())));
        factors.add(wall || choices.chance(0.6) ? 1 : factor());
      }
      rows.add(row.toString());
    }
    Moves moves =
        kind == Kind.TILES
            ? Moves.FOUR
            : choices.oneOf(Moves.OCTILE, Moves.OCTILE, Moves.CUT_CORNERS, Moves.FOUR);
    return new Grid(rows, moves, listsFactors ? factors : List.of(), frame);
  }

  Graph graph(int size) {
    List<Node> nodes = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      nodes.add(
          kind == Kind.NETWORK
              ? new Node("n" + i, null, null, null)
              : new Node("n" + i, choices.real(0, GRAPH_SIDE), choices.real(0, GRAPH_SIDE), null));
    }
    List<Edge> edges = new ArrayList<>();
    for (int count = choices.between(size, 3 * size); edges.size() < count; ) {
      // Ends that are near in the list give long routes, parallel edges and loops.
      int from = choices.below(size);
      int to =
          choices.chance(0.85)
              ? Math.floorMod(from + choices.between(-3, 3), size)
              : choices.below(size);
      Double width = choices.chance(0.3) ? choices.oneOf(0.8, 1.0, 2.0, 4.0) : null;
      edges.add(Edges.of("n" + from, "n" + to, edgeCost(), choices.chance(0.25), width));
    }
    return new Graph(nodes, edges, false, List.of());
  }

  private Double edgeCost() {
    if (kind == Kind.ROADS) {
      return null;
    }
    return choices.chance(0.04)
        ? choices.oneOf(0.001, 2e6)
        : choices.oneOf(0.0, 1.0, 1.0, 2.0, 3.0, 0.25, 7.125);
  }
}
