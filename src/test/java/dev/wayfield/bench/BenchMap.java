package dev.wayfield.bench;

import dev.wayfield.SharedData;
import dev.wayfield.events.Area;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Graph;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.formats.ScenarioRow;
import dev.wayfield.map.Adjacency;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import dev.wayfield.tools.sim.MapGenerator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A map to measure on: one of the public samples or, where those are absent, a generated one. */
final class BenchMap {
  /** A start and a goal, as nodes. */
  record Pair(int from, int to) {}

  private static final String WEIGHTED = "+costs";
  private static final String COUNTRY = "country-";
  private static final int PATCH_CELLS = 8;

  final String name;
  final MapDefinition definition;
  final Layout layout;

  private BenchMap(String name, MapDefinition definition) {
    this.name = name;
    this.definition = definition;
    this.layout = Layouts.of(definition);
  }

  static List<String> grids() {
    if (!SharedData.isPresent()) {
      return List.of("WAREHOUSE", "ROOMS", "MAZE");
    }
    try (var files = Files.list(SharedData.path("movingai"))) {
      return files
          .map(file -> "movingai/" + file.getFileName())
          .filter(file -> file.endsWith(".map"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The grids again, with a seeded factor from 1 to 9 for each patch of 8 by 8 cells. */
  static List<String> weightedGrids() {
    return grids().stream().map(grid -> grid + WEIGHTED).toList();
  }

  /** Road graphs with coordinates, which the peer's A* needs. */
  static List<String> roads() {
    return List.of(SharedData.isPresent() ? "graphs/andorra.osm.pbf" : "TOWN");
  }

  /** The graphs, a town that is one lattice, and generated countries. */
  static List<String> largeRoads() {
    return Stream.concat(
            graphs().stream(), Stream.of("TOWN", COUNTRY + 100_000, COUNTRY + 1_000_000))
        .distinct()
        .toList();
  }

  /** The extracts, and a generated country, which all have coordinates. */
  static List<String> placedRoads() {
    return Stream.concat(
            (SharedData.isPresent() ? extracts() : List.<String>of()).stream(),
            Stream.of(COUNTRY + 100_000))
        .toList();
  }

  /** Roads with short edges, and the generated town. */
  static List<String> citiesOrTown() {
    return SharedData.isPresent()
        ? List.of("graphs/Helsinki.osm.pbf", "graphs/monaco.osm.gz")
        : List.of("TOWN");
  }

  static String warehouse() {
    return SharedData.isPresent() ? "movingai/warehouse-20-40-10-2-2.map" : "WAREHOUSE";
  }

  static List<String> extracts() {
    return SharedData.isPresent()
        ? List.of("graphs/andorra.osm.pbf", "graphs/monaco.osm.gz", "graphs/Helsinki.osm.pbf")
        : List.of();
  }

  static List<String> graphs() {
    return SharedData.isPresent() ? List.of("graphs/andorra.osm.pbf", "graphs/DE.gr") : roads();
  }

  /** The grids of 512 by 512 cells. */
  static List<String> mediumGrids() {
    return grids().stream().filter(name -> named(name).layout.nodeCount() == 514 * 514).toList();
  }

  static BenchMap named(String name) {
    String plain = name.replace(WEIGHTED, "");
    MapDefinition definition = definition(plain);
    Graph graph = definition.getGraph();
    if (graph != null) {
      // The peers get only the edges. RoadRulesBench measures what the rules add.
      graph.setTurns(List.of());
      graph.setUTurnsAtJunctions(null);
      graph.getEdges().forEach(edge -> edge.setDestinationOnly(false));
    }
    if (name.endsWith(WEIGHTED)) {
      addCosts(definition.getGrid());
    }
    return new BenchMap(name, definition);
  }

  private static MapDefinition definition(String name) {
    if (name.startsWith(COUNTRY)) {
      return Country.of(Integer.parseInt(name.substring(COUNTRY.length())));
    }
    return name.contains("/")
        ? MapFiles.read(SharedData.path(name)).definition()
        : MapGenerator.valueOf(name).generate(512, 512, 1);
  }

  static BenchMap of(String name, MapDefinition definition) {
    return new BenchMap(name, definition);
  }

  static BenchMap generated(MapGenerator generator, int side) {
    return new BenchMap(generator + "-" + side, generator.generate(side, side, 1));
  }

  /** Solvable queries with distinct goals: rows spread over the map's scenario, or seeded ones. */
  List<Pair> queries(int count) {
    if (!name.startsWith("movingai/") || name.contains("battleground")) {
      return randomQueries(count);
    }
    List<ScenarioRow> rows =
        ScenarioRow.read(SharedData.path(name.replace(WEIGHTED, "") + ".scen"));
    var goals = new HashSet<Integer>();
    List<Pair> distinct =
        rows.stream()
            .map(row -> new Pair(layout.locate(row.from()), layout.locate(row.to())))
            .filter(pair -> goals.add(pair.to))
            .toList();
    int taken = Math.min(count, distinct.size());
    return IntStream.range(0, taken)
        .mapToObj(i -> distinct.get((2 * i + 1) * distinct.size() / (2 * taken)))
        .toList();
  }

  /** The open nodes that can reach the goal of a middling query. */
  int[] mainland() {
    Network network = new LiveMap(layout).network();
    int[] open = IntStream.range(0, layout.nodeCount()).filter(network::isOpen).toArray();
    int[] largest = {};
    for (int tries = 1; tries <= 8 && largest.length < open.length / 2; tries++) {
      var table =
          new DistanceTable(network, new int[] {open[tries * open.length / 9]}, new TableBuilder());
      int[] reached =
          IntStream.of(open).filter(n -> table.weightFrom(n) < Network.NO_WAY).toArray();
      largest = reached.length > largest.length ? reached : largest;
    }
    return largest;
  }

  /** Seeded pairs, each of which nearly always has a route. They are quick to make. */
  List<Pair> mainlandPairs(int count) {
    int[] nodes = mainland();
    var random = new Random(1);
    return Stream.generate(
            () ->
                new Pair(nodes[random.nextInt(nodes.length)], nodes[random.nextInt(nodes.length)]))
        .limit(count)
        .toList();
  }

  /** An area of so many different edges of a graph, each in one direction. */
  Area someEdges(int count, Random random) {
    var graph = (GraphLayout) layout;
    Adjacency arcs = graph.arcs();
    List<EdgeRef> edges =
        random
            .ints(0, arcs.arcCount())
            .distinct()
            .limit(count)
            .mapToObj(
                arc ->
                    EdgeRef.newBuilder()
                        .setFrom(graph.id(arcs.tail(arc)))
                        .setTo(graph.id(arcs.head(arc)))
                        .build())
            .toList();
    return Area.newBuilder().setEdges(edges).build();
  }

  private List<Pair> randomQueries(int count) {
    Network network = new LiveMap(layout).network();
    int[] nodes = mainland();
    var random = new Random(1);
    var builder = new TableBuilder();
    List<Pair> queries = new ArrayList<>();
    while (queries.size() < count) {
      var pair = new Pair(nodes[random.nextInt(nodes.length)], nodes[random.nextInt(nodes.length)]);
      // One-way streets can cut a goal off.
      if (layout.isTwoWay()
          || new DistanceTable(network, new int[] {pair.to}, builder).weightFrom(pair.from)
              < Network.NO_WAY) {
        queries.add(pair);
      }
    }
    return queries;
  }

  private static void addCosts(Grid grid) {
    int width = grid.getRows().get(0).length();
    int height = grid.getRows().size();
    int across = width / PATCH_CELLS + 1;
    int[] patches = new Random(1).ints((long) across * (height / PATCH_CELLS + 1), 1, 10).toArray();
    grid.setFactors(
        IntStream.range(0, width * height)
            .mapToObj(
                cell ->
                    (double)
                        patches[cell / width / PATCH_CELLS * across + cell % width / PATCH_CELLS])
            .toList());
  }
}
