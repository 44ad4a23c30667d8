package dev.wayfield.cli.routes;

import dev.wayfield.cli.options.MapOptions;
import dev.wayfield.cli.options.PlaceSyntax;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.cli.support.OutputFiles;
import dev.wayfield.cli.support.ProgressDisplay;
import dev.wayfield.cli.support.TextTable;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.formats.MapFile;
import dev.wayfield.formats.ScenarioRow;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.tools.compare.Candidate;
import dev.wayfield.tools.compare.Comparison;
import dev.wayfield.tools.compare.Recommendation;
import dev.wayfield.tools.compare.SampleQueries;
import dev.wayfield.tools.compare.Score;
import dev.wayfield.tools.compare.ScoreReport;
import dev.wayfield.tools.compare.SearchPanels;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Offline
@Command(
    name = "compare",
    header = "Run all algorithms on the same queries, and advise on which to use.",
    description =
        "Shows how good each one's routes are, and what it takes in work, time and memory. With"
            + " --json or --csv the advice goes to stderr. It needs no cluster.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  wayfield compare floor.map",
      "  wayfield compare city.map city.map.scen --algorithms astar,jps,human --csv",
      "  wayfield compare floor.map --from 1,1 --to 40,17 --png searches.png"
    })
public final class CompareCommand extends AbstractCommand {
  private static final int MAX_QUERIES = 1_000_000;

  @Parameters(index = "0", paramLabel = "MAP", description = "A map file in any known format.")
  private Path file = Path.of("");

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "SCEN",
      description = "A scenario file of queries. Default: random pairs of places.")
  private @Nullable Path scenario;

  @Option(
      names = {"--algorithms", "--algorithm"},
      paramLabel = "NAME",
      split = ",",
      description = "Only these, such as astar,astar/landmarks,table. Default: all that apply.")
  private List<String> labels = new ArrayList<>();

  @Option(
      names = "--queries",
      paramLabel = "N",
      description =
          "How many. Default: 200 random ones, or all of a scenario; fewer on a large map.")
  private @Nullable Integer queries;

  @Option(names = "--seed", paramLabel = "N", description = "Fixes the random queries. Default: 1.")
  private long seed = 1;

  @Option(names = "--from", paramLabel = "PLACE", description = "With --to, the only query.")
  private @Nullable String from;

  @Option(names = "--to", paramLabel = "PLACE", description = "A place is X,Y or a node's id.")
  private @Nullable String to;

  @Option(names = "--json", description = "Print a JSON list, with an object for each algorithm.")
  private boolean json;

  @Option(names = "--csv", description = "Print CSV, with the same fields.")
  private boolean csv;

  @Option(
      names = "--png",
      paramLabel = "FILE",
      description = "Draw what each explored for the longest query, and its route.")
  private @Nullable Path png;

  @Mixin private MapOptions mapOptions = new MapOptions();

  @Override
  public Integer call() throws IOException {
    checkOptions();
    OutputFiles.check("--png", png, file, scenario);
    MapFile read = mapOptions.read(file);
    LiveMap map = read.asDefined();
    List<Candidate> candidates = Comparison.candidates(map.network(), labels);
    SampleQueries sample = sample(read.definition(), map.network());
    if (png != null) {
      SearchPanels.write(map, candidates, sample, png);
    }
    var comparison = new Comparison(read.definition(), map.network(), sample);
    List<Score> scores;
    try (var progress = new ProgressDisplay(console(), "compare", comparison.steps(candidates))) {
      scores = comparison.run(candidates, progress::step);
    }
    print(scores);
    return ExitStatus.DONE;
  }

  private void checkOptions() {
    if (json && csv) {
      throw CommandException.badInput("give --json or --csv, not both");
    }
    if ((from == null) != (to == null)) {
      throw CommandException.badInput("give both --from and --to, or neither");
    }
    if (from != null && (scenario != null || queries != null)) {
      throw CommandException.badInput(
          "--from and --to name the only query; drop the scenario or --queries");
    }
    if (queries != null) {
      CommandException.requireBetween("--queries", queries, 1, MAX_QUERIES);
    }
  }

  private SampleQueries sample(MapDefinition definition, Network network) {
    if (from != null && to != null) {
      return SampleQueries.between(
          network,
          PlaceSyntax.parse("--from", from, definition),
          PlaceSyntax.parse("--to", to, definition));
    }
    if (scenario == null) {
      return SampleQueries.atRandom(network, seed, queries);
    }
    List<ScenarioRow> rows = ScenarioRow.read(scenario);
    SampleQueries sample = SampleQueries.of(network, rows, queries);
    if (sample.count() < rows.size()) {
      note(
          "taking %d of the scenario's %d rows; --queries sets that"
              .formatted(sample.count(), rows.size()));
    }
    if (sample.withoutRoute() > 0) {
      note(sample.withoutRoute() + " of the " + sample.count() + " queries have no route");
    }
    return sample;
  }

  private void print(List<Score> scores) throws IOException {
    var report = new ScoreReport(scores);
    if (json) {
      report.writeJson(out());
    } else if (csv) {
      report.writeCsv(out());
    } else {
      TextTable.print(ScoreReport.HEADINGS, report.rows(), out());
      out().println();
    }
    out().flush();
    new Recommendation(scores).sentences().forEach(json || csv ? this::note : out()::println);
  }
}
