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

/** Draws what each contender explored for one query, and the route that it found. */
public final class Panels {
  private Panels() {}

  /** Draws the longest of the queries. */
  public static void write(LiveMap map, List<Contender> contenders, Trials trials, Path png)
      throws IOException {
    Trial trial = trials.longestTenth().get(0);
    Picture.writeSideBySide(
        contenders.stream().map(contender -> panel(map, contender, trial)).toList(), png);
  }

  private static Picture panel(LiveMap map, Contender contender, Trial trial) {
    Network network = map.network();
    var explored = new IntArrayList();
    Attempt attempt = new Runner(contender, network).run(trial.from(), trial.to(), explored::add);
    Course course = Objects.requireNonNull(attempt.course(), "every contender finds a route");
    List<Place> route = new ArrayList<>(List.of(map.layout().place(trial.from())));
    course.addPlaces(0, Double.POSITIVE_INFINITY, route);
    Picture picture = Picture.of(map).route(route).explored(explored.toIntArray());
    if (contender.algorithm() == Algorithm.TABLE) {
      var table = new DistanceTable(network, new int[] {trial.to().node()}, new TableBuilder());
      picture.heat(node -> network.cost(table.weightFrom(node)));
    }
    String work = Figures.count((double) attempt.expanded()) + " expanded";
    return picture.caption(contender.label(), work + ", " + verdict(attempt.cost(network), trial));
  }

  private static String verdict(double cost, Trial trial) {
    if (trial.isOptimal(cost)) {
      return "the cheapest route";
    }
    return trial.optimum() > 0
        ? Figures.percent(cost / trial.optimum() - 1) + " dearer"
        : "dearer than the free route";
  }
}
