package dev.wayfield.cli.routes;

import dev.wayfield.cli.options.MapOptions;
import dev.wayfield.cli.options.RequestOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.cli.support.ProgressDisplay;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.ScenarioRow;
import dev.wayfield.tools.embedded.EmbeddedWayfield;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Offline
@Command(
    name = "scen",
    header = "Check the planner against a published scenario file.",
    description = {
      "Asks for every row of a Moving AI scenario, on a grid or a mesh. A cost matches if it is"
          + " within 0.005 + 0.00001 x the published length. Exits with 1 unless every row matches.",
      "On a mesh, a grid's scenario is run between the cells' centres, and a shorter route passes."
    },
    footerHeading = "%nExample:%n",
    footer = "  wayfield scen den520d.map den520d.map.scen --algorithm astar")
public final class ScenCommand extends AbstractCommand {
  /** Enough to keep a cluster busy, and few enough that the paths in flight stay small. */
  private static final int MAX_IN_FLIGHT = 64;

  @Parameters(index = "0", paramLabel = "MAP", description = "The map file.")
  private Path mapFile = Path.of("");

  @Parameters(index = "1", paramLabel = "SCEN", description = "Its scenario file.")
  private Path scenarioFile = Path.of("");

  @Option(names = "--algorithm", paramLabel = "NAME", description = RequestOptions.ALGORITHM_HELP)
  private String algorithm = "auto";

  @Option(names = "--heuristic", paramLabel = "NAME", description = RequestOptions.HEURISTIC_HELP)
  private String heuristic = "auto";

  @Option(names = "--kafka", description = "Go through an embedded broker and the whole service.")
  private boolean kafka;

  @Option(names = "--json", description = "Print the counts and ratios as one JSON object.")
  private boolean json;

  @Mixin private MapOptions mapOptions = new MapOptions();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "As --kafka, on the cluster that 'dev --data' keeps in this folder.")
  private @Nullable Path data;

  @Override
  public Integer call() {
    kafka |= data != null;
    MapDefinition map = mapOptions.read(mapFile).definition();
    List<ScenarioRow> rows = ScenarioRow.read(scenarioFile);
    boolean mesh = map.getMesh() != null || map.getWalkable() != null;
    boolean cellsOnMesh = mesh && rows.stream().allMatch(ScenCommand::isBetweenCells);
    if (cellsOnMesh) {
      err()
          .println(scenarioFile + ": a grid's scenario, so its lengths are upper bounds on a mesh");
      rows = rows.stream().map(ScenCommand::betweenCentres).toList();
    }
    var results = new ScenarioResults(cellsOnMesh);
    double seconds = kafka ? runOnKafka(map, rows, results) : runLocally(map, rows, results);
    if (json) {
      out().println(results.toJson(seconds).put("algorithm", algorithm));
    } else {
      results.print(out(), seconds);
    }
    return results.passed() ? ExitStatus.DONE : ExitStatus.NEGATIVE;
  }

  private double runLocally(MapDefinition map, List<ScenarioRow> rows, ScenarioResults results) {
    var planner = new SingleMapPlanner(mapFile, map);
    return run(
        rows,
        results,
        request -> {
          planner.ask(request);
          return CompletableFuture.completedFuture(planner.latest(FullPath.class));
        });
  }

  private double runOnKafka(MapDefinition map, List<ScenarioRow> rows, ScenarioResults results) {
    try (var system = EmbeddedWayfield.start(data);
        var cluster = new SingleMapCluster(system)) {
      cluster.load(mapFile, map);
      return run(rows, results, cluster::ask);
    }
  }

  /** Gives the seconds that the rows took. */
  private double run(
      List<ScenarioRow> rows,
      ScenarioResults results,
      Function<RouteRequest, CompletableFuture<FullPath>> planner) {
    long start = System.nanoTime();
    Queue<CompletableFuture<FullPath>> inFlight = new ArrayDeque<>();
    var remaining = rows.iterator();
    try (var progress = new ProgressDisplay(console(), "Routing", rows.size())) {
      for (ScenarioRow row : rows) {
        while (remaining.hasNext() && inFlight.size() < (kafka ? MAX_IN_FLIGHT : 1)) {
          inFlight.add(planner.apply(request(remaining.next())));
        }
        results.add(row, inFlight.remove().join());
        progress.step();
      }
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private RouteRequest request(ScenarioRow row) {
    return RouteRequest.newBuilder()
        .setAgent("line-" + row.line())
        .setMap(SingleMapPlanner.nameOf(mapFile))
        .setFrom(row.from())
        .setTo(row.to())
        .setAnswer(AnswerKind.FULL_PATH)
        .setAlgorithm(algorithm)
        .setHeuristic(heuristic)
        .build();
  }

  private static boolean isBetweenCells(ScenarioRow row) {
    return Stream.of(row.from().getX(), row.from().getY(), row.to().getX(), row.to().getY())
        .allMatch(value -> value != null && value >= 0 && value % 1 == 0);
  }

  private static ScenarioRow betweenCentres(ScenarioRow row) {
    return new ScenarioRow(row.line(), centre(row.from()), centre(row.to()), row.length());
  }

  private static Place centre(Place cell) {
    return Places.at(
        Objects.requireNonNull(cell.getX()) + 0.5, Objects.requireNonNull(cell.getY()) + 0.5);
  }
}
