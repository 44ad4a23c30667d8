package dev.wayfield.simulation;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Floor;
import dev.wayfield.events.Frame;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Moves;
import dev.wayfield.events.Node;
import dev.wayfield.events.Turn;
import dev.wayfield.events.internal.Edges;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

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
  final RandomFeatures features;
  final RandomProfiles profiles;

  /** Whether every factor stays 1, which lets the planner take its fastest paths. */
  final boolean uniform;

  /** Whether places on a graph are also given as coordinates between its nodes. */
  private final boolean betweenNodes;

  private final SeededRandom choices;

  /** The names of the floors, or one null. */
  private final List<String> floors;

  private final Frame frame;
  private final int width;
  private final int height;
  private final double wallShare;
  private MapDefinition last;

  RandomMaps(SeededRandom choices, Kind kind) {
    this.choices = choices;
    this.kind = kind;
    uniform = choices.chance(0.45);
    betweenNodes = (kind == Kind.ROADS || kind == Kind.PRICED_ROADS) && choices.chance(0.7);
    features = kind == Kind.TILES ? RandomFeatures.none() : RandomFeatures.draw(choices);
    profiles = new RandomProfiles(choices, features, kind != Kind.TILES);
    frame =
        kind == Kind.TILES || choices.chance(0.3)
            ? new Frame(
                choices.oneOf(0.0, -3.0, 12.4),
                choices.oneOf(0.0, -1.7, 5.0),
                choices.oneOf(0.05, 0.5, 1.0, 2.0),
                0.0)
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
    floors =
        kind == Kind.TILES || shape <= 1 || choices.chance(0.8)
            ? Collections.singletonList(null)
            : List.of("G", "U", "roof").subList(0, choices.between(2, 3));
  }

  /** None is a multiple of 5, so no product falls half way between two roundings. */
  double factor() {
    return choices.chance(0.08)
        ? choices.oneOf(0.01, 10_000.0)
        : choices.oneOf(0.3, 0.9, 1.0, 1.1, 1.2, 2.0, 3.0, 9.0);
  }

  /** The length of a typical step. */
  double unit() {
    return kind != Kind.GRID && kind != Kind.TILES ? 2 : frame == null ? 1 : frame.getResolution();
  }

  RandomPlaces places(ReferenceMap map) {
    return new RandomPlaces(choices, map, betweenNodes, features.headings());
  }

  /** A new map, or at times a revision of the last, on which most paths still lie. */
  MapDefinition next() {
    last =
        last != null && choices.chance(0.4)
            ? revised(MapDefinition.newBuilder(last).build())
            : fresh();
    return MapDefinition.newBuilder(last).build();
  }

  private MapDefinition revised(MapDefinition definition) {
    Graph graph = definition.getGraph();
    if (graph != null) {
      List<Edge> others = restricted(graph(graph.getNodes().size())).getEdges();
      graph.setEdges(
          graph.getEdges().stream()
              .map(edge -> choices.chance(0.1) ? choices.pick(others) : edge)
              .toList());
      List<Turn> turns = graph.getTurns();
      graph.setTurns(List.of());
      var layout = new ReferenceGraph(graph);
      graph.setTurns(turns.stream().filter(layout::hasEdgesFor).toList());
    }
    return definition;
  }

  private MapDefinition fresh() {
    if (kind == Kind.GRID && floors.size() > 1) {
      return MapDefinition.newBuilder()
          .setFloors(
              floors.stream()
                  .map(name -> new Floor(name, name.equals("G") ? grid() : upperFloor()))
                  .toList())
          .build();
    }
    return kind == Kind.GRID || kind == Kind.TILES
        ? MapDefinition.newBuilder().setGrid(grid()).build()
        : MapDefinition.newBuilder().setGraph(restricted(graph(width + height))).build();
  }

  private Graph restricted(Graph graph) {
    for (Edge edge : graph.getEdges()) {
      edge.setOnly(profiles.list(0.1));
      edge.setExcept(profiles.list(0.1));
      edge.setSpeed(profiles.speed());
    }
    var layout = new ReferenceGraph(graph);
    int count = (int) (features.sequences() * graph.getEdges().size());
    graph.setTurns(
        Stream.generate(() -> turn(layout))
            .limit(count)
            .filter(turn -> turn.getNodes().size() >= 3)
            .toList());
    return graph;
  }

  /** A random walk of up to five nodes, which may turn round or end early. */
  private Turn turn(ReferenceGraph layout) {
    int node = choices.below(layout.size());
    List<String> nodes = new ArrayList<>(List.of(layout.place(node).getNode()));
    for (int steps = choices.oneOf(2, 2, 2, 3, 4); steps > 0; steps--) {
      List<ReferenceLayout.Arc> onward =
          layout.arcsFrom(node).stream().filter(arc -> arc.to() != arc.from()).toList();
      if (!onward.isEmpty()) {
        node = choices.pick(onward).to();
        nodes.add(layout.place(node).getNode());
      }
    }
    return Turn.newBuilder()
        .setNodes(nodes)
        .setCost(choices.oneOf(null, null, null, 0.0, 0.5, 7.0))
        .setOnly(profiles.list(0.1))
        .setExcept(profiles.list(0.1))
        .build();
  }

  private Grid upperFloor() {
    Grid grid = grid();
    if (choices.chance(0.3)) {
      grid.setFrame(new Frame(1.0, -2.0, choices.oneOf(0.5, 1.0, 2.0), 0.0));
    }
    return grid;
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
    for (int i = 0; i < size; i++) {
      nodes.get(i).setFloor(floors.get(i * floors.size() / size));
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
    return new Graph(nodes, edges, false, List.of(), null);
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
