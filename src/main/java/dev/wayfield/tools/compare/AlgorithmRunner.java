package dev.wayfield.tools.compare;

import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.connectivity.Connectivity;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.leg.NodeLeg;
import dev.wayfield.routing.search.SearchQuery;
import dev.wayfield.routing.search.SearchResult;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.algorithm.Searcher;
import dev.wayfield.routing.search.mesh.MeshRouter;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import java.util.List;
import java.util.function.IntConsumer;

/** Runs one algorithm on one network, and times it. */
final class AlgorithmRunner {
  static final IntConsumer NO_OBSERVER = node -> {};

  private final Candidate candidate;
  private final Network network;
  private final Searcher searcher = new Searcher();
  private final TableBuilder builder = new TableBuilder();
  private long preparedBytes;
  private long tableBytes;

  AlgorithmRunner(Candidate candidate, Network network) {
    this.candidate = candidate;
    this.network = network;
  }

  /** Runs the algorithm's preprocessing for the map, and returns the nanoseconds that it took. */
  long setUp() {
    long start = System.nanoTime();
    if (candidate.algorithm() != Algorithm.TABLE && candidate.algorithm() != Algorithm.POLYANYA) {
      preparedBytes = searcher.prepare(candidate.algorithm(), candidate.heuristic(), network);
    }
    return System.nanoTime() - start;
  }

  /** The memory that it keeps between queries; for tables, the largest one's. */
  long bytes() {
    return preparedBytes + searcher.bytes() + tableBytes;
  }

  QueryRun run(SampleQuery query) {
    return run(query.from(), query.to(), NO_OBSERVER);
  }

  /** The start is open. */
  QueryRun run(Snap from, Snap to, IntConsumer observer) {
    return switch (candidate.algorithm()) {
      case TABLE -> byTable(from, to);
      case POLYANYA -> byPolyanya(from, to, observer);
      default -> bySearch(from, to, observer);
    };
  }

  private QueryRun bySearch(Snap from, Snap to, IntConsumer observer) {
    long start = System.nanoTime();
    var query = new SearchQuery(network, from.node(), new int[] {to.node()}, observer);
    SearchResult result = searcher.find(candidate.algorithm(), candidate.heuristic(), query);
    Leg leg = result instanceof SearchResult.Found found ? leg(found.path(), from, to) : null;
    return new QueryRun(leg, result.expanded(), System.nanoTime() - start, 0);
  }

  private QueryRun byTable(Snap from, Snap to) {
    long start = System.nanoTime();
    var table = new DistanceTable(network, new int[] {to.node()}, builder);
    long built = System.nanoTime();
    tableBytes = Math.max(tableBytes, table.bytes());
    Leg leg =
        table.weightFrom(from.node()) < Network.NO_WAY
            ? leg(table.pathFrom(from.node()), from, to)
            : null;
    return new QueryRun(leg, 0, System.nanoTime() - built, built - start);
  }

  private QueryRun byPolyanya(Snap from, Snap to, IntConsumer observer) {
    long start = System.nanoTime();
    long[] expanded = {0};
    IntConsumer counting = observer.andThen(polygon -> expanded[0]++);
    Leg leg = null;
    if (!Connectivity.isCutOff(network, from.node(), new int[] {to.node()})
        && MeshRouter.shortest(network, from, List.of(to), Long.MAX_VALUE, counting)
            instanceof MeshRouter.Reached shortest) {
      leg = shortest.leg();
    }
    return new QueryRun(leg, expanded[0], System.nanoTime() - start, 0);
  }

  private Leg leg(int[] path, Snap from, Snap to) {
    return network.layout() instanceof MeshLayout
        ? MeshRouter.along(network, path, from, to)
        : new NodeLeg(network.layout(), path);
  }
}
