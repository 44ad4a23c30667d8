package dev.wayfield.compare;

import dev.wayfield.map.Network;
import dev.wayfield.map.Spot;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.search.Algorithm;
import dev.wayfield.search.Course;
import dev.wayfield.search.NodeCourse;
import dev.wayfield.search.Query;
import dev.wayfield.search.Reach;
import dev.wayfield.search.SearchResult;
import dev.wayfield.search.Searcher;
import dev.wayfield.search.mesh.MeshRoutes;
import dev.wayfield.table.DistanceTable;
import dev.wayfield.table.TableBuilder;
import java.util.List;
import java.util.function.IntConsumer;

/** Runs one algorithm on one network, and times it. */
final class Runner {
  static final IntConsumer NO_OBSERVER = node -> {};

  private final Contender variant;
  private final Network network;
  private final Searcher searcher = new Searcher();
  private final TableBuilder builder = new TableBuilder();
  private long preparedBytes;
  private long tableBytes;

  Runner(Contender variant, Network network) {
    this.variant = variant;
    this.network = network;
  }

  /** Runs the algorithm's preprocessing for the map, and returns the nanoseconds that it took. */
  long setUp() {
    long start = System.nanoTime();
    if (variant.algorithm() != Algorithm.TABLE && variant.algorithm() != Algorithm.POLYANYA) {
      preparedBytes = searcher.prepare(variant.algorithm(), variant.heuristic(), network);
    }
    return System.nanoTime() - start;
  }

  /** The memory that it keeps between queries; for tables, the largest one's. */
  long bytes() {
    return preparedBytes + searcher.bytes() + tableBytes;
  }

  Attempt run(Trial query) {
    return run(query.from(), query.to(), NO_OBSERVER);
  }

  /** The start is open. */
  Attempt run(Spot from, Spot to, IntConsumer observer) {
    return switch (variant.algorithm()) {
      case TABLE -> byTable(from, to);
      case POLYANYA -> byPolyanya(from, to, observer);
      default -> bySearch(from, to, observer);
    };
  }

  private Attempt bySearch(Spot from, Spot to, IntConsumer observer) {
    long start = System.nanoTime();
    var query = new Query(network, from.node(), new int[] {to.node()}, observer);
    SearchResult result = searcher.find(variant.algorithm(), variant.heuristic(), query);
    Course course =
        result instanceof SearchResult.Found found ? course(found.path(), from, to) : null;
    return new Attempt(course, result.expanded(), System.nanoTime() - start, 0);
  }

  private Attempt byTable(Spot from, Spot to) {
    long start = System.nanoTime();
    var table = new DistanceTable(network, new int[] {to.node()}, builder);
    long built = System.nanoTime();
    tableBytes = Math.max(tableBytes, table.bytes());
    Course course =
        table.weightFrom(from.node()) < Network.NO_WAY
            ? course(table.pathFrom(from.node()), from, to)
            : null;
    return new Attempt(course, 0, System.nanoTime() - built, built - start);
  }

  private Attempt byPolyanya(Spot from, Spot to, IntConsumer observer) {
    long start = System.nanoTime();
    long[] expanded = {0};
    IntConsumer counting = observer.andThen(polygon -> expanded[0]++);
    Course course = null;
    if (!Reach.isCutOff(network, from.node(), new int[] {to.node()})
        && MeshRoutes.shortest(network, from, List.of(to), Long.MAX_VALUE, counting)
            instanceof MeshRoutes.Shortest shortest) {
      course = shortest.course();
    }
    return new Attempt(course, expanded[0], System.nanoTime() - start, 0);
  }

  private Course course(int[] path, Spot from, Spot to) {
    return network.layout() instanceof MeshLayout
        ? MeshRoutes.along(network, path, from, to)
        : new NodeCourse(network.layout(), path);
  }
}
