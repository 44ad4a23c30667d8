package dev.wayfield.bench;

import com.sun.management.ThreadMXBean;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.heuristic.Heuristic;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import java.lang.management.ManagementFactory;
import java.util.function.IntConsumer;

/**
 * The bytes that the hot loops allocate, by the JVM's count for this thread, once their reused
 * memory has grown. A search is counted from its first expansion to its last, which leaves out its
 * set-up and its path.
 */
final class AllocationBench {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private AllocationBench() {}

  static void print() {
    BenchFigures.table("Allocation", "loop", "turns", "bytes");
    BenchMap rooms = BenchMap.named("ROOMS");
    lookups(rooms);
    search("jump points", rooms, Algorithm.AUTO);
    search("A*, uniform grid", rooms, Algorithm.ASTAR);
    search("A*, weighted grid", BenchMap.named("ROOMS+costs"), Algorithm.ASTAR);
    search("A*, roads", BenchMap.named("TOWN"), Algorithm.AUTO);
  }

  private static void lookups(BenchMap map) {
    Network network = new LiveMap(map.layout).network();
    var table =
        new DistanceTable(network, new int[] {map.queries(1).get(0).to()}, new TableBuilder());
    lookUpAll(table);
    long before = THREADS.getCurrentThreadAllocatedBytes();
    int reached = lookUpAll(table);
    long bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
    BenchFigures.row("table lookups", reached, bytes);
  }

  private static int lookUpAll(DistanceTable table) {
    int reached = 0;
    for (int node = 0; node < table.network().nodeCount(); node++) {
      reached += table.weightFrom(node) < Network.NO_WAY ? 1 : 0;
    }
    return reached;
  }

  private static void search(String name, BenchMap map, Algorithm algorithm) {
    Network network = new LiveMap(map.layout).network();
    var searcher = new Searcher();
    long expanded = 0;
    long bytes = 0;
    for (BenchMap.Pair pair : map.queries(32)) {
      searcher.find(algorithm, Heuristic.AUTO, new SearchQuery(network, pair.from(), pair.to()));
      var meter = new Meter();
      var query = new SearchQuery(network, pair.from(), new int[] {pair.to()}, meter);
      SearchResult result = searcher.find(algorithm, Heuristic.AUTO, query);
      expanded += result.expanded();
      bytes += meter.atLast - meter.atFirst;
    }
    BenchFigures.row(name, expanded, bytes);
  }

  private static final class Meter implements IntConsumer {
    long atFirst;
    long atLast;

    @Override
    public void accept(int node) {
      atLast = THREADS.getCurrentThreadAllocatedBytes();
      atFirst = atFirst == 0 ? atLast : atFirst;
    }
  }
}
