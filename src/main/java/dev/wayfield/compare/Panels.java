package dev.wayfield.compare;

import dev.wayfield.events.Place;
import dev.wayfield.map.LiveMap;
import dev.wayfield.map.Network;
import dev.wayfield.picture.Picture;
import dev.wayfield.search.Algorithm;
import dev.wayfield.search.Course;
import dev.wayfield.table.DistanceTable;
import dev.wayfield.table.TableBuilder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Draws what each algorithm explored for one query, and the route that it found. */
public final class Panels {
  private Panels() {}

  /** Draws the longest of the queries. */
  public static void write(LiveMap map, List<Contender> variants, Trials querySet, Path png)
      throws IOException {
    Trial query = querySet.longestTenth().get(0);
    Picture.writeSideBySide(
        variants.stream().map(variant -> panel(map, variant, query)).toList(), png);
  }

  private static Picture panel(LiveMap map, Contender variant, Trial query) {
    Network network = map.network();
    var explored = new IntArrayList();
    Attempt attempt = new Runner(variant, network).run(query.from(), query.to(), explored::add);
    Course course = Objects.requireNonNull(attempt.course(), "every algorithm finds a route");
    List<Place> route = new ArrayList<>(List.of(map.layout().place(query.from())));
    course.addPlaces(0, Double.POSITIVE_INFINITY, route);
    Picture picture = Picture.of(map).route(route).explored(explored.toIntArray());
    if (variant.algorithm() == Algorithm.TABLE) {
      var table = new DistanceTable(network, new int[] {query.to().node()}, new TableBuilder());
      picture.heat(node -> network.cost(table.weightFrom(node)));
    }
    String work = Figures.count((double) attempt.expanded()) + " expanded";
    return picture.caption(
        variant.label(), work + ", " + costSummary(attempt.cost(network), query));
  }

  private static String costSummary(double cost, Trial query) {
    if (query.isOptimal(cost)) {
      return "the cheapest route";
    }
    return query.optimum() > 0
        ? Figures.percent(cost / query.optimum() - 1) + " dearer"
        : "dearer than the free route";
  }
}
