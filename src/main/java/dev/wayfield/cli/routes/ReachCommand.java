package dev.wayfield.cli.routes;

import static java.util.Objects.requireNonNull;

import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Reach;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.GeoJsonReachWriter;
import dev.wayfield.formats.MatrixWriter;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Shapes;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVPrinter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Offline
@Command(
    name = "reach",
    header = "Find all that lies within a cost of some places, on a map file.",
    customSynopsis =
        "wayfield reach MAP (--from PLACE | --sources FILE)... --within COST [OPTIONS]",
    description =
        "Prints how many cells, nodes or polygons that is. Exits with 1 if there is none.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  wayfield reach floor.map --from 1,1 --within 20 --png reach.png",
      "  wayfield reach city.osm.pbf --from 24.94,60.17 --fastest --within 300 --geojson reach.geojson"
    })
public final class ReachCommand extends AbstractCommand {
  @Option(
      names = "--within",
      required = true,
      paramLabel = "COST",
      description = "The highest cost that counts; with --fastest, in seconds.")
  private double within;

  @Option(names = "--csv", description = "Print the corners of the outlines as CSV.")
  private boolean csv;

  @Mixin private QueryOptions options = new QueryOptions();

  @Override
  public Integer call() throws IOException {
    if (csv && options.json) {
      throw CommandException.badInput("give only one of --csv and --json");
    }
    QueryOptions.Loaded map = options.load(console(), null);
    Query query =
        Query.newBuilder(map.query())
            .setSources(QueryOptions.placesOf(options.sourcesOn(map)))
            .setWithin(within)
            .build();
    QueryAnswer answer = map.planner().answer(query);
    Reach reach = requireNonNull(answer.getReach());
    String summary = summary(reach, query, map.planner().map().layout());
    if (options.json) {
      out().println(EventJson.format(answer));
    } else {
      print(reach, summary);
      Optional.ofNullable(answer.getMessage()).ifPresent(this::note);
    }
    if (options.geoJson != null) {
      try (Writer text = Files.newBufferedWriter(options.geoJson)) {
        GeoJsonReachWriter.write(answer, text);
      }
    }
    if (options.png != null) {
      map.picture().reach(query, reach).caption(summary).write(options.png);
    }
    return reach.getCount() > 0 || !reach.getOutlines().isEmpty()
        ? ExitStatus.DONE
        : ExitStatus.NEGATIVE;
  }

  private void print(Reach reach, String summary) throws IOException {
    if (!csv) {
      out().println(summary);
      return;
    }
    var table = new CSVPrinter(out(), MatrixWriter.CSV);
    table.printRecord("ring", "hole", "x", "y", "z", "floor");
    for (int index = 0; index < reach.getOutlines().size(); index++) {
      List<Place> ring = reach.getOutlines().get(index);
      boolean isHole = Shapes.signedArea(ring) < 0;
      for (Place corner : ring) {
        table.printRecord(
            index,
            isHole,
            corner.getX(),
            corner.getY(),
            corner.getZ(),
            Descriptions.csvText(corner.getFloor()));
      }
    }
    table.flush();
  }

  private String summary(Reach reach, Query query, Layout layout) {
    String noun =
        layout instanceof GridLayout ? "cell" : layout instanceof GraphLayout ? "node" : "polygon";
    return "%s within %s%s"
        .formatted(
            Descriptions.count(reach.getCount(), noun),
            Descriptions.number(within),
            query.getFastest() ? " s" : "");
  }
}
