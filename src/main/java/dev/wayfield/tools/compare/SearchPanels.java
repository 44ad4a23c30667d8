package dev.wayfield.tools.compare;

import dev.wayfield.events.Place;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import dev.wayfield.tools.picture.Picture;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Draws what each algorithm explored for one query, and the route that it found. */
public final class SearchPanels {
  private SearchPanels() {}

  /** Draws the longest of the queries. */
  public static void write(LiveMap map, List<Candidate> candidates, SampleQueries sample, Path png)
      throws IOException {
    SampleQuery query = sample.longestTenth().get(0);
    Picture.writeSideBySide(
        candidates.stream().map(candidate -> panel(map, candidate, query)).toList(), png);
  }

  private static Picture panel(LiveMap map, Candidate candidate, SampleQuery query) {
    Network network = map.network();
    var explored = new IntArrayList();
    QueryRun attempt =
        new AlgorithmRunner(candidate, network).run(query.from(), query.to(), explored::add);
    Leg leg = Objects.requireNonNull(attempt.leg(), "every algorithm finds a route");
    List<Place> route = new ArrayList<>(List.of(map.layout().place(query.from())));
    leg.addPlaces(0, Double.POSITIVE_INFINITY, route);
    Picture picture = Picture.of(map).route(route).explored(explored.toIntArray());
    if (candidate.algorithm() == Algorithm.TABLE) {
      var table = new DistanceTable(network, new int[] {query.to().node()}, new TableBuilder());
      picture.heat(node -> network.cost(table.weightFrom(node)));
    }
    String work = NumberFormats.count((double) attempt.expanded()) + " expanded";
    return picture.caption(
        candidate.label(), work + ", " + costSummary(attempt.cost(network), query));
  }

  private static String costSummary(double cost, SampleQuery query) {
    if (query.isOptimal(cost)) {
      return "the cheapest route";
    }
    return query.optimum() > 0
        ? NumberFormats.percent(cost / query.optimum() - 1) + " dearer"
        : "dearer than the free route";
  }
}
