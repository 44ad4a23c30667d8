package dev.wayfield.bench;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.heuristic.Heuristic;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a slow zone, a one-way area or a link adds to searches and tables on a large grid. */
final class OverlayBench {
  private static final int QUERIES = 64;
  private static final int ROUNDS = 9;

  private OverlayBench() {}

  static void print(List<String> maps) {
    BenchFigures.table(
        "Overlays on a grid",
        "map",
        "overlay",
        "query, µs",
        "query / bare",
        "table, µs",
        "table / bare");
    maps.stream().map(BenchMap::named).forEach(OverlayBench::print);
  }

  private static void print(BenchMap map) {
    List<BenchMap.Pair> pairs = map.queries(QUERIES);
    Map<String, Network> networks = networks((GridLayout) map.layout, pairs);
    var searcher = new Searcher();
    var builder = new TableBuilder();
    double[][] queries = new double[networks.size()][ROUNDS];
    double[][] tables = new double[networks.size()][ROUNDS];
    // They take turns, so that a busy machine slows all alike.
    for (int round = 0; round < ROUNDS; round++) {
      int row = 0;
      for (Network network : networks.values()) {
        queries[row][round] =
            cpuMicros(
                pairs,
                pair ->
                    searcher.find(
                        Algorithm.AUTO,
                        Heuristic.AUTO,
                        new SearchQuery(network, pair.from(), new int[] {pair.to()})));
        tables[row++][round] =
            cpuMicros(
                pairs.subList(0, 4),
                pair -> new DistanceTable(network, new int[] {pair.to()}, builder));
      }
    }
    int row = 0;
    for (String overlay : networks.keySet()) {
      double query = BenchFigures.median(queries[row]);
      double table = BenchFigures.median(tables[row++]);
      BenchFigures.row(
          map.name,
          overlay,
          query,
          query / BenchFigures.median(queries[0]),
          table,
          table / BenchFigures.median(tables[0]));
    }
  }

  private static Map<String, Network> networks(GridLayout grid, List<BenchMap.Pair> pairs) {
    double x = grid.width() / 2.0;
    double y = grid.height() / 2.0;
    Area middle = Area.newBuilder().setBox(new Box(x - 16, y - 16, x + 15, y + 15)).build();
    Edit slow =
        Edit.newBuilder().setName("slow").setOp(Op.COST).setFactor(3).setArea(middle).build();
    Edit oneWay =
        Edit.newBuilder().setName("way").setOp(Op.ONE_WAY).setHeading(0.0).setArea(middle).build();
    List<Edit> links = IntStream.range(0, 16).mapToObj(i -> link(grid, i, pairs, 20)).toList();
    List<Edit> all = Stream.concat(Stream.of(slow, oneWay), links.stream()).toList();
    Map<String, Network> networks = new LinkedHashMap<>();
    networks.put("none", after(grid, List.of()));
    networks.put("a slow zone of 32 × 32", after(grid, List.of(slow)));
    networks.put("a one-way area of 32 × 32", after(grid, List.of(oneWay)));
    networks.put("a link", after(grid, links.subList(0, 1)));
    networks.put("a link of cost 0", after(grid, List.of(link(grid, 0, pairs, 0))));
    networks.put("16 links", after(grid, links));
    List<Edit> lifts =
        all.stream()
            .map(edit -> Edit.newBuilder().setName(edit.getName()).setOp(Op.LIFT).build())
            .toList();
    networks.put(
        "all, lifted again", after(grid, Stream.concat(all.stream(), lifts.stream()).toList()));
    return networks;
  }

  /** It joins places of different queries, so that it is no query's whole route. */
  private static Edit link(GridLayout grid, int index, List<BenchMap.Pair> pairs, double cost) {
    return Edit.newBuilder()
        .setName("link" + index)
        .setOp(Op.LINK)
        .setCost(cost)
        .setFrom(grid.place(pairs.get(QUERIES - 1 - index).from()))
        .setTo(grid.place(pairs.get(QUERIES / 2 - index).to()))
        .build();
  }

  private static Network after(GridLayout grid, List<Edit> edits) {
    var map = new LiveMap(grid);
    for (Edit edit : edits) {
      new Searcher().prepare(Algorithm.AUTO, Heuristic.AUTO, map.network());
      map.edit(List.of(edit), 1);
    }
    return map.network();
  }

  private static double cpuMicros(List<BenchMap.Pair> pairs, Consumer<BenchMap.Pair> work) {
    return BenchFigures.processorMicros(() -> pairs.forEach(work)) / pairs.size();
  }
}
